"""A game of 2048 with all that providers are strict about, through the real command lines.

Usage: python -m tests.hard_game [VERSION...], such as 0.3.1 0.4.0. Each game meets a rate limit of
30 seconds.
"""

import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.frameworks import FRAMEWORKS, venv
from sightgym.scripted_server import scripted_server
from tests.helpers import GAME
from tests.providers import Anthropic, HostedMistral, OpenAIChat, Responses, Turn

RATE_LIMIT = 30
CLASSIC = [OpenAIChat, Responses, Anthropic]
V1 = [OpenAIChat, HostedMistral]  # one says in words how long to wait, and one does not
FAULTS = [None, "no_call", "cut_off", "cut_off", "malformed", "malformed"]


def hard_game(tool_format, moves=26):
    """Its arguments and its replies. 26 moves pass the default of 20 pictures."""

    def call(name, arguments=""):
        if tool_format == "xml":
            return Turn(f"<tool>{name}({arguments})</tool>")
        return Turn("\n\n", name, arguments or "{}")

    mistakes = [Turn(), Turn(cut_off=True), Turn("I will", cut_off=True)]
    mistakes += [call("left", '{"x": '), call("game.no such")]
    slides = [call(("down", "right", "up", "left")[each % 4]) for each in range(moves)]
    turns = [call("screenshot"), *mistakes, *slides]
    return {"num_examples": 1, "tool_format": tool_format, "max_turns": len(turns)}, turns


def faults_of(saved_episode):
    faults = (reply[0]["fault"] for reply in json.loads(saved_episode)["replies"])
    return ["malformed" if each in ("syntax", "refused") else each for each in faults]


def check_played(provider, saved_episode):
    """Each mistake cost one turn, pictures were pruned, and the provider took every request."""
    must_be_told = type(provider) is HostedMistral and provider.turns[0].tool is not None
    assert len(provider.refusals) == must_be_told, provider.refusals
    assert faults_of(saved_episode) == FAULTS + [None] * (len(provider.turns) - len(FAULTS))
    assert "[picture omitted]" in json.dumps(provider.accepted[-1])


def base_url(provider, url):
    return url.removesuffix("/v1") if isinstance(provider, Anthropic) else url


def play(name, kind):
    framework, (arguments, turns) = FRAMEWORKS[name], hard_game("native")
    provider = kind(turns, RATE_LIMIT)
    flags = ["--api-client-type", kind.CLIENT] if framework.classic else []
    with scripted_server(provider) as url, tempfile.TemporaryDirectory() as folder:
        url = base_url(provider, url)
        (rollout,) = framework.run(GAME, arguments, url, Path(folder), 1, extra=flags)
    assert rollout.error is None, (name, kind.__name__, rollout.error)
    check_played(provider, rollout.info["episode"])
    assert provider.times_limited
    return f"{name:15}{kind.__name__:15}{len(turns)} turns, {provider.times_limited} x 429"


def main(versions):
    names = [name for name in FRAMEWORKS if not versions or set(name.split()) & set(versions)]
    assert names, f"Choose among {', '.join(FRAMEWORKS)}"
    runs = []
    for name in names:
        venv(FRAMEWORKS[name].requirement)
        runs += [(name, each) for each in (CLASSIC if FRAMEWORKS[name].classic else V1)]
    with ThreadPoolExecutor(4) as pool:  # they mostly wait
        for line in pool.map(play, *zip(*runs)):
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
