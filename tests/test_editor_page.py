"""The editor's page: a used one is as good as new, and it has its own fonts."""

import pytest

import sightgym
from sightgym.computer import Click, Done
from sightgym.editor.environment import FOLDER
from sightgym.editor.interface import DESELECT, click, drag, from_menu, press, write

ADD_TO_LIBRARY = 404


@pytest.fixture
def one_page(monkeypatch):
    monkeypatch.setenv("SIGHTGYM_LIVE_PAGES", "1")
    sightgym.close_browser()
    yield sightgym.make("excaligym-editor", families="align", difficulty="easy", max_turns=40)
    sightgym.close_browser()


async def probe(environment, task=0):
    """Shows each thing that Excalidraw would remember of an earlier episode."""
    episode = await environment.start(task)
    note, seen = episode.task.shapes[1], [await episode.picture()]
    for actions in (
        [click(note), *press("ctrl+alt+v", "ctrl+v", "ctrl+z", "r"), drag((300, 620), (400, 660))],
        [*press("enter"), *write("Łódź 漢"), DESELECT, *press("ctrl+f")],
        [DESELECT, Click(x=1062, y=34)],
    ):
        await episode.play(actions)
        seen += [episode.state.report, await episode.picture()]
    return seen


async def test_nothing_passes_from_one_episode_to_the_next_on_a_page(one_page):
    on_a_new_page = await probe(one_page)
    sightgym.close_browser()
    earlier = await one_page.start(1)
    note = earlier.task.shapes[1]
    await earlier.play(
        [
            *(click(note), Click(x=65, y=124), *press("ctrl+alt+c", "ctrl+c")),
            *from_menu(note, ADD_TO_LIBRARY),
            *(*press("o"), drag((300, 620), (400, 660)), *press("alt+shift+d", "ctrl+f")),
            *(*write("plan"), *press("q", "?"), Done()),
        ]
    )
    assert earlier.ended == "done"
    assert await probe(one_page) == on_a_new_page


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_drawing_the_canvases_only_for_pictures_changes_nothing(one_page, monkeypatch, theme):
    task = one_page.tasks[0].model_copy(update={"theme": theme})
    on_demand = await probe(one_page, task)
    sightgym.close_browser()
    monkeypatch.setattr("sightgym.editor.environment.CANVASES", "")
    assert await probe(one_page, task) == on_demand


def test_the_fonts_are_shipped_with_their_licences_but_for_the_cjk_one():
    notices = (FOLDER / "excalidraw" / "THIRD_PARTY_NOTICES.txt").read_text()
    families = {folder.name for folder in (FOLDER / "excalidraw" / "fonts").iterdir()}
    assert {"Excalifont", "Nunito", "ComicShanns", "Assistant"} <= families
    assert "Xiaolai" not in families
    assert all(f"The font {family}\n" in notices for family in families)
    assert "SIL OPEN FONT LICENSE Version 1.1" in notices
