"""browser-widgets, played in the browser."""

import asyncio
import json
import logging

import pytest

import sightgym
from sightgym.audit.run import solved
from sightgym.computer import Click, Done, Drag, Press, Scroll, Type
from sightgym.core.options import LEVELS
from sightgym.errors import UsageError
from sightgym.widgets.environment import ONE_ACTION
from sightgym.widgets.families import FAMILIES
from sightgym.widgets.solver import point_of
from tests.widget_pages import Inspected, faults_on_the_way

ID = "browser-widgets"
GIVE_UP = Done(answer="impossible")


async def start(family, difficulty="medium", index=0, **more):
    arguments = {"families": family, "difficulty": difficulty, "impossible": 0} | more
    return await sightgym.make(ID, **arguments).start(index)


def place(episode, spot):
    return point_of(spot, episode.state.report["places"])


def target(episode):
    return place(episode, episode.task.wants[0].path[-1])


async def after(episode, *calls):
    fork = episode.fork()
    for call in calls:
        await fork.play([call])
    return fork


async def wins(episode, *calls):
    return (await after(episode, *calls)).score().success


@pytest.mark.parametrize("impossible", [0, 1])
async def test_the_solver_wins_every_family_on_pages_where_nothing_overlaps(impossible):
    environment = Inspected.load({"difficulty": list(LEVELS), "impossible": impossible})
    tasks = iter(environment.tasks[: len(FAMILIES) * (1 if impossible else 2)])

    async def play():
        for task in tasks:
            assert task.possible != impossible
            assert await faults_on_the_way(await environment.start(task)) == [], task.id

    await asyncio.gather(play(), play())


async def test_the_inspection_notices_controls_that_overlap_or_are_cut_off():
    environment = Inspected.load({"families": "click_text"})
    task = environment.tasks[0]
    swollen = task.html + "<style>.spaced > .button { width: 250% }</style>"
    episode = await environment.start(task.model_copy(update={"html": swollen}))
    faults = " ".join(episode.state.report["faults"])
    assert "overlaps" in faults
    assert "spills out of" in faults


async def test_one_turn_is_enough_for_the_families_of_one_action():
    environment = sightgym.make(ID, max_turns=1, difficulty="expert", coordinates="normalized")
    tasks = environment.tasks[: len(ONE_ACTION)]
    assert [task.family for task in tasks] == ONE_ACTION
    for task in tasks:
        episode = await solved(await environment.start(task))
        assert (episode.turns_spent, episode.score().reward) == (1, 1), task.id


def test_too_few_turns_for_a_named_family_are_warned_of(caplog):
    with caplog.at_level(logging.WARNING):
        sightgym.make(ID, max_turns=1, families=["toggle", "fill_form"])
    assert "too few to finish tasks of fill_form." in caplog.text


def test_a_screen_too_small_for_the_pages_is_refused():
    with pytest.raises(UsageError, match=r"screen_size.*\[1120, 672\]"):
        sightgym.make(ID, screen_size=[1120, 600])


@pytest.mark.parametrize("dialect", ["qwen", "ui-tars", "claude"])
async def test_each_dialect_can_drag_type_scroll_and_give_up(dialect):
    for family in ("set_slider", "fill_form", "scroll_to_find", "context_menu"):
        assert (await solved(await start(family, dialect=dialect))).score().success, family
    assert (await solved(await start("toggle", dialect=dialect, impossible=1))).score().success


async def test_a_wrong_button_ends_the_episode():
    episode = await start("click_cell", "easy")
    x, y = target(episode)
    height = episode.state.report["places"][episode.task.wants[0].value]["box"][3]
    neighbours = [await after(episode, Click.at((x, y + by))) for by in (-height, height)]
    pressed = [each.score() for each in neighbours if each.ended == "finished"]
    assert pressed
    assert all(score.metrics["dense_reward"] == 0 and score.why for score in pressed)


async def test_changing_another_control_loses_until_it_is_changed_back():
    episode = await start("rate", "easy")
    x, y = target(episode)
    right = Click(x=x, y=y)
    other = Click(x=x + (34 if episode.task.wants[0].value == "1" else -34), y=y)
    assert not await wins(episode, right, other)
    assert await wins(episode, other, right)

    episode = await start("select_rows", "easy")
    x, y = target(episode)
    ticks = (Click(x=x, y=down) for down in range(y - 80, y + 81, 40))
    everything = await after(episode, *ticks)
    assert everything.score().metrics["stray_changes"] > 0
    assert (await solved(everything)).score().metrics["dense_reward"] == 0


async def test_giving_up_wins_only_where_the_request_cannot_be_met():
    possible, impossible = [await start("toggle", impossible=share) for share in (0, 1)]
    assert not await wins(possible, GIVE_UP)
    assert not await wins(possible, Click.at(target(possible)), GIVE_UP)
    assert await wins(impossible, Done(answer="That is impossible: it is greyed out."))
    assert not await wins(impossible, Done())


