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
    "repeated lines": "<ascii_formatted>app" + megabyte("\n +--src") + "</ascii_formatted>",
    "one long line": "<ascii_formatted>app\n" + megabyte(" |") + "</ascii_formatted>",
}


async def slowest():
    environments = [
        sightgym.make("excaligym-geometry", tool_format="xml"),
        sightgym.make("browser-2048"),
        sightgym.make("ascii-tree", dataset_name="generated", difficulty="hard"),
    ]
    times = []
    for environment in environments:
        for name, text in HOSTILE.items():
            conversation = sightgym.Conversation(await environment.start(0), dict)
            started = time.perf_counter()
            await conversation.answer({"role": "assistant", "content": text})
            conversation.episode.score()
            times.append((time.perf_counter() - started, name, environment.id))
    return max(times)


if __name__ == "__main__":
    seconds, name, environment_id = asyncio.run(slowest())
    print(f"Slowest: {name} in {environment_id}, {seconds * 1000:.0f} ms")
    sys.exit(seconds >= 1)
