"""Turns a model's replies into turns, and what they did into chat messages."""

from collections.abc import AsyncIterator, Callable
from typing import Generic, TypeVar

from sightgym.chat.messages import Message, picture_part
from sightgym.chat.reading import read_reply
from sightgym.chat.resending import fit_to_resend
from sightgym.chat.writing import system_prompt, write_reply
from sightgym.core.episode import Episode

M = TypeVar("M")

PICTURE_OMITTED = {"type": "text", "text": "[picture omitted]"}
SKIPPED = "Skipped: this call was not carried out."


class Conversation(Generic[M]):
    """`convert` puts each message in the form that its user sends, once."""

    def __init__(self, episode: Episode, convert: Callable[[Message], M]) -> None:
        self.episode = episode
        self.transcript: list[M] = []
        """Every message, with every picture."""
        self.request: list[M] = []
        """What the model is sent next."""
        self.prunings = 0
        self.has_unsent_picture = False
        """Whether the last reply changed the picture, and ended the episode too."""
        self._convert = convert
        self._pictured: dict[int, list[Message]] = {}  # position in the request -> its text parts

    async def open(self) -> None:
        if instructions := system_prompt(self.episode.environment):
            self._add({"role": "system", "content": instructions})
        await self._say([self.episode.task.prompt], with_picture=True)

    async def answer(
        self, reply: Message, original: M | None = None, cut_off: bool = False
    ) -> list[M]:
        """Plays an assistant message and returns the messages that answer it.

        `cut_off` says that the server ended the reply at its token limit.
        """
        episode = self.episode
        calls = read_reply(reply, episode.environment, episode.task.budget, cut_off)
        outcome = await episode.play(calls)

        mended = fit_to_resend(reply, len(self.transcript))
        self.transcript.append(self._convert(reply) if original is None else original)
        self.request.append(self.transcript[-1] if mended is reply else self._convert(mended))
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
        self._pictured[len(self.request)] = parts
        self._add({"role": "user", "content": [*parts, picture_part(picture)]})

    def _make_room_for_a_picture(self) -> None:
        # Pruning in blocks: each edit of the history starts a new training sample.
        if len(self._pictured) == getattr(self.episode.environment.options, "max_images", None):
            for position, parts in self._pictured.items():
                omitted = {"role": "user", "content": [*parts, PICTURE_OMITTED]}
                self.request[position] = self._convert(omitted)
            self._pictured.clear()
            self.prunings += 1

    def _add(self, message: Message) -> None:
        converted = self._convert(message)
        self.transcript.append(converted)
        self.request.append(converted)


async def solved_turns(episode: Episode) -> AsyncIterator[tuple[Conversation[Message], Message]]:
    """Plays the solver through a conversation. Yields each reply before it is answered."""
    conversation: Conversation[Message] = Conversation(episode, dict)
    await conversation.open()
    while not episode.done:
        reply = write_reply(episode, episode.solution())
        yield conversation, reply
        await conversation.answer(reply)
