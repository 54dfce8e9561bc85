"""Turns a model's replies into turns, and what they did into chat messages."""

from collections.abc import AsyncIterator, Callable
from typing import Generic, TypeVar

from sightgym.chat.messages import Message, picture_part
from sightgym.chat.reading import read_reply
from sightgym.chat.resending import fit_to_resend, is_from_mistral, without_bound_thinking
from sightgym.chat.writing import system_prompt, write_reply
from sightgym.core.episode import Episode

M = TypeVar("M")

PICTURE_OMITTED = {"type": "text", "text": "[picture omitted]"}
SKIPPED = "Skipped: this call was not carried out."
BRIDGE = {"role": "assistant", "content": "OK."}
"""Mistral wants a reply between a tool's result and the user's next message."""


class Conversation(Generic[M]):
    """`convert` puts each message in the form that its user sends, once."""

    def __init__(self, episode: Episode, convert: Callable[[Message], M]) -> None:
        self.episode = episode
        self.transcript: list[M] = []
        """Every message, with every picture."""
        self.request: list[M] = []
        """What the model is sent next."""
        self.has_unsent_picture = False
        """Whether the last reply changed the picture, and ended the episode too."""
        self._convert = convert
        self._roles: list[str] = []
        self._once_pruned: list[Message | None] = []  # what each message of the request becomes
        self._pictures = 0
        self._bridges = False

    async def open(self) -> None:
        if instructions := system_prompt(self.episode.environment):
            self._add({"role": "system", "content": instructions})
        await self._say([self.episode.task.prompt], with_picture=True)

    async def answer(
        self,
        reply: Message,
        original: M | None = None,
        cut_off: bool = False,
        verbatim: bool = False,
    ) -> list[M]:
        """Plays an assistant message and returns the messages that answer it.

        `cut_off` says that the server ended the reply at its token limit. `verbatim` is for
        training: the reply is not mended to suit a provider, which would split the sample.
        """
        episode = self.episode
        calls = read_reply(reply, episode.environment, episode.task.budget, cut_off)
        outcome = await episode.play(calls)

        mended = fit_to_resend(reply, len(self.transcript), verbatim)
        self.transcript.append(self._convert(reply) if original is None else original)
        resent = self.transcript[-1] if mended is reply else self._convert(mended)
        self._send("assistant", resent, without_bound_thinking(mended))
        self._bridges |= is_from_mistral(reply) and not verbatim
        start = len(self.transcript)

        results, native = [action.message for action in outcome.actions], mended.get("tool_calls")
        # Results go in tool messages where the calls were native, and otherwise in the user's.
        asked_for = episode.environment.reply_format.syntax == "native"
        in_text = not native or not (asked_for or (calls and calls[0].recovered))
        for position, call in enumerate(native or ()):
            result = SKIPPED if in_text or position >= len(results) else results[position]
            self._add({"role": "tool", "tool_call_id": call["id"], "content": result})
        self.has_unsent_picture = episode.done and outcome.new_picture
        if not episode.done:
            skipped = ["The later calls were skipped."] if len(calls) > len(results) else []
            await self._say(results + skipped if in_text else [], outcome.new_picture)
        return self.transcript[start:]

    def recover(self, refusal: str) -> bool:
        """Changes the request to suit a server that refused it. True if it is worth resending."""
        if "role 'user' after role 'tool'" in refusal and not self._bridges:
            self._bridges = True
            for position in reversed(range(1, len(self.request))):
                self._bridge(position)
            return True
        return "bound to a different conversation" in refusal and self._rewrite("assistant")

    async def _say(self, texts: list[str], with_picture: bool) -> None:
        episode = self.episode
        text = "\n".join(texts)
        picture = await episode.picture() if with_picture else None
        if picture is None:
            if text:
                self._add({"role": "user", "content": text})
            return
        caption = episode.environment.caption(episode.task, episode.turns_spent)
        words = "\n\n".join(filter(None, (text, caption)))
        parts = [{"type": "text", "text": words}] if words else []
        self._make_room_for_a_picture()
        self._pictures += 1
        self._add(
            {"role": "user", "content": [*parts, picture_part(picture)]},
            once_pruned={"role": "user", "content": [*parts, PICTURE_OMITTED]},
        )

    def _make_room_for_a_picture(self) -> None:
        # Pruning in blocks: each edit of the history starts a new training sample.
        if self._pictures == getattr(self.episode.environment.options, "max_images", None):
            self._rewrite("user", "assistant")
            self._pictures = 0

    def _rewrite(self, *roles: str) -> bool:
        """Takes the user's pictures, or the assistant's bound thinking, out of the request."""
        changed = False
        for position, message in enumerate(self._once_pruned):
            if message and message["role"] in roles:
                self.request[position], self._once_pruned[position] = self._convert(message), None
                changed = True
        return changed

    def _add(self, message: Message, once_pruned: Message | None = None) -> None:
        self.transcript.append(self._convert(message))
        self._send(message["role"], self.transcript[-1], once_pruned)
        if self._bridges:
            self._bridge(len(self.request) - 1)

    def _send(self, role: str, message: M, once_pruned: Message | None) -> None:
        self.request.append(message)
        self._roles.append(role)
        self._once_pruned.append(once_pruned)

    def _bridge(self, position: int) -> None:
        if self._roles[position - 1 : position + 1] == ["tool", "user"]:
            self.request.insert(position, self._convert(BRIDGE))
            self._roles.insert(position, "assistant")
            self._once_pruned.insert(position, None)


async def solved_turns(episode: Episode) -> AsyncIterator[tuple[Conversation[Message], Message]]:
    """Plays the solver through a conversation. Yields each reply before it is answered."""
    conversation: Conversation[Message] = Conversation(episode, dict)
    await conversation.open()
    while not episode.done:
        reply = write_reply(episode, episode.solution())
        yield conversation, reply
        await conversation.answer(reply)
