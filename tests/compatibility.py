"""Checks that the same replies earn the same under every version of verifiers and prime.

Usage: python -m tests.compatibility [VERSION...], such as 0.3.1 0.4.0. Unset: all.
"""

import asyncio
import sys
import tempfile
import zlib
from pathlib import Path

import sightgym
from benchmarks.frameworks import FRAMEWORKS
from sightgym.chat.messages import text_of
from sightgym.scripted_server import reference_script, scripted_server
from tests.helpers import calls, pictures, refuses, says, turn_of

COUNT = 8
RUNS = [
    (
        "excaligym-geometry",
        {"tasks": "generated", "difficulty": ["easy", "hard"], "reward": "dense"},
    ),
    (
        "aim-labs-env",
        {"max_turns": 6, "max_images": 2, "coordinates": "normalized", "screen_size": [672, 448]},
    ),
    ("hud-browser-2048", {"max_turns": 12, "max_images": None}),
    ("ascii-tree", {"dataset_name": "generated", "families": {"paths": 2, "history": 1}}),
]
MISTAKES = [
    says(""),
    says("<tool>left(</tool> <ascii_formatted>app\n +--src</ascii_formatted>"),
    says("<tool>down()</tool>"),
    calls(("click", '{"x": 500'), ("submit", {})),
    calls(("click", {"x": [500, 500]})),
    calls(("undo", {})),
]


def erring(solver):
    """Follows the solver for the most part. Its mistakes depend on nothing but the request."""

    def script(request):
        messages = request["messages"]
        asked = [text_of(each).encode() for each in messages if each["role"] in ("user", "tool")]
        chance = zlib.crc32(b"".join(asked + pictures(messages)))
        if turn_of(request) > 3 and chance % 23 == 0:
            return refuses(400, "This model's maximum context length is 4096 tokens.")
        try:
            return solver(request) if chance % 3 else MISTAKES[chance // 3 % len(MISTAKES)]
        except KeyError:  # off the solver's path
            return MISTAKES[chance % len(MISTAKES)]

    return script


def outcomes(framework, environment_id, arguments, url):
    with tempfile.TemporaryDirectory() as folder:
        rollouts = framework.run(environment_id, arguments, url, Path(folder), COUNT)
    assert [each.error for each in rollouts] == [None] * COUNT, rollouts[0].error
    return {
        each.info["task_id"]: (round(each.reward, 9), each.metrics, each.info["ended"])
        for each in rollouts
    }


def main(versions):
    chosen = {
        name: each
        for name, each in FRAMEWORKS.items()
        if not versions or set(name.split()) & set(versions)
    }
    assert len(chosen) > 1, f"Choose among {', '.join(FRAMEWORKS)}"
    failures = 0
    for environment_id, arguments in RUNS:
        arguments, expected = arguments | {"num_examples": COUNT}, None
        solver = asyncio.run(
            reference_script(sightgym.make(environment_id, **arguments), range(COUNT))
        )
        with scripted_server(erring(solver)) as url:
            for name, framework in chosen.items():
                found = outcomes(framework, environment_id, arguments, url)
                expected = expected or found
                rewards = [reward for reward, _, _ in found.values()]
                assert len(set(rewards)) > 1, "The script should earn a mix of rewards"
                failures += found != expected
                verdict = "same" if found == expected else f"DIFFERENT\n{found}\n{expected}"
                print(
                    f"{environment_id:20}{name:15}mean {sum(rewards) / COUNT:.4f}  {verdict}",
                    flush=True,
                )
    return failures


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
