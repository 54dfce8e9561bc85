"""Plays the editor's scripted routes on test tasks, through the real page. It can be resumed.

    python -m benchmarks.editor_routes [--tasks 1000] [--route solver] [--difficulty easy ...]

Each result is appended to outputs/editor_routes.jsonl under a digest of the task and the calls, so
a task is played again only if it has changed. The solver and the second route must win every task,
and the near miss and "select all and apply" none.
"""

import argparse
import asyncio
import hashlib
import json
from collections import Counter
from itertools import product
from pathlib import Path

import sightgym
from sightgym.editor import players
from sightgym.editor.generator import EDITS, design_for

LOG = Path("outputs/editor_routes.jsonl")
AT_ONCE = 3
ROUTES = {
    "solver": (lambda design: design.solution, True),
    "second": (players.second_route, True),
    "miss": (players.near_miss, False),
    "all": (players.select_all, False),
}


async def result(environment, index, route, known):
    task = environment.tasks[index]
    plan = ROUTES[route][0](design_for(environment.labels.at(index, "test")))
    if not plan:
        return None
    played = task.id, task.theme, task.shapes, [(goal.wants, goal.answer) for goal in task.goals]
    key = hashlib.sha256(f"{played}{plan}".encode()).hexdigest()[:16]
    if key not in known:
        episode = await environment.start(task)
        await episode.play(plan)
        score = episode.score()
        known[key] = {"key": key, "id": task.id, "success": score.success, "why": score.why}
        with LOG.open("a") as log:
            print(json.dumps(known[key]), file=log)
    return known[key]


async def main(arguments):
    LOG.parent.mkdir(exist_ok=True)
    LOG.touch()
    known = {row["key"]: row for row in map(json.loads, LOG.read_text().splitlines())}
    environments = {
        level: sightgym.make("excaligym-editor", difficulty=level, families=arguments.families)
        for level in arguments.difficulty
    }
    played, won = Counter(), Counter()
    jobs = product(range(arguments.tasks), environments, arguments.route)

    async def work():
        for index, level, route in jobs:
            if row := await result(environments[level], index, route, known):
                played[route, level] += 1
                won[route, level] += row["success"]
                if row["success"] != ROUTES[route][1]:
                    print(f"WRONG: {route} on {row['id']} {row['why']}", flush=True)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
    for route, level in sorted(played):
        print(f"{route}, {level}: won {won[route, level]} of {played[route, level]}")
    return any(won[key] != played[key] * ROUTES[key[0]][1] for key in played)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=1000)
    parser.add_argument("--route", nargs="+", choices=ROUTES, default=["solver"])
    parser.add_argument("--difficulty", nargs="+", choices=EDITS, default=list(EDITS))
    parser.add_argument("--families", nargs="+")
    raise SystemExit(asyncio.run(main(parser.parse_args())))
