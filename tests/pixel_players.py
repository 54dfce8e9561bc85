"""Scripted players that get nothing but the HTTP request, and find things in the pixels."""

import re

import numpy as np
from scipy import ndimage

from sightgym.chat.messages import text_of
from sightgym.core.reply_format import ReplyFormat
from sightgym.game2048.solver import best_move
from tests.helpers import calls, pictures, pixels, says, turn_of

TILE_COLOURS = "313e5e eef2f8 c7e0ff 8fe3d0 a8e26b ffe066 ffab4a d9412f c22a72 8a3ad1".split()
LOOKS = {
    "red": (230, 30, 30),
    "blue": (30, 90, 230),
    "green": (30, 160, 50),
    "orange": (255, 160, 0),
    "purple": (160, 40, 200),
}


def newest(request):
    return pixels(pictures(request["messages"])[-1])


def reply(request, *pairs):
    if request.get("tools"):
        return calls(*pairs)
    return says("".join(ReplyFormat("xml").write(*pair) for pair in pairs))


def in_coordinates(request, picture, x, y):
    if any("0 to 1000" in text_of(message) for message in request["messages"][:2]):
        return round(1000 * x / picture.shape[1]), round(1000 * y / picture.shape[0])
    return round(x), round(y)


def aimer(request):
    picture = newest(request)
    ys, xs = np.nonzero((picture[..., 0] > 200) & (picture[..., 1] < 60))
    x, y = in_coordinates(request, picture, xs.mean(), ys.mean())
    return reply(request, ("click", {"x": x, "y": y}))


def read_board(picture):
    def tile(x, y):
        power = TILE_COLOURS.index(bytes(picture[18 + 80 * y, 48 + 80 * x].tolist()).hex())
        return 2**power if power else 0

    return tuple(tuple(tile(x, y) for x in range(4)) for y in range(4))


def slider(request):
    return reply(request, (best_move(read_board(newest(request))), {}))


def find_figures(picture):
    """Each solid figure's colour, kind, centre and longer side."""
    for colour, rgb in LOOKS.items():
        labels, _ = ndimage.label(np.abs(picture - rgb).max(axis=2) < 40)
        for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
            blob = labels[rows, columns] == number
            if blob.size > 200:
                pointed = "triangle" if blob[-2].mean() > 0.7 else "diamond"
                kind = "square" if blob.mean() > 0.9 else "circle" if blob.mean() > 0.7 else pointed
                centre = (columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2
                yield colour, kind, np.array(centre), max(blob.shape)


def draughtsman(request):
    """Solves enclose, box_by_size and connect."""
    if turn_of(request):
        return reply(request, ("submit", {}))
    picture, prompt = newest(request), text_of(request["messages"][1])
    figures = list(find_figures(picture))

    def named(text):
        names = re.findall(rf"the ({'|'.join(LOOKS)}) (\w+)", text)
        return [next(each[2:] for each in figures if each[:2] == name) for name in names]

    if ranked := re.search(r"the (second )?(smallest|largest|middle-sized) (\w+)", prompt):
        sizes = sorted(
            (each[2:] for each in figures if each[1] == ranked[3]), key=lambda each: each[1]
        )
        place = bool(ranked[1]) + (ranked[2] == "middle-sized")
        centre, side = sizes[-1 - place if ranked[2] == "largest" else place]
        tool, drags = "rectangle", [(centre - side / 2 - 4, centre + side / 2 + 4)]
    elif "arrow" in prompt:
        ends = [
            named(sentence)[:: -1 if "points at" in sentence else 1]
            for sentence in prompt.split(". ")
        ]
        tool, drags = "arrow", [(pair[0][0], pair[1][0]) for pair in ends if pair]
    else:
        tool, drags = (
            "ellipse",
            [(at - 0.75 * side, at + 0.75 * side) for at, side in named(prompt)],
        )
    points = [
        [value for end in drag for value in in_coordinates(request, picture, *end)]
        for drag in drags
    ]
    strokes = [("draw_shape", dict(zip(("x1", "y1", "x2", "y2"), each))) for each in points]
    return reply(request, ("select_tool", {"name": tool}), *strokes)
