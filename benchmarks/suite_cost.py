"""What a frozen suite costs in tokens: for the solver, and for a model that spends every turn.

Usage: python -m benchmarks.suite_cost SUITE. It plays the solver on every task, and downloads a
tokenizer.
"""

import asyncio
import io
import json
import math
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from statistics import fmean

from PIL import Image
from tokenizers import Tokenizer

import sightgym
from sightgym.chat.conversation import solved_turns
from sightgym.chat.messages import picture_urls, text_of
from sightgym.core.png import decode_picture

TOKENIZER = "HuggingFaceTB/SmolVLM-256M-Instruct"
PATCH = 28
PER_MESSAGE = 4  # the marks of a chat template
AT_ONCE = 4
COLUMNS = ("requests", "input", "output", "most requests", "most input")


@cache
def tokenizer():
    return Tokenizer.from_pretrained(TOKENIZER)


@cache
def text_tokens(text):
    return len(tokenizer().encode(text, add_special_tokens=False))


def word_tokens(message):
    calls = (call["function"] for call in message.get("tool_calls", ()))
    texts = [text_of(message), *(call["name"] + call["arguments"] for call in calls)]
    return PER_MESSAGE + sum(map(text_tokens, texts))


async def cost_of(episode):
    environment = episode.environment
    tools = sightgym.openai_tools(environment)
    offered, picture = text_tokens(json.dumps(tools)) if tools else 0, 0
    cost, words = Counter(), []
    async for conversation, reply in solved_turns(episode):
        urls = [url for message in conversation.request for url in picture_urls(message)]
        if urls and not picture:
            size = Image.open(io.BytesIO(decode_picture(urls[0]))).size
            picture = math.prod(math.ceil(side / PATCH) for side in size)
        words.append(offered + sum(map(word_tokens, conversation.request)))
        cost.update(requests=1, input=words[-1] + picture * len(urls), output=word_tokens(reply))
    assert episode.score().success, episode.task.id

    # One call a reply, as long as the solver's, and a new picture after each.
    steps = [after - before for before, after in pairwise(words)]
    step, kept = fmean(steps or [word_tokens(reply)]), getattr(environment.options, "max_images", 1)
    turns = range(episode.task.budget)
    inputs = [round(words[0] + turn * step + (turn % kept + 1) * picture) for turn in turns]
    cost.update({"most requests": len(inputs), "most input": sum(inputs)})
    return cost, max(inputs)


async def main(name):
    suite, room = sightgym.make("sightgym-suite", suite=name), asyncio.Semaphore(AT_ONCE)
    totals, longest = defaultdict(Counter), []

    async def play(task):
        async with room:
            episode = await suite.start(task)
            cost, request = await cost_of(episode)
        totals[episode.environment.id].update(cost)
        longest.append(request)

    await asyncio.gather(*map(play, sorted(suite.tasks, key=lambda task: task.member)))
    totals["all"] = sum(totals.values(), Counter())
    print(" " * 20 + "".join(f"{column:>15}" for column in COLUMNS))
    for environment_id, total in totals.items():
        print(f"{environment_id:20}" + "".join(f"{total[column]:15,}" for column in COLUMNS))
    print(f"The longest request has {max(longest):,} tokens.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
