"""Scripted answers to MiniWoB++ pages. Each gives the right one, or a wrong one if asked to.

A script yields standard actions, and sees the request and the elements through `page`.
"""

import re
from datetime import datetime

from sightgym.computer import Click, Drag, Press, Scroll, Type


def submit(page):
    return page.click("#subbtn")


def fill(page, field, text):
    yield page.click(field)
    yield Type(text=text)


def choose_text(kind):
    def script(page, right):
        wanted = page.quoted[0]
        others = [each for each in page.all(kind) if (each["text"] == wanted) == right]
        yield Click.at(others[0]["centre"] if others else (150, 20))

    return script


def click_test_2(page, right):
    yield page.click("#subbtn" if right else "#subbtn2", corner=True)


def tick(page, right):
    named = re.fullmatch(r"Select (.*) and click Submit.", page.request)[1].split(", ")
    for at, label in enumerate(page.all("label")):
        if (label["text"] in named) != (at == 0 and not right):
            yield Click.at(label["centre"])
    yield submit(page)


def click_option(page, right):
    labels = page.all("label")
    yield Click.at(next(e for e in labels if (f" {e['text']} " in page.request) == right)["centre"])
    yield submit(page)


def click_button_sequence(page, right):
    for name in ("#subbtn", "#subbtn2")[:: 1 if right else -1]:
        yield page.click(name, corner=True)


def click_dialog(page, right):
    yield page.click(".ui-dialog-titlebar-close" if right else ".ui-dialog-content")


def click_tab(page, right):
    tabs = page.all(".ui-tabs-anchor")
    yield Click.at(next(e for e in tabs if (e["text"] in page.request) == right)["centre"])


def click_collapsible(page, right):
    if right:
        yield page.click("h3")
    yield submit(page)


def focus_text_2(page, right):
    yield Click.at(page.all("input")[(page.numbers[0] - right) % 3]["centre"])


def enter_text(page, right):
    text = page.quoted[0]
    text = (
        text.upper()
        if "upper" in page.request
        else text.lower()
        if "lower" in page.request
        else text
    )
    yield from fill(page, "#tt", text if right else text + "x")
    yield submit(page)


def enter_password(page, right):
    yield from fill(page, "#password", page.quoted[0])
    yield Type(text="\t" + (page.quoted[0] if right else "x"))
    yield submit(page)


def login_user(page, right):
    for field, text in zip(("#username", "#password"), page.quoted[:: 1 if right else -1]):
        yield from fill(page, field, text)
    yield submit(page)


def enter_date(page, right):
    month, day, year = page.numbers
    yield page.click("#tt", corner=True)
    yield Type(text=f"{month:02}{day:02}{year + (not right)}")
    yield submit(page)


def enter_time(page, right):
    hour, minute = page.numbers
    yield page.click("#tt", corner=True)
    yield Type(text=f"{hour:02}{minute:02}{'A' if ('AM' in page.request) == right else 'P'}")
    yield submit(page)


def choose_list(page, right):
    wanted = re.fullmatch(r"Select (.*) from the list.*", page.request)[1]
    at = page.one("select")["options"].index(wanted)
    yield page.click("select")
    yield Press(keys=" ".join(["home", *["down"] * (at if right else int(not at)), "enter"]))
    yield page.click("button")


def choose_date(page, right):
    month, day, _ = page.numbers
    yield page.click("#datepicker")
    while shift := month - datetime.strptime(page.one(".ui-datepicker-month")["text"], "%B").month:
        yield page.click(".ui-datepicker-next" if shift > 0 else ".ui-datepicker-prev")
    yield Click.at(page.all(".ui-state-default")[day - 1 if right else day % 28]["centre"])
    yield submit(page)


def drag_box(page, right):
    (x1, y1), (x2, y2) = (page.one(f"#draggable{size}")["centre"] for size in ("Small", "Large"))
    yield Drag(x1=round(x1), y1=round(y1), x2=round(x2), y2=round(y2) + (0 if right else 25))
    yield submit(page)


def highlight_text(page, right):
    left, top, width, height = page.one("#randomText")["box"]
    end = top + (height - 2 if right else 2)
    yield Drag(
        x1=round(left), y1=round(top + 2), x2=round(left + width - 30 * (not right)), y2=round(end)
    )
    yield submit(page)


def use_slider(page, right):
    yield page.click(".ui-slider-handle")
    while shift := page.numbers[0] - int(page.one("#val")["text"]):
        yield Press(keys=" ".join(["up" if shift > 0 else "down"] * min(abs(shift), 30)))
    if not right:
        yield Press(keys="down down up" if page.numbers[0] > 0 else "up up down")
    yield submit(page)


def use_spinner(page, right):
    goal = page.numbers[0] + (not right)
    for _ in range(abs(goal)):
        yield page.click(".ui-spinner-up" if goal > 0 else ".ui-spinner-down")
    yield submit(page)


def use_autocomplete(page, right):
    yield from fill(page, "#tags", page.quoted[0])
    ending = page.quoted[1] if len(page.quoted) > 1 else ""
    at = [each["text"].endswith(ending) for each in page.all(".ui-menu-item")].index(True)
    yield Press(keys=" ".join(["down"] * (at + 1) + ["enter"]) if right else "escape backspace")
    yield page.click("#query")
    yield submit(page)


def copy_paste(page, right):
    yield page.click("#to-copy")
    yield Press(keys="ctrl+a ctrl+c")
    yield page.click("#answer-input")
    yield Press(keys="ctrl+v" if right else "ctrl+v ctrl+v")
    yield submit(page)


def scroll_text_2(page, right):
    x, y = map(round, page.one("#text-area")["centre"])
    yield Scroll(x=x, y=y, dy=2000 if ("bottom" in page.request) == right else -2000)
    yield submit(page)


def simple_arithmetic(page, right):
    first, sign, second = page.one("#math-problem")["text"].split()[:3]
    first, second = int(first), int(second)
    answer = {"+": first + second, "-": first - second, "x": first * second}[sign]
    yield from fill(page, "#math-answer", str(answer + (not right)))
    yield submit(page)


def find_greatest(page, right):
    cards = page.all(".card")
    yield Click.at((max if right else min)(cards, key=lambda card: int(card["text"]))["centre"])
    yield page.click("#submit")


SCRIPTS = {
    **dict.fromkeys(["click-button", "unicode-test"], choose_text("button")),
    "click-link": choose_text(".alink"),
    **dict.fromkeys(["click-checkboxes", "click-checkboxes-large"], tick),
    **dict.fromkeys(["enter-text", "enter-text-2", "enter-text-dynamic"], enter_text),
    **dict.fromkeys(["choose-date", "choose-date-easy"], choose_date),
    **{
        script.__name__.replace("_", "-"): script
        for script in (
            *(click_test_2, click_option, click_button_sequence, click_dialog, click_tab),
            *(click_collapsible, focus_text_2, enter_password, login_user, enter_date, enter_time),
            *(choose_list, drag_box, highlight_text, use_slider, use_spinner, use_autocomplete),
            *(copy_paste, scroll_text_2, simple_arithmetic, find_greatest),
        )
    },
}
