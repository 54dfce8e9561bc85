import io
import json

import numpy as np
from aiohttp import web
from PIL import Image

import sightgym
from sightgym.adapters.evaluate import evaluate
from sightgym.chat.messages import picture_urls
from sightgym.core.png import decode_picture
from sightgym.own_page.environment import OwnPage
from sightgym.report.results import read_rollouts
from sightgym.scripted_server import scripted_server

GEOMETRY, AIM, GAME, TREE = "excaligym-geometry", "aim-labs", "browser-2048", "ascii-tree"
TASK_SETS = {
    "geometry": (GEOMETRY, {}),
    "generated geometry": (GEOMETRY, {"tasks": "generated"}),
    "aim": (AIM, {}),
    "2048": (GAME, {}),
    "generated 2048": (GAME, {"tasks": "generated"}),
    "tree": (TREE, {"dataset_name": "generated"}),
    "editor": ("excaligym-editor", {"difficulty": "easy"}),
    "widgets": ("browser-widgets", {}),
    "miniwob": ("browser-miniwob", {}),
    "own page": ("browser-task", OwnPage.demos()["browser-task"]),
}


def make(name, **more):
    environment_id, arguments = TASK_SETS[name]
    return sightgym.make(environment_id, **arguments | more)


async def draw(episode, tool, x1, y1, x2, y2):
    await episode.act("select_tool", name=tool)
    return await episode.act("draw_shape", x1=x1, y1=y1, x2=x2, y2=y2)


async def converse(environment, task=0):
    conversation = sightgym.Conversation(await environment.start(task), dict)
    await conversation.open()
    return conversation


def says(text):
    return {"role": "assistant", "content": text}


def calls(*pairs):
    """An assistant message of (name, arguments) pairs. Text arguments are sent as they are."""
    listed = [
        {
            "id": f"id{at}",
            "type": "function",
            "function": {
                "name": name,
                "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
            },
        }
        for at, (name, arguments) in enumerate(pairs)
    ]
    return {"role": "assistant", "content": None, "tool_calls": listed}


def refuses(status, message):
    return web.json_response({"error": {"message": message}}, status=status)


def turn_of(request):
    return sum(message["role"] == "assistant" for message in request["messages"])


def in_turn(*replies):
    """A script of fixed replies. The last repeats."""
    return lambda request: replies[min(turn_of(request), len(replies) - 1)]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def pictures(messages):
    return [decode_picture(url) for message in messages for url in picture_urls(message)]


async def evaluate_script(environment_id, arguments, script, api, folder):
    with scripted_server(script) as url:
        rows = await evaluate(environment_id, arguments, url, classic=api == "classic")
    results = folder / f"{api}.jsonl"
    results.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return list(read_rollouts(results))
