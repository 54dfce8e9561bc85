"""Decides which calls an assistant message makes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sightgym.chat.bodies import with_arguments
from sightgym.chat.forms import ACTION, XML, find_calls
from sightgym.chat.messages import Message, has_reasoning, text_of
from sightgym.chat.thoughts import without_thoughts
from sightgym.core.actions import Call
from sightgym.core.arguments import match_name
from sightgym.core.literals import Reader, TooMuch, Unreadable
from sightgym.core.rules import AnyRules

MOST_REPLY_CHARACTERS = 2_000_000
MOST_BRACKETS = 50_000  # each could begin a mark, and takes a while to rule out

TOO_LONG = Call(
    fault="no_call", problem=f"The reply is longer than {MOST_REPLY_CHARACTERS:,} characters."
)
TOO_MUCH = Call(fault="no_call", problem="The reply has too many tags or values to be read.")
ONLY_REASONING = Call(fault="no_call", problem="Your reply had only reasoning.")
CUT_OFF = Call(fault="cut_off", problem="Your reply was cut off before its call. Be briefer.")
TORN = Call(fault="syntax", problem="Your reply has different calls, and only one can be meant.")
BOX = re.compile(r"<\|(?:begin|end)_of_box\|>")
FENCED = re.compile(r"\s*+(`{3,}+|~{3,}+)[\w-]*+[ \t\r]*+\n(.*)\1", re.DOTALL)


def read_reply(reply: Message, rules: AnyRules, most: int, cut_off: bool = False) -> list[Call]:
    """Its first `most` calls. One that has a fault says what the model must be told."""
    text, native = text_of(reply), reply.get("tool_calls") or ()
    if len(text) > MOST_REPLY_CHARACTERS:
        return [TOO_LONG]
    if sum(map(text.count, "<[◁`")) > MOST_BRACKETS:
        return [TOO_MUCH]
    try:
        calls = _calls(text, native[:most], rules)[:most]
        if not calls and (has_reasoning(reply) or text.strip()):
            words, tool = without_thoughts(text).strip(), rules.reply_format.prose
            if not words:
                calls = [ONLY_REASONING]
            elif tool and not cut_off:
                calls = [Call(tool, positional=[words])]
    except TooMuch:
        return [TOO_MUCH]
    if cut_off and (not calls or calls[-1].fault):
        return [*calls[:-1], CUT_OFF]
    return calls


def _calls(text: str, native: Sequence[Message], rules: AnyRules) -> list[Call]:
    form = rules.reply_format
    if form.syntax == "answer":
        answer = last_answer(text, form.tag)
        return [] if answer is None else [Call(rules.tools[0].NAME, positional=[answer])]
    if form.syntax == "native" and native:
        return _native(native)

    def is_tool(name: str) -> bool:
        return bool(match_name(name.rpartition(".")[2], rules.tool_named))

    found = find_calls(text, is_tool)
    asked = {"xml": XML, "action": ACTION}.get(form.syntax)
    if asked in found:
        return found[asked]
    sure = [calls for each, calls in found.items() if each.sure]
    readings = [_native(native)] if native else sure or list(found.values())
    if not (native or sure or form.many_calls):  # prose may well show several as options
        readings = [[call] for calls in readings for call in calls]
    calls = [TORN] if any(each != readings[0] for each in readings) else next(iter(readings), [])
    return [replace(call, recovered=not call.fault) for call in calls]


def _native(tool_calls: Sequence[Message]) -> list[Call]:
    reader, calls = Reader(), []
    for each in tool_calls:
        name, arguments = each["function"].get("name") or "", each["function"].get("arguments")
        try:
            calls.append(with_arguments(name, arguments, reader))
        except Unreadable:
            problem = "The arguments are not a complete JSON object."
            calls.append(Call(name, fault="syntax", problem=problem))
    return calls


def last_answer(text: str, tag: str) -> str | None:
    """The last block in this tag outside the model's thoughts, without a code fence around it."""
    spoken = without_thoughts(text)
    block = re.match(rf"(?s:.*)(?i:<{tag}>)(?s:(.*?))(?i:</{tag}>)", _up_to_last(spoken, tag))
    if not block:
        return None
    answer = BOX.sub("", block[1])
    fenced = FENCED.fullmatch(answer.rstrip())
    return (fenced[2] if fenced else answer).strip("\r\n")


def _up_to_last(text: str, tag: str) -> str:
    """Without what follows the last closing tag, where a search for a block would be quadratic."""
    closed = re.match(rf"(?s:.*)(?i:</{tag}>)", text)
    return closed[0] if closed else ""
