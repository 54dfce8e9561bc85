"""Loopback stand-ins for the providers. Each refuses the histories that its real one refuses."""

import hashlib
import json
import math
import re
import time
from dataclasses import dataclass
from itertools import pairwise

from aiohttp import web

from tests.helpers import refuses


@dataclass(frozen=True)
class Turn:
    """A reply in no provider's form. Every one begins with thinking."""

    text: str = ""
    tool: str | None = None
    arguments: str = "{}"
    cut_off: bool = False


class Refused(Exception):
    pass


def require(holds, words):
    if not holds:
        raise Refused(words)


def seal(*parts):
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def check_call(name, arguments):
    require(re.fullmatch("[A-Za-z0-9_-]{1,64}", name), "a tool's name does not match the pattern")
    require(arguments.startswith("{") and arguments.endswith("}"), "arguments are no JSON object")


class Provider:
    """A script that plays one rollout. Its third request meets a rate limit of `limit` seconds."""

    CLIENT = "openai_chat_completions"
    RATE_LIMITED = "Rate limit reached."

    def __init__(self, turns, limit=0):
        self.turns, self.limit, self.reopens = turns, limit, None
        self.accepted, self.refusals, self.times_limited = [], [], 0

    def __call__(self, request):
        if len(self.accepted) == 2 and self.limit:
            self.reopens = self.reopens or time.monotonic() + self.limit
            if (left := math.ceil(self.reopens - time.monotonic())) > 0:
                self.times_limited += 1
                response = refuses(429, self.RATE_LIMITED.format(left))
                response.headers["Retry-After"] = str(left)
                return response
        try:
            self.check(request)
        except Refused as refusal:
            self.refusals.append(str(refusal))
            return refuses(400, str(refusal))
        self.accepted.append(request)
        number = len(self.accepted)
        return web.json_response(self.respond(request, self.turns[number - 1], number))


class OpenAIChat(Provider):
    """Its reasoning is counted and never shown."""

    RATE_LIMITED = "Rate limit reached. Please try again in {}s."

    def check(self, request):
        unanswered = []
        for message in request["messages"]:
            if message["role"] == "tool":
                require(message["tool_call_id"] in unanswered, "a result has no call")
                require(isinstance(message["content"], str), "a result holds a picture")
                unanswered.remove(message["tool_call_id"])
                continue
            require(not unanswered, "a call has no result")
            require(message.get("content") or message.get("tool_calls"), "a message is empty")
            require(message.get("tool_calls") != [], "tool_calls is an empty array")
            for call in message.get("tool_calls") or ():
                check_call(**call["function"])
                unanswered.append(call["id"])
        require(not unanswered, "a call has no result")

    def call_id(self, number):
        return f"call_{number}"

    def message(self, request, turn, number):
        message = {"role": "assistant", "content": turn.text or None}
        if turn.tool:
            function = {"name": turn.tool, "arguments": turn.arguments}
            call = {"id": self.call_id(number), "type": "function", "function": function}
            message["tool_calls"] = [call]
        return message

    def respond(self, request, turn, number):
        reason = "length" if turn.cut_off else "tool_calls" if turn.tool else "stop"
        message = self.message(request, turn, number)
        usage = {"prompt_tokens": 1, "completion_tokens": 9, "total_tokens": 10}
        return {
            "id": f"chat_{number}",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            "usage": usage | {"completion_tokens_details": {"reasoning_tokens": 8}},
        }


class Gemini(OpenAIChat):
    """Google checks only the calls since the user last spoke. This checks them all."""

    def signature(self, call):
        return {"google": {"thought_signature": seal(call["id"])}}

    def check(self, request):
        super().check(request)
        for message in request["messages"]:
            for call in (message.get("tool_calls") or ())[:1]:
                signed = call.get("extra_content") == self.signature(call)
                require(signed, "Function call is missing a thought_signature")

    def message(self, request, turn, number):
        message = super().message(request, turn, number)
        for call in message.get("tool_calls", ()):
            call["extra_content"] = self.signature(call)
        return message


class HostedMistral(OpenAIChat):
    """A Mistral model on another's server, whose replies do not give it away."""

    RATE_LIMITED = Provider.RATE_LIMITED

    def check(self, request):
        super().check(request)
        roles = pairwise(message["role"] for message in request["messages"])
        require(("tool", "user") not in roles, "Unexpected role 'user' after role 'tool'")


class Mistral(HostedMistral):
    def call_id(self, number):
        return f"Xq{number:07}"

    def check(self, request):
        super().check(request)
        for message in request["messages"]:
            known = message.keys() <= {"role", "content", "tool_calls", "tool_call_id"}
            require(known, "Extra inputs are not permitted")
            for call in message.get("tool_calls") or ():
                require(re.fullmatch("[A-Za-z0-9]{9}", call["id"]), "Tool call id is not valid")


