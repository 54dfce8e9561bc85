"""Scores the final scene: which edits are done, and what else has changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from sightgym.core.rules import Verdict
from sightgym.editor.comparing import differences, identified
from sightgym.editor.shapes import CLEAR, Scene, Shape
from sightgym.editor.tasks import PIXELS, Goal, Want

MOST_REASONS = 4


def judge_scene(
    goals: Sequence[Goal], before: Scene, after: Scene, answer: str, new_canvas: bool = False
) -> Verdict:
    wants = {want.id: want for goal in goals for want in goal.wants}
    scene = identified(after, before, wants)
    answers = _answers(answer, len(goals))
    undone = [
        f"not done: {goal.sentence.removesuffix('.')}"
        for goal, given in zip(goals, answers)
        if not all(_is_met(want, scene, before) for want in goal.wants)
        or (goal.answer and _plain(goal.answer) != given)
    ]
    damage = [*_damage(scene, before, wants), *["changed the canvas's colour"] * new_canvas]
    done = len(goals) - len(undone)
    return Verdict(
        success=not undone and not damage,
        closeness=max(0, done - len(damage)) / len(goals),
        metrics={"edits_done": done / len(goals), "damage": len(damage)},
        why="; ".join((undone + damage)[:MOST_REASONS]),
    )


def _answers(answer: str, count: int) -> list[str]:
    """A list of another length is all wrong, or naming every label would pay."""
    parts = [_plain(part) for part in re.split(r"[;,\n]", answer) if part.strip()]
    return parts if len(parts) == count else [""] * count


def _plain(answer: str) -> str:
    words = re.sub(r"^\s*\d[.)]\s+|(?<=\d)\s*(px|pixels)\b", "", answer.casefold())
    return " ".join(re.findall(r"\w+", words))


def _is_met(want: Want, scene: Scene, before: Scene) -> bool:
    found, given = scene.get(want.id), before.get(want.id)
    if not found or want.gone:
        return want.gone and not found
    depth = {id: at for at, id in enumerate(scene)}
    return (
        not differences(found, given, want) & want.has.keys()
        and (given is not None or _is_visible(found))
        and not (found.kind == "frame" and _encloses_a_stranger(found, scene))
        and (not want.inside or _lies_inside(found, want, scene))
        and all(depth.get(id, len(depth)) < depth[want.id] for id in want.in_front_of)
        and all(depth.get(id, -1) > depth[want.id] for id in want.behind)
    )


def _is_visible(shape: Shape) -> bool:
    return shape.opacity > 0 and CLEAR not in (shape.stroke, shape.text_colour)


def _encloses_a_stranger(frame: Shape, scene: Scene) -> bool:
    """A frame that is moved over a shape does not take it in, but looks as if it had."""
    return any(frame.box.holds(each.bounds) and each.frame != frame.id for each in _solids(scene))


def _lies_inside(shape: Shape, want: Want, scene: Scene) -> bool:
    zone = scene.get(want.inside)
    if not zone or not zone.box.grown(PIXELS).holds(shape.bounds):
        return False
    order, core = list(scene), shape.bounds.grown(-PIXELS)
    is_hidden = zone.fill != CLEAR and order.index(zone.id) > order.index(shape.id)
    others = (each for each in _solids(scene) if each.id not in (shape.id, zone.id))
    return not is_hidden and not (want.moves and any(core.overlaps(o.bounds) for o in others))


def _solids(scene: Scene) -> list[Shape]:
    return [each for each in scene.values() if each.kind not in ("arrow", "frame")]


def _damage(scene: Scene, before: Scene, wants: Mapping[str, Want]) -> Iterator[str]:
    """One line for each shape that has changed in a way that no edit asked for."""
    restacked = set(_restacked(scene, before, wants))
    for id, given in before.items():
        want = wants.get(id) or Want(id=id)
        if id not in scene and not want.gone:
            yield f"removed {_called(given)}"
        elif id in scene:
            unasked = differences(scene[id], given, want) - want.has.keys()
            if changed := ", ".join(sorted(unasked) + ["layer"] * (id in restacked)):
                yield f"changed the {changed.replace('_', ' ')} of {_called(given)}"
    for id, shape in scene.items():
        if id not in before and id not in wants:
            yield f"added {_called(shape)}"


def _restacked(scene: Scene, before: Scene, wants: Mapping[str, Want]) -> Iterator[str]:
    """The order of layers shows, and so counts, only where shapes overlap."""
    depth = {id: at for at, id in enumerate(scene)}
    asked = {
        frozenset((want.id, other))
        for want in wants.values()
        for other in (*want.in_front_of, *want.behind)
    }
    kept = [each for each in _solids(before) if each.id in scene]
    for back, front in combinations(kept, 2):
        if depth[back.id] > depth[front.id] and frozenset((back.id, front.id)) not in asked:
            pairs = (back, front), (scene[back.id], scene[front.id])
            if all(one.box.grown(-1).overlaps(other.box) for one, other in pairs):
                yield front.id


def _called(shape: Shape) -> str:
    return f'the {shape.kind} "{shape.text[:40]}"' if shape.text else f"an unlabelled {shape.kind}"
