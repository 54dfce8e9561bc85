"""Scripted players: the reference solver, and the kind that an audit sets against it."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sightgym.core.conversation import Conversation, Message, write_reply
from sightgym.core.episode import Episode
from sightgym.core.replies import Call

Plan = Sequence[Call]
"""Calls made one after another, whatever happens."""


@dataclass(frozen=True)
class Player:
    name: str
    kind: Literal["solver", "blind", "lazy"]
    """A blind player never sees the picture. A lazy one sees it and ignores part of the prompt."""
    plans: Callable[[int], Iterable[Plan]]
    """For a task's index: equally likely plans, or none if the player does not apply."""


@dataclass(frozen=True)
class Bounds:
    """The most that a blind player may get from generated tasks, at each difficulty."""

    success: float
    success_in_a_family: float
    dense_reward: float = 0.15
    lazy_success: Mapping[str, float] = field(default_factory=dict)
    """By difficulty: the most that a lazy player may get in any family."""


async def solved_turns(episode: Episode) -> AsyncIterator[tuple[Conversation[Message], Message]]:
    """Plays the solver through a conversation. Yields each reply before it is answered."""
    conversation: Conversation[Message] = Conversation(episode, dict)
    await conversation.open()
    while not episode.done:
        reply = write_reply(episode, episode.solution())
        yield conversation, reply
        await conversation.answer(reply)
