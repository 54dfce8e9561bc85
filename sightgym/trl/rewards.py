"""Reward functions, as TRL calls them. A failure of ours is raised, and is never a reward."""

from collections.abc import Sequence
from typing import Any

from sightgym.chat.messages import Message
from sightgym.chat.reading import read_reply
from sightgym.core.blocking import wait_for_all
from sightgym.core.episode import Episode
from sightgym.registry import restore
from sightgym.trl.rollout import Rollout

Completions = Sequence[Sequence[Message]]


def reward(completions: Completions, episode: Sequence[str], **_: Any) -> list[float]:
    """Plays each reply on its row's saved episode, and scores the episode as it then stands."""

    async def score(saved: str, reply: Message) -> float:
        return await _after(await restore(saved), reply)

    return wait_for_all(score(saved, each[-1]) for saved, each in zip(episode, completions))


def final_reward(
    completions: Completions, environments: Sequence[Rollout], **_: Any
) -> list[float]:
    """TRL has carried out the calls. A last reply in words, such as an answer, is played here."""

    async def score(episode: Episode, last: Message) -> float:
        if episode.done or last["role"] != "assistant" or last.get("tool_calls"):
            return episode.score().reward
        return await _after(episode, last)

    episodes = [rollout.episode for rollout in environments]
    return wait_for_all(score(episode, each[-1]) for episode, each in zip(episodes, completions))


async def _after(episode: Episode, reply: Message) -> float:
    await episode.play(read_reply(reply, episode.environment, episode.task.budget))
    return episode.score().reward
