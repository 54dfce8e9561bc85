"""The ways in which one call is spelled, whatever marks stand around it."""

import re
from typing import Any

from sightgym.core.actions import Call
from sightgym.core.literals import Pairs, Reader, Unreadable

NAME = re.compile(r"(?:call:)?([A-Za-z_][\w.\-]*+(?: [\w.\-]++){0,2}+)(?:\[ARGS\])?")
FUNCTION = re.compile(r"""<(?:function=|invoke name=)["']?([\w.\-]++)["']?>""")
FUNCTION_END = re.compile(r"</(?:function|invoke)>")
# A name and its text, as Qwen, Claude and GLM tag them.
TAGGED = re.compile(
    r"""(?:<parameter(?:=| name=)["']?(\w++)["']?>|<arg_key>(\w++)</arg_key>\s*+<arg_value>)"""
    r"\n?(.*?)(?:\n?(</parameter>|</arg_value>)|\Z)",
    re.DOTALL,
)
NAME_KEYS = ("name", "tool", "tool_name", "action")
ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")


def read_body(reader: Reader) -> list[Call]:
    """One call, or a JSON list of them."""
    if reader.peek() in ("{", "["):
        value = reader.value()
        return [_from_object(each, reader) for each in (value if type(value) is list else [value])]
    function = reader.take(FUNCTION)
    name = function or reader.take(NAME)
    if not name:
        raise Unreadable
    if reader.peek() == "(":
        positional, named = reader.bracketed()
        if not named and len(positional) == 1 and isinstance(positional[0], Pairs):
            return [with_arguments(name[1], positional[0], reader)]
        call = Call(name[1], named, positional)
    elif reader.peek() == "{":
        call = Call(name[1], reader.value())
    else:
        call = Call(name[1], _tagged(reader))
    if function and not reader.take(FUNCTION_END):
        raise Unreadable
    return [call]


def with_arguments(name: str, arguments: Any, reader: Reader) -> Call:
    """Arguments as servers send them: an object, a list, or either as text."""
    place = reader.text, reader.at
    try:
        for _ in range(2):  # some models encode their arguments twice
            if isinstance(arguments, str):
                arguments = reader.whole(arguments) if arguments.strip() else None
    finally:
        reader.start(*place)
    if isinstance(arguments, dict):
        return Call(name, tuple(arguments.items()))
    if arguments is None or isinstance(arguments, Pairs):
        return Call(name, arguments or ())
    if isinstance(arguments, list):
        return Call(name, positional=arguments)
    raise Unreadable


def _from_object(value: Any, reader: Reader) -> Call:
    if not isinstance(value, Pairs):
        raise Unreadable
    fields = dict(value)
    if isinstance(fields.get("function"), Pairs):
        return _from_object(fields["function"], reader)
    # select_tool has a parameter called `name`, so any other key for the tool comes first.
    keys = sorted((key for key in NAME_KEYS if key in fields), key=lambda key: key == "name")
    wrapped = [each for key, each in value if key in ARGUMENT_KEYS]
    names = [each for key, each in value if keys and key == keys[0]]
    if len(names) != 1 or not isinstance(names[0], str) or len(wrapped) > 1:
        raise Unreadable
    if wrapped:
        return with_arguments(names[0], wrapped[0], reader)
    return Call(names[0], [(key, each) for key, each in value if key != keys[0]])


def _tagged(reader: Reader) -> list[tuple[str, str]]:
    named = []
    while tagged := reader.take(TAGGED):
        reader.spend()
        if not tagged[4]:
            raise Unreadable
        named.append((tagged[1] or tagged[2], tagged[3]))
    return named
