"""Generated geometry: the time to build and score a task, and what shortcuts earn in each family.

python -m benchmarks.geometry times
python -m benchmarks.geometry shortcuts [TASKS_A_FAMILY] [FAMILY ...]
"""

import statistics
import sys
import time
from collections import defaultdict
from random import Random

import numpy as np

import sightgym
from sightgym.audit.run import ALL, Audit, Result
from sightgym.geometry import Shape, checks
from sightgym.geometry.registry import families
from sightgym.geometry.rubric import Goal, Group, judge_drawing
from sightgym.geometry.tools import MOST_POINTS, DrawPath, DrawShape, SelectTool

BUILD_TARGET, SCORE_TARGET = 50, 20  # ms


def environments(count, names=()):
    for name, family in families().items():
        for level in family.difficulties if name in names or not names else ():
            arguments = {"families": name, "difficulty": level, "num_examples": count}
            yield (
                f"{name} {level}",
                sightgym.make("excaligym-geometry", tasks="generated", **arguments),
            )


def drawing(plan):
    """What the calls would draw if none were refused."""
    shapes = []
    for call in plan:
        if isinstance(call, SelectTool):
            tool = call.name
        elif isinstance(call, DrawShape):
            shapes.append(Shape.dragged(tool, *call.pixels))
        elif isinstance(call, DrawPath):
            shapes.append(Shape.path(call.points))
    return [
        shape
        for shape in shapes
        if shape.outline.length and (shape.narrowest or shape.type == "path")
    ]


def shortcuts(environment):
    """The audit's geometry players, scored with no browser: quick enough for large samples."""
    players, earned = environment.players(), defaultdict(lambda: defaultdict(list))
    for index, task in enumerate(environment.tasks):
        for player in players:
            if verdicts := [
                judge_drawing(task.goal, drawing(each)) for each in player.plans(index)
            ]:
                mean = np.mean(
                    [(each.success, each.success, each.closeness) for each in verdicts], 0
                )
                earned[task.family][player].append(mean)
                earned[ALL][player].append(mean)
    results = {
        family: [Result(player, len(rows), *np.mean(rows, 0)) for player, rows in by_player.items()]
        for family, by_player in earned.items()
    }
    return Audit(environment, results, [])


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def hard_drawings():
    """Goals with 20 shapes, and the longest paths, each with a drawing that is slow to score."""
    rng = Random(0)
    lines = [Shape.path([(30 * at, 0), (30 * at, 100)]) for at in range(20)]
    rules = [checks.matches(at, line, limit=40) for at, line in enumerate(lines)]
    goal = Goal(groups=[Group(type="line")] * 20, checks=rules)
    yield "20 distinct lines", goal, rng.sample(lines, 20)
    yield "20 copies of one of them", goal, [lines[9]] * 20
    rings = [Shape.around("ellipse", (20 + 30 * at, 20), 24, 24) for at in range(20)]
    frame = Shape.dragged("rectangle", (0, 0), (640, 40))
    rules = [checks.inside(0, frame, limit=7), checks.outlines_apart(0, 0, limit=0)]
    yield (
        "20 circles in a frame",
        Goal(groups=[Group(type="ellipse", count=20)], checks=rules),
        rings,
    )
    for name, environment in environments(1, ("maze", "find_loop")):
        if name.endswith("expert"):
            task = environment.tasks[0]
            scrawl = [(rng.randrange(672), rng.randrange(672)) for _ in range(MOST_POINTS - 1)]
            yield f"{name}, solved", task.goal, task.solution
            yield f"{name}, scrawled on", task.goal, [Shape.path([task.solution[0].start, *scrawl])]


def fresh(value):
    """A copy without the outlines that shapes remember."""
    return type(value).model_validate(value.model_dump())


def times():
    builds = {
        name: statistics.median(milliseconds(each.tasks.__getitem__, at) for at in range(41))
        for name, each in environments(41)
    }
    print(f"Median CPU ms to build a task; the target is {BUILD_TARGET}.")
    middle = statistics.median(builds.values())
    print(f"  the middle of {len(builds)} families and levels: {middle:.1f}")
    for name in sorted(builds, key=builds.get)[-5:]:
        print(f"  {name}: {builds[name]:.1f}")
    print(f"Median CPU ms to score a drawing; the target is {SCORE_TARGET}.")
    scores = []
    for name, goal, shapes in hard_drawings():
        runs = [
            milliseconds(judge_drawing, fresh(goal), list(map(fresh, shapes))) for _ in range(9)
        ]
        scores.append(statistics.median(runs))
        print(f"  {name}: {scores[-1]:.1f}")
    return max(builds.values()) < BUILD_TARGET and max(scores) < SCORE_TARGET


def every_shortcut(count=400, *names):
    broken = []
    for name, environment in environments(int(count), names):
        result = shortcuts(environment)
        family = name.split()[0]
        best = (result.best(family, kind) for kind in ("blind", "lazy"))
        print(
            f"{name:24}",
            *(f"{each.success:6.1%} {each.player.name:32}" for each in best),
            flush=True,
        )
        # Alone, a family is held to a family's bounds and not to those of the whole mix.
        del result.results[ALL]
        broken += result.broken_bounds()
    print(*broken, sep="\n")
    return not broken


if __name__ == "__main__":
    command, *arguments = sys.argv[1:]
    sys.exit(not {"times": times, "shortcuts": every_shortcut}[command](*arguments))
