"""What both adapters must do alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sightgym.chat.conversation import Conversation
from sightgym.chat.messages import Message, has_reasoning, text_of
from sightgym.core.environment import AnyPlayable
from sightgym.core.episode import Episode
from sightgym.core.options import Split
from sightgym.core.png import picture_url

OVERFLOW_PHRASES = (
    "context length",
    "context_length",
    "context window",
    "context size",
    "maximum model length",
    "maximum prompt length",
    "maximum number of tokens",
    "prompt is too long",
    "prompt_too_long",
    "the configured limit",
    "request_too_large",
)
CONTEXT_OVERFLOW = "context_overflow"
BUILT_LATER = "This prompt is built when its rollout starts."


def is_context_overflow(status: int | None, text: str) -> bool:
    """Whether a server's refusal says that the conversation has outgrown the model."""
    return status in (400, 413) and any(phrase in text.lower() for phrase in OVERFLOW_PHRASES)


def advice_on(refusal: str) -> str | None:
    """For a server that will not take tool calls back in any form that we can send."""
    if "thought_signature" in refusal or "after role 'tool'" in refusal:
        return 'The server refuses its own tool calls as history. Set tool_format="xml".'
    return None


def with_hidden_reasoning(reply: Message, reasoning_tokens: int | None) -> Message:
    """OpenAI only counts its reasoning. A reply of nothing else must not pass for silence."""
    shows_something = reply.get("tool_calls") or text_of(reply).strip() or has_reasoning(reply)
    if shows_something or not reasoning_tokens:
        return reply
    return {**reply, "reasoning_details": [{"type": "hidden"}]}


@contextmanager
def our_failures(reported_as: type[Exception]) -> Iterator[None]:
    """Left as they are, verifiers would take a TimeoutError for its own, or abort the run."""
    try:
        yield
    except Exception as error:
        raise reported_as(f"{type(error).__name__}: {error}") from error


def name_of(played: AnyPlayable) -> str:
    """A frozen suite goes by its own name."""
    return getattr(played.options, "suite", None) or played.id


def result_record(episode: Episode, played_as: str) -> dict[str, Any]:
    """What a saved result says of its episode."""
    environment, task = episode.environment, episode.task
    return {
        **({} if played_as == environment.id else {"suite": played_as}),
        "environment": environment.id,
        "version": environment.version,
        "options": environment.options.model_dump(mode="json"),
        "task_id": task.id,
        "family": task.family,
        "difficulty": task.difficulty,
        "ended": episode.ended,
        "why": episode.score().why,
        "episode": episode.to_json(),
    }


async def last_picture(conversation: Conversation[Any], split: Split) -> dict[str, str]:
    """For the report: what the last actions left. Training is not kept waiting for it."""
    wanted = conversation.has_unsent_picture and split != "train"
    picture = await conversation.episode.picture() if wanted else None
    return {"last_picture": picture_url(picture)} if picture else {}
