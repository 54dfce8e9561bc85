"""One person's way through an environment's tasks, in the conversations that a model would have."""

import json
from pathlib import Path
from typing import Any

from sightgym.adapters.common import last_picture, name_of, result_record
from sightgym.chat.conversation import Conversation
from sightgym.chat.messages import Message, picture_urls, text_of
from sightgym.chat.writing import write_reply
from sightgym.core.actions import Arguments, Call
from sightgym.core.environment import AnyPlayable
from sightgym.errors import UsageError
from sightgym.play.controls import controls
from sightgym.report.wording import describe, ending, sentence


class Sitting:
    """Each episode is added to `results` as it ends, as a row of classic `vf-eval`."""

    _conversation: Conversation[Message]

    def __init__(self, playable: AnyPlayable, results: Path) -> None:
        self.playable, self.results = playable, results
        self.finished = self.solved = 0
        self.revision = 0
        """Rises with every change, so that a move made on an old picture can be refused."""
        self._index = -1
        self._last_picture: dict[str, str] = {}

    async def next_task(self) -> None:
        if self.finished <= self._index or self.finished == len(self.playable.tasks):
            raise UsageError("There is no next task yet, or none is left.")
        conversation = Conversation[Message](await self.playable.start(self.finished), dict)
        await conversation.open()
        self._conversation, self._index, self._last_picture = conversation, self.finished, {}
        self.revision += 1

    async def act(self, name: str, arguments: Arguments) -> None:
        """Points are pixels of the picture, whatever coordinates the environment has."""
        episode = self._conversation.episode
        tool, screen = episode.environment.tool_named.get(name), episode.environment.screen
        if tool is None:
            raise UsageError(f"There is no tool {name!r}.")
        try:
            as_made = tool.moved(arguments, screen.from_pixels) if screen else arguments
            reply = write_reply(episode, [Call.of(name, **as_made)])
        except (LookupError, TypeError, OverflowError, ValueError):
            raise UsageError(f"These are not arguments of {name}.") from None
        await self._conversation.answer(reply)
        await self._moved()

    async def give_up(self) -> None:
        self._conversation.episode.stop("gave_up")
        await self._moved()

    async def _moved(self) -> None:
        self.revision += 1
        episode, transcript = self._conversation.episode, self._conversation.transcript
        if not episode.done or self.finished > self._index:
            return
        self._last_picture = await last_picture(self._conversation, "test")
        score, roles = episode.score(), [message["role"] for message in transcript]
        first_reply = [*roles, "assistant"].index("assistant")
        row = {
            "example_id": self._index,
            "prompt": transcript[:first_reply],
            "completion": transcript[first_reply:],
            "info": result_record(episode, name_of(self.playable)) | self._last_picture,
            "reward": score.reward,
            "metrics": score.metrics,
        }
        self.results.parent.mkdir(parents=True, exist_ok=True)
        with self.results.open("a" if self.finished else "x") as file:
            file.write(json.dumps(row) + "\n")
        self.finished += 1
        self.solved += score.success

    def shown(self) -> dict[str, Any]:
        """Until the episode ends, nothing that a model would not be sent."""
        episode, transcript = self._conversation.episode, self._conversation.transcript
        environment = episode.environment
        pictures = [url for message in transcript for url in picture_urls(message)]
        return {
            "revision": self.revision,
            "environment": environment.id,
            "number": self._index + 1,
            "tasks": len(self.playable.tasks),
            "finished": self.finished,
            "solved": self.solved,
            "instructions": text_of(transcript[0]) if transcript[0]["role"] == "system" else "",
            "prompt": episode.task.prompt,
            "picture": [None, *pictures, *self._last_picture.values()][-1],
            "budget": episode.task.budget,
            "calls": [describe(action, environment.tool_named) for action in episode.actions],
            "controls": controls(environment.tools),
            "end": self._end() if episode.done else None,
        }

    def _end(self) -> dict[str, Any]:
        episode = self._conversation.episode
        score = episode.score()
        words = f"{ending(episode.ended)} {sentence(score.why)}"
        return {"success": score.success, "reward": score.reward, "words": words}
