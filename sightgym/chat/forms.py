"""Finds the calls in a reply's text, in one pass, by the marks that stand around them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sightgym.chat import thoughts
from sightgym.chat.bodies import read_body
from sightgym.core.actions import Call
from sightgym.core.literals import Reader, Unreadable


@dataclass(frozen=True)
class Form:
    opens: str
    closes: str
    sure: bool
    """Whether its marks can only mean a call. Otherwise what is no call of a tool is prose."""

    @cached_property
    def closing(self) -> re.Pattern[str]:
        return re.compile(self.closes, re.IGNORECASE)


LINE_END = r"(?<=\n)|(?=```|#)|\Z"
XML = Form("<tool>", "</tool>", sure=True)
ACTION = Form(r"(?<=\n)Action:", LINE_END, sure=False)
FORMS = (
    XML,
    # What a server without the right tool parser leaves in the text.
    Form(r"<(?:tool|function)_call>", r"</(?:tool|function)_call>", sure=True),
    Form(r"<\|tool_call\|?>", r"<\|?/?tool_call\|>", sure=True),
    Form(r"\[TOOL_CALLS\]|<\|python_tag\|>", "", sure=True),
    Form(r"(?=<function=|<invoke name=)", "", sure=True),
    # Models' own habits.
    ACTION,
    Form(r"<\|begin_of_box\|>", r"<\|end_of_box\|>", sure=False),
    Form(r"<answer>", r"</answer>", sure=False),
    Form(r"\\boxed\{", r"\}", sure=False),
    Form(r"```\w{0,20}\n(?:import pyautogui\n)?", "```", sure=False),
)
WHOLE_REPLY = Form("", r"\Z", sure=False)

FORM_MARKS = "|".join(f"(?P<form{at}>{form.opens})" for at, form in enumerate(FORMS))
# The look-ahead spares the search from trying every mark at every letter.
MARK = re.compile(
    rf"(?=[<\[◁`]|\\boxed|Action:)(?:(?P<thinks>{thoughts.OPENS})|(?P<thought>{thoughts.CLOSES})"
    rf"|(?P<closes></(?:tool|tool_call|function_call)>|<tool_call\|>)|{FORM_MARKS})",
    re.IGNORECASE,
)
PADDING = re.compile(r"(?:<\|(?:begin|end)_of_box\|>|;)")
COMMENTS = re.compile(r"(?:#[^\n]*+\s*+)++")
UNREADABLE = Call(fault="syntax", problem="The call could not be read.")
UNFINISHED = Call(fault="no_call", problem="The call was not finished.")


def find_calls(text: str, is_tool: Callable[[str], bool]) -> dict[Form, list[Call]]:
    """The calls outside the model's thoughts, by their form. It may raise `TooMuch`."""
    text = "\n" + text
    reader, found, at, spoken_from = Reader(), dict[Form, list[Call]](), 0, 0
    open_form = None  # one that began, and could not be read
    while mark := MARK.search(text, at):
        reader.spend(2)
        at = max(mark.end(), mark.start() + 1)
        match mark.lastgroup or "":
            case "thinks":
                at = thoughts.end_of_thought(text, at)
                spoken_from = spoken_from if text[spoken_from : mark.start()].strip() else at
            case "thought":  # the chat template opened the thought before the reply began
                found, open_form, spoken_from = {}, None, at
            case "closes":
                if open_form:
                    found.setdefault(open_form, []).append(UNREADABLE)
                open_form = None
            case group:
                form = FORMS[int(group.removeprefix("form"))]
                reader.start(text, mark.end())
                if calls := _read(form, reader, is_tool):
                    found.setdefault(form, []).extend(calls)
                    at, open_form = reader.at, None
                elif form.sure and (mark[0] or not open_form):
                    open_form = form
    if open_form:
        found.setdefault(open_form, []).append(UNFINISHED)
    reader.start(text, spoken_from)
    if not found and (calls := _read(WHOLE_REPLY, reader, is_tool)):
        found[WHOLE_REPLY] = calls
    return found


def _read(form: Form, reader: Reader, is_tool: Callable[[str], bool]) -> list[Call]:
    try:
        calls = list(_bodies(form, reader))
    except Unreadable:
        return []
    return calls if form.sure or all(is_tool(call.name) for call in calls) else []


def _bodies(form: Form, reader: Reader) -> Iterator[Call]:
    """Every call up to the form's closing mark."""
    while True:
        reader.spend(4)
        reader.take(COMMENTS)
        boxed = reader.take(PADDING)
        start = reader.at
        calls = read_body(reader)
        bracketed = reader.text[start : reader.at].rstrip().endswith((")", "}", "]", ">"))
        closed = _is_closed(form, reader)
        # A server that stops at the closing mark leaves it out.
        at_the_end = not closed and bracketed and not reader.peek()
        if not bracketed and (not closed or form is WHOLE_REPLY):
            raise Unreadable
        yield from (replace(call, recovered=bool(boxed or at_the_end)) for call in calls)
        if closed or at_the_end:
            return


def _is_closed(form: Form, reader: Reader) -> bool:
    for stray in (PADDING, COMMENTS):
        if reader.take(form.closing):
            return True
        reader.take(stray)
    return bool(reader.take(form.closing))