async def test_a_disabled_button_does_nothing():
    episode = await start("click_relation", impossible=1)
    clicked = await after(episode, Click.at(target(episode)))
    assert not clicked.done
    assert await wins(clicked, GIVE_UP)


async def test_a_dialog_is_in_the_way_until_escape_closes_it():
    episode = await start("dismiss_dialog", "easy")
    closed = await after(episode, Press(keys="escape"))
    click = Click.at(target(closed))
    assert await wins(closed, click)
    assert not await wins(episode, click)


async def test_a_range_is_selected_from_any_corner_or_with_shift():
    episode = await start("select_cells")
    (x1, y1), (x2, y2) = target(episode), place(episode, episode.task.wants[0].drop)
    assert await wins(episode, Drag(x1=x2, y1=y1, x2=x1, y2=y2))
    assert await wins(episode, Click(x=x2, y=y2), Click(x=x1, y=y1, keys=["shift"]))
    assert not await wins(episode, Drag(x1=x1, y1=y1, x2=x2, y2=y1))


async def test_text_is_selected_backward_too_but_not_with_a_letter_missing():
    episode = await start("select_text")
    (x1, y1), (x2, y2) = target(episode), place(episode, episode.task.wants[0].drop)
    assert await wins(episode, Drag(x1=x2, y1=y2, x2=x1, y2=y1))
    assert not await wins(episode, Drag(x1=x1 + 9, y1=y1, x2=x2, y2=y2))
    assert not await wins(episode, Click(x=x1 + 9, y=y1, count=3))


async def test_a_slider_takes_a_click_on_its_track_and_the_arrow_keys():
    episode = await start("set_slider")
    click = Click.at(place(episode, episode.task.wants[0].drop))
    assert await wins(episode, click)
    assert not await wins(episode, click, Press(keys="left"))
    assert await wins(episode, click, Press(keys="left"), Press(keys="right"))


async def test_an_edge_counts_within_its_tolerance_and_earns_part_just_beyond():
    episode = await start("resize_panel")
    want = episode.task.wants[0]
    (x1, y1), (x2, y2) = target(episode), place(episode, want.drop)
    near, beyond = [
        (await after(episode, Drag(x1=x1, y1=y1, x2=x2 + round(off), y2=y2))).score()
        for off in (want.tolerance - 1.5, 1.5 * want.tolerance)
    ]
    assert near.success
    assert not beyond.success
    assert 0.2 < beyond.metrics["dense_reward"] < 0.6


async def test_a_row_out_of_sight_is_found_by_searching_as_well_as_by_scrolling():
    environment = sightgym.make(ID, families="scroll_to_find", impossible=0)
    task = next(task for task in environment.tasks if "layout-dock" in task.html)
    searching = task.model_copy(
        update={"html": task.html.replace("data-search", "data-search id=search")}
    )
    want = task.wants[0]
    spot = want.path[0].model_copy(update={"id": "search"})
    wants = (want.model_copy(update={"path": (spot, *want.path)}),)
    episode = await environment.start(searching.model_copy(update={"wants": wants}))
    assert isinstance(environment.solve(episode.task, episode.state)[0], Scroll)
    name = task.prompt.split("“")[1].removesuffix("”.")
    found = await after(episode, Click.at(place(episode, spot)), Type(text=name))
    assert await wins(found, Click.at(target(found)))


async def test_a_form_counts_only_once_it_is_sent_and_sending_alone_earns_nothing():
    episode = await start("fill_form")
    send = Click.at(place(episode, episode.task.wants[-1].path[0]))
    assert (await after(episode, send)).score().metrics["dense_reward"] == 0
    while list(episode.environment.solve(episode.task, episode.state)) != [send]:
        await episode.play(episode.solution())
    assert 0 < episode.score().metrics["dense_reward"] < 1
    assert await wins(episode, send)


async def test_an_answer_is_one_id_whatever_its_case():
    episode = await start("sort_table")
    answer = episode.task.wants[-1].value
    assert await wins(episode, Done(answer=f" {answer.lower()}."))
    assert not await wins(episode, Done(answer=f"{answer} or {answer[:-1]}x"))


async def test_a_script_in_a_saved_task_never_runs():
    saved = json.loads((await start("toggle")).to_json())
    attack = "document.querySelector('[data-press]').click()"
    saved["task"]["html"] += f'<img src="x" onerror="{attack}" style="position:fixed;top:0">'
    episode = await sightgym.restore(json.dumps(saved))
    assert (await solved(episode)).score().success


async def test_the_report_rings_the_target_that_a_click_was_after():
    episode = await start("click_text")
    x, y = target(episode)
    missed = await after(episode, Click(x=1, y=2))
    ((ring,),) = missed.environment.review(missed.task, missed.replies).marks
    (aim,) = missed.environment.aims(missed.task, missed.replies)
    assert list(ring.points) == [(x, y)]
    assert aim[:4] == (1, 2, x, y)
