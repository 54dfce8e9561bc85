"""Times the handling of 1 MB replies that would stall a careless parser."""

import asyncio
import sys
import time

import sightgym


def megabyte(piece):
    return piece * (2**20 // len(piece))


HOSTILE = {
    "unclosed tools": megabyte("<tool>"),
    "unclosed thoughts": megabyte("<think>"),
    "unopened thoughts": megabyte("</think>"),
    "unclosed answers": megabyte("<ascii_formatted>"),
    "empty blocks": megabyte("<tool></tool><ascii_formatted></ascii_formatted>"),
    "long calls": megabyte(f"<tool>left({'[' * 19_000})</tool>"),
    "spaced calls": megabyte(f"<tool>left{' ' * 19_000}x(</tool>"),
    "unclosed quotes": megabyte('<tool>left("' + "\\n" * 9000),
    "valid calls with long lists": megabyte(f"<tool>select_tool(line, z=[{'1,' * 9000}])</tool>"),
    "many short calls": megabyte("<tool_call>a()</tool_call>"),
    "unclosed parameters": megabyte("<function=left><parameter=x>"),
    "unclosed fences": megabyte("```\n"),
    "a fence of calls": "```\n" + megabyte("jump()\n"),
    "action lines": megabyte("\nAction: " + "a" * 30),
    "spaced marks": megabyte("<tool>" + " " * 19_000),
    "angle brackets": megabyte("<"),
    "just few enough brackets": megabyte("<t" + "hinkin" * 4),
    "backslashes": megabyte("\\"),
    "near actions": megabyte("\nAction"),
    "backticks": "<ascii_formatted>" + megabyte("`") + "</ascii_formatted>",
    "spaces": megabyte(" "),
    "repeated lines": "<ascii_formatted>app" + megabyte("\n +--src") + "</ascii_formatted>",
    "one long line": "<ascii_formatted>app\n" + megabyte(" |") + "</ascii_formatted>",
}
NATIVE = {
    "deep arguments": [megabyte("[")],
    "long arguments": ['{"name": [' + megabyte("1,") + "]}"],
    "many native calls": ['{"name": "' + "x" * 1000 + '"}'] * 1000,
}
REPLIES = {name: {"role": "assistant", "content": text} for name, text in HOSTILE.items()} | {
    name: {
        "role": "assistant",
        "tool_calls": [{"function": {"name": "select_tool", "arguments": each}} for each in texts],
    }
    for name, texts in NATIVE.items()
}


async def slowest():
    environments = [
        sightgym.make("excaligym-geometry", tool_format="xml"),
        sightgym.make("excaligym-geometry", max_turns=10_000),
        sightgym.make("browser-2048"),
        sightgym.make("ascii-tree", dataset_name="generated", difficulty="hard"),
    ]
    times = []
    for environment in environments:
        for name, reply in REPLIES.items():
            conversation = sightgym.Conversation(await environment.start(0), dict)
            started = time.perf_counter()
            await conversation.answer(reply)
            conversation.episode.score()
            times.append((time.perf_counter() - started, name, environment.id))
    return max(times)


if __name__ == "__main__":
    seconds, name, environment_id = asyncio.run(slowest())
    print(f"Slowest: {name} in {environment_id}, {seconds * 1000:.0f} ms")
    sys.exit(seconds >= 0.1)
