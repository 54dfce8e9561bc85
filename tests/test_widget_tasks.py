"""The tasks of browser-widgets, read from their HTML and their requests alone."""

import re
from datetime import datetime
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sightgym
from sightgym.audit.learner import predictions
from sightgym.audit.run import LEAK_BEYOND_LUCK
from sightgym.core.labels import Label
from sightgym.core.options import LEVELS
from sightgym.widgets.content import vocabulary
from sightgym.widgets.families import FAMILIES
from sightgym.widgets.generator import task_for
from sightgym.widgets.looks import ONLY_IN_TEST
from sightgym.widgets.markup import Box, tag
from tests.lessons import text_lesson

SCREEN = (1120, 672)
SEEDED = settings(derandomize=True, deadline=None, max_examples=100)
numbers, levels = st.integers(0, 10**6), st.sampled_from(LEVELS)


def task(family, number, level="hard", impossible=0, split="test", size=SCREEN):
    return task_for(Label(family, level, split, None, number), size, impossible, None)


def parsed(html):
    tree = TreeBuilder()

    class Parser(HTMLParser):
        handle_data, handle_endtag = tree.data, tree.end

        def handle_starttag(self, name, attributes):
            tree.start(name, dict(attributes))
            if name == "input":
                tree.end(name)

    Parser().feed(html)
    return tree.close()


def text_of(element):
    """Without an avatar's initials."""
    inner = (text_of(each) + (each.tail or "") for each in element)
    return "" if element.get("class") == "avatar" else (element.text or "") + "".join(inner)


def quoted(prompt):
    return re.findall("“(.*?)”", prompt)


@SEEDED
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_text_stays_text(text):
    element = parsed(tag("b.big", [text], title=text))
    assert (element.text or "", element.get("title") or "", len(element)) == (text, text, 0)


@SEEDED
@given(st.sampled_from(["left", "right", "top", "bottom"]), st.integers(1, 9), st.integers(0, 20))
def test_a_box_is_split_into_parts_that_fill_it(side, count, gap):
    parts = Box(5, 7, 601, 601).split(side, count, gap)
    across = side in ("left", "right")
    spans = sorted((each.left, each.width) if across else (each.top, each.height) for each in parts)
    ends = [start + length + gap for start, length in spans]
    assert [start for start, _ in spans] == [5 if across else 7, *ends[:-1]]
    assert ends[-1] - gap == spans[0][0] + 601


@settings(SEEDED, max_examples=250)
@given(
    st.sampled_from(list(FAMILIES)),
    numbers,
    levels,
    st.booleans(),
    st.just(SCREEN) | st.tuples(st.integers(1120, 1920), st.integers(672, 1200)),
)
def test_a_request_is_impossible_just_when_a_control_is_missing_or_disabled(
    family, number, level, impossible, size
):
    made = task(family, number, level, impossible, size=size)
    elements = [each for each in parsed(made.html).iter() if each.get("id")]
    assert len({each.get("id") for each in elements}) == len(elements)
    usable = {each.get("id") for each in elements if "disabled" not in each.attrib}
    needed = {want.path[-1].id for want in made.wants if want.path}
    days = {id for id in needed if re.search(r"\d{4}-\d\d-\d\d$", id)}  # the page draws these
    if not days and family != "filter_table":
        assert (needed <= usable) == made.possible


@SEEDED
@given(
    st.sampled_from(
        [
            *("click_text", "toggle", "set_slider", "rate", "reorder", "move_card", "resize_panel"),
            *("scroll_to_find", "dismiss_dialog", "context_menu"),
        ]
    ),
    numbers,
    levels,
    st.booleans(),
)
def test_a_name_in_a_request_is_on_the_page_once_at_most(family, number, level, impossible):
    made = task(family, number, level, impossible)
    texts = list(parsed(made.html).itertext())
    counts = {texts.count(name) for name in quoted(made.prompt)}
    assert counts == {1} or (impossible and counts <= {0, 1})


@SEEDED
@given(numbers, levels, st.booleans())
def test_an_icon_in_a_request_is_on_the_page_once_at_most(number, level, impossible):
    made = task("click_icon", number, level, impossible)
    called = {words: name for group in vocabulary().tools for name, words in group.items()}
    name = called[re.search(r"(?:Click|with) the (.*) icon", made.prompt)[1]]
    assert made.html.count(f'"icon-{name}"') in ({0, 1} if impossible else {1})


def magnitude(text):
    for form in ("%b %d, %Y", "%d %b %Y", "%Y-%m-%d"):
        try:
            return datetime.strptime(text, form).toordinal()
        except ValueError:
            continue
    return float(re.sub(r"[^\d.]", "", text))


@SEEDED
@given(
    st.sampled_from(["click_relation", "sort_table", "filter_table"]),
    numbers,
    levels,
    st.booleans(),
)
def test_reading_the_table_leads_to_the_wanted_row(family, number, level, impossible):
    made = task(family, number, level, impossible and family != "click_relation")
    page = parsed(made.html)
    headings = [text_of(cell) for cell in page.find(".//*[@class='row head']")]
    rows = [
        (dict(zip(headings, map(text_of, row))), row) for row in page.findall(".//*[@class='row']")
    ]
    for heading, value in re.findall(r"(status|(?<=“)[\w ]+(?=”))”? is “(.*?)”", made.prompt):
        rows = [row for row in rows if row[0][heading.capitalize()] == value]
    rank, end, heading = re.search(
        r"with the (\w+ )??(\w+) \w+ under “(.*?)”", made.prompt
    ).groups()
    assert bool(rows and heading in headings) == made.possible
    if made.possible:
        assert len({cells[heading] for cells, _ in rows}) == len(rows)
        rows.sort(key=lambda row: magnitude(row[0][heading]), reverse=end in ("highest", "latest"))
        cells, row = rows[[None, "second ", "third ", "fourth ", "fifth "].index(rank)]
        assert made.wants[-1].value in (cells.get("ID"), *(each.get("id") for each in row.iter()))


def test_some_looks_occur_only_in_the_test_split():
    def seen(split):
        tags = "".join(task("toggle", at, "easy", split=split).html[:400] for at in range(80))
        return {trait for trait in ONLY_IN_TEST if trait in tags}

    assert (seen("train"), seen("test")) == (set(), set(ONLY_IN_TEST))


def test_every_set_of_tasks_has_its_share_of_impossible_requests():
    assert sum(not task("toggle", at, "easy", 0.1).possible for at in range(100)) in (9, 10, 11)


def test_always_giving_up_stays_within_the_bound_for_blind_players():
    environment = sightgym.make("browser-widgets", difficulty="easy", num_examples=480)
    share = sum(not each.possible for each in environment.tasks) / 480
    assert 0.02 <= share <= environment.bounds.success


@pytest.mark.parametrize("family", FAMILIES)
def test_neither_wording_nor_budget_tells_that_a_request_is_impossible(family):
    def lesson(number, split):
        made = task(family, number, "medium", 0.5, split)
        return text_lesson(made, {"possible": made.possible})

    train, test = ([lesson(at, split) for at in range(50)] for split in ("train", "test"))
    (best,) = predictions(family, train, test)
    assert best.chance > LEAK_BEYOND_LUCK, best
