"""Times ways of playing the same episode, each in processes of its own and at its best."""

import json
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass

from benchmarks.frameworks import ROOT
from benchmarks.processes import cpu_seconds, descendants, pss
from sightgym.browser.locate import find_chromium

BROWSERGYM_VERSION = "0.14.3"
EPISODES_APART = 100  # so that the processes of one way play distinct tasks


@dataclass
class Race:
    players: str
    """The module that has a function for each way, and hands them to `racer.run`."""
    browsergym: str
    """The package to install for it."""
    settings: dict

    def python_for(self, name):
        if name != "browsergym":
            return sys.executable
        folder, uv = ROOT / ".venvs" / self.browsergym, [sys.executable, "-m", "uv", "--quiet"]
        package, python = f"{self.browsergym}=={BROWSERGYM_VERSION}", folder / "bin" / "python"
        for arguments in (
            ["venv", "--allow-existing", "--python", sys.executable, folder],
            ["pip", "install", "--python", python, package],
        ):
            subprocess.run([*uv, *arguments], check=True)
        return python

    def measure(self, name, processes, at_once, seconds, **settings):
        """Prints and gives episodes per second."""
        given = {**self.settings, **settings, "chromium": find_chromium()}
        command = [self.python_for(name), "-m", self.players]
        firsts = range(0, processes * EPISODES_APART, EPISODES_APART)
        requests = [json.dumps([name, given, at_once, seconds, first]) for first in firsts]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
        with ExitStack() as stack:
            players = [
                stack.enter_context(subprocess.Popen([*command, each], **pipes))
                for each in requests
            ]
            assert all(player.stdout.readline() == "ready\n" for player in players)
            before = cpu_seconds()
            for player in players:
                print(file=player.stdin, flush=True)
            results = [json.loads(player.stdout.readline()) for player in players]
            cpu, megabytes = cpu_seconds() - before, pss(descendants())
            for player in players:
                player.stdin.close()
        episodes, rate = sum(n for n, _ in results), sum(n / took for n, took in results)
        label = " ".join([name, *(f"{key}={value}" for key, value in settings.items())])
        print(
            f"{label}, {processes * at_once} at once: {rate:.2f}/s over {episodes} episodes, "
            f"{1000 * cpu / episodes:.0f} ms of CPU each, {megabytes:.0f} MB at the end",
            flush=True,
        )
        return rate

    def best_rates(self, trials, seconds):
        """A way's trials each give a number of processes, and the episodes at once in each."""
        return {
            name: max(self.measure(name, *trial, seconds) for trial in its)
            for name, its in trials.items()
        }


def meets(rate, best, targets):
    """Prints our rate's ratio to each peer's beside its target, and says whether all are met."""
    for name, target in targets.items():
        verdict = "met" if rate >= target * best[name] else "MISSED"
        print(f"{rate / best[name]:.2f}x {name}; the target is {target}x: {verdict}", flush=True)
    return all(rate >= target * best[name] for name, target in targets.items())