BOUND = "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
BLANK = "text content blocks must contain non-whitespace text"


class ClaudeGateway(OpenAIChat):
    """Claude behind a gateway that speaks the chat API."""

    def check(self, request):
        super().check(request)
        for position, message in enumerate(messages := request["messages"]):
            require(not str(message.get("content")).isspace(), BLANK)
            for detail in message.get("reasoning_details", ()):
                require(detail.get("signature") == seal(messages[:position]), BOUND)

    def message(self, request, turn, number):
        detail = {"type": "reasoning.text", "text": "Hmm.", "format": "anthropic-claude-v1"}
        if turn.text or not turn.cut_off:
            detail["signature"] = seal(request["messages"])
        thinking = {"reasoning": "Hmm.", "reasoning_details": [detail]}
        return super().message(request, turn, number) | thinking


class Anthropic(Provider):
    """Its thinking has a signature and no text, as current models' has by default."""

    CLIENT = "anthropic_messages"

    def signature(self, request, position):
        return seal(request.get("system"), request.get("tools"), request["messages"][:position])

    def check(self, request):
        unanswered = set()
        for position, message in enumerate(request["messages"]):
            content = message["content"]
            blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
            require(any(each["type"] != "thinking" for each in blocks), "a message is empty")
            results = {each["tool_use_id"] for each in blocks if each["type"] == "tool_result"}
            require(results == unanswered, "tool_use and tool_result blocks do not pair")
            unanswered = {each["id"] for each in blocks if each["type"] == "tool_use"}
            for block in blocks:
                if block["type"] == "text":
                    require(block["text"].strip(), BLANK)
                elif block["type"] == "thinking":
                    require(block["signature"] == self.signature(request, position), BOUND)
                elif block["type"] == "tool_use":
                    check_call(block["name"], json.dumps(block["input"]))

    def respond(self, request, turn, number):
        signature = self.signature(request, len(request["messages"]))
        blocks = [{"type": "thinking", "thinking": "", "signature": signature}]
        blocks += [{"type": "text", "text": turn.text}] if turn.text else []
        if turn.tool:  # its input is always an object, so its mistake is in the name
            name = turn.tool if turn.arguments == "{}" else "slide"
            blocks += [{"type": "tool_use", "id": f"t{number}", "name": name, "input": {}}]
        reason = "max_tokens" if turn.cut_off else "tool_use" if turn.tool else "end_turn"
        return {
            "id": f"msg_{number}",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": blocks,
            "stop_reason": reason,
            "usage": {"input_tokens": 1, "output_tokens": 9},
        }


class Responses(Provider):
    CLIENT = "openai_responses"

    def check(self, request):
        items, asked, answered = request["input"], [], []
        for before, item in pairwise([{}, *items, {}]):
            kind, _, number = item.get("id", "").partition("_")
            if before.get("type") == "reasoning":
                followed = kind != "rs" and before["id"] == f"rs_{number}"
                require(followed, "'reasoning' was provided without its required following item")
            elif kind in ("msg", "fc"):
                preceded = before.get("id") == f"msg_{number}"
                require(preceded, "an item was provided without its required 'reasoning' item")
            if item.get("type") == "function_call":
                check_call(item["name"], item["arguments"])
                asked.append(item["call_id"])
            answered += [item["call_id"]] if item.get("type") == "function_call_output" else []
        require(asked == answered, "No tool output found for function call")

    def respond(self, request, turn, number):
        items = [{"type": "reasoning", "id": f"rs_{number}", "summary": []}]
        if turn.text:
            parts = [{"type": "output_text", "text": turn.text, "annotations": []}]
            items += [
                {"type": "message", "id": f"msg_{number}", "role": "assistant", "content": parts}
            ]
        if turn.tool:
            call = {"call_id": f"call_{number}", "name": turn.tool, "arguments": turn.arguments}
            items += [{"type": "function_call", "id": f"fc_{number}", **call}]
        if turn.cut_off and len(items) > 1:  # it had begun to think again
            items += [{"type": "reasoning", "id": f"rs_{number}b", "summary": []}]
        usage = {"input_tokens": 1, "output_tokens": 9, "total_tokens": 10}
        return {
            "id": f"resp_{number}",
            "object": "response",
            "created_at": 0,
            "model": request["model"],
            "status": "incomplete" if turn.cut_off else "completed",
            "output": items,
            "usage": usage | {"output_tokens_details": {"reasoning_tokens": 8}},
        }


CHAT_PROVIDERS = [OpenAIChat, Gemini, Mistral, HostedMistral, ClaudeGateway]
PROVIDERS = [*CHAT_PROVIDERS, Responses, Anthropic]
