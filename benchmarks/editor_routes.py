"""Plays the editor's scripted routes on test tasks, through the real page. It can be resumed.

    python -m benchmarks.editor_routes [--tasks 1000] [--route solver] [--difficulty easy ...]

Each result is appended to the log under a digest of the task and the calls, so a task is played
again only if it has changed. The solver and the second route must win every task, the near miss and
"select all and apply" none, and random calls at most 1%. Every task is also scored before its first
call, where it must earn nothing. No pictures are taken.
"""

import argparse
import asyncio
import hashlib
import json
from collections import defaultdict
from itertools import product
from pathlib import Path
from random import Random

import sightgym
from sightgym.core.players import random_call
from sightgym.editor import players
from sightgym.editor.generator import EDITS, design_for

ROUTES = {
    "solver": lambda design: design.solution,
    "second": players.second_route,
    "miss": players.near_miss,
    "all": players.select_all,
}
SHARES_WON = {
    "solver": (1, 1),
    "second": (1, 1),
    "miss": (0, 0),
    "all": (0, 0),
    "random": (0, 0.01),
}
TELL_EVERY = 50


def plan_for(environment, index, route):
    if route in ROUTES:
        return ROUTES[route](design_for(environment.labels.at(index, "test")))
    rng, budget = Random(index), environment.tasks[index].budget
    return [random_call(environment.tools, environment.screen, rng) for _ in range(budget)]


async def play(environment, task, plan):
    episode = await environment.start(task)
    quitting = episode.score().metrics["dense_reward"]
    for call in plan:
        if not episode.done:
            await episode.play([call])
    score = episode.score()
    return {"success": score.success, "why": score.why, "quitting": quitting}


def tell(results):
    """Prints the totals, and says whether all are as they must be."""
    sound = True
    for (route, level), rows in sorted(results.items()):
        won, quitting = sum(row["success"] for row in rows), max(row["quitting"] for row in rows)
        print(
            f"{route}, {level}: won {won} of {len(rows)}; quitting earns {quitting:g}", flush=True
        )
        least, most = SHARES_WON[route]
        sound &= least <= won / len(rows) <= most and not quitting
    return sound


async def main(arguments):
    arguments.log.parent.mkdir(exist_ok=True)
    arguments.log.touch()
    known = {row["key"]: row for row in map(json.loads, arguments.log.read_text().splitlines())}
    environments = {
        level: sightgym.make("excaligym-editor", difficulty=level, families=arguments.families)
        for level in arguments.difficulty
    }
    results = defaultdict(list)
    for index in range(arguments.tasks):
        if index % TELL_EVERY == 0:
            tell(results)
        for (level, environment), route in product(environments.items(), arguments.route):
            task, plan = environment.tasks[index], plan_for(environment, index, route)
            if not plan:
                continue
            goals = [(goal.wants, goal.answer) for goal in task.goals]
            played = f"{task.id, task.theme, task.shapes, goals}{plan}"
            key = hashlib.sha256(played.encode()).hexdigest()[:16]
            if key not in known:
                known[key] = {"key": key, "route": route, "id": task.id}
                known[key] |= await play(environment, task, plan)
                with arguments.log.open("a") as log:
                    print(json.dumps(known[key]), file=log)
            results[route, level].append(row := known[key])
            if row["success"] != SHARES_WON[route][0]:
                print(f"{route} {'won' if row['success'] else 'lost'} {task.id} {row['why']}")
    return not tell(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=1000)
    parser.add_argument("--route", nargs="+", choices=SHARES_WON, default=["solver"])
    parser.add_argument("--difficulty", nargs="+", choices=EDITS, default=list(EDITS))
    parser.add_argument("--families", nargs="+")
    parser.add_argument("--log", type=Path, default=Path("outputs/editor_routes.jsonl"))
    raise SystemExit(asyncio.run(main(parser.parse_args())))
