"""What both adapters must do alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sightgym.core.episode import Episode, Score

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


@contextmanager
def our_failures(reported_as: type[Exception]) -> Iterator[None]:
    """Left as they are, verifiers would take a TimeoutError for its own, or abort the run."""
    try:
        yield
    except Exception as error:
        raise reported_as(f"{type(error).__name__}: {error}") from error


def result_record(episode: Episode, score: Score) -> dict[str, Any]:
    """What a saved result says of its episode."""
    environment, task = episode.environment, episode.task
    return {
        "environment": environment.id,
        "version": environment.version,
        "options": environment.options.model_dump(mode="json"),
        "task_id": task.id,
        "family": task.family,
        "difficulty": task.difficulty,
        "ended": episode.ended,
        "why": score.why,
        "episode": episode.to_json(),
    }
