"""Compares an answer with the reference, line by line and path by path."""

from difflib import SequenceMatcher

from sightgym.core.rules import Verdict
from sightgym.tree.format import lines_of, read_paths

MOST_PARTIAL_CREDIT = 0.9


def most_lines(reference: list[str]) -> int:
    """A longer answer scores 0 unread."""
    return 10 * len(reference) + 100


def judge_tree(answer: str | None, reference: str) -> Verdict:
    given, right = lines_of(answer or ""), lines_of(reference)
    if given == right:
        return Verdict(True, 1, _metrics(1, 1, 1))
    if not given:
        return Verdict(False, 0, _metrics(0, 0, 0), "no answer")
    if len(given) > most_lines(right):
        return Verdict(
            False, 0, _metrics(0, 0, 0), f"{len(given):,} lines, for a tree of {len(right)}"
        )

    matcher = SequenceMatcher(None, given, right, autojunk=False)
    longer = max(len(given), len(right))
    longest_block = max(block.size for block in matcher.get_matching_blocks())
    factor = 1.0
    if any(not line.startswith(" ") and line != given[0] for line in given[1:]):
        factor /= 2
    if not any("--" in line for line in given[1:]):
        factor /= 2
    metrics = _metrics(matcher.ratio(), longest_block / longer, factor)

    shared = len(read_paths(given) & read_paths(right))
    wrong = next(
        (at for at, pair in enumerate(zip(given, right)) if pair[0] != pair[1]),
        min(len(given), len(right)),
    )
    why = f"differs from line {wrong + 1}; {shared} of {len(right)} paths are right"
    return Verdict(False, MOST_PARTIAL_CREDIT * shared / longer, metrics, why)


def _metrics(similarity: float, continuous: float, factor: float) -> dict[str, float]:
    return {
        "ascii_tree_similarity_reward": similarity * factor,
        "ascii_tree_continuous_reward": continuous * factor,
        "format_reward": factor,
    }
