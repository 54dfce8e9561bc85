"""Colours by the names that people give them."""

import colorsys

from PIL import ImageColor

FILLS = {
    "red": "#ffc9c9",
    "green": "#b2f2bb",
    "blue": "#a5d8ff",
    "yellow": "#ffec99",
    "purple": "#d0bfff",
}
GREY, PALE_GREY, DARK_GREY = "#e9ecef", "#f8f9fa", "#868e96"
# Degrees of hue. Each takes in all five shades of Excalidraw's palette, and no other row's.
HUES = {
    "red": (-15, 12),
    "yellow": (34.5, 65),
    "green": (80, 150),
    "blue": (195, 245),
    "purple": (250, 305),
}


def hue_of(colour: str) -> str | None:
    """None for a grey, for what is mostly transparent, and for a hue between the named ones."""
    try:
        red, green, blue, *alpha = ImageColor.getrgb(colour)
    except ValueError:
        return None
    turn, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.035 or value < 80 or min(alpha, default=255) < 128:
        return None
    if saturation < 0.2 and value < 250:  # the palette's greys are slightly blue
        return None
    degrees = (turn * 360 + 15) % 360 - 15
    return next((name for name, (low, high) in HUES.items() if low <= degrees <= high), None)
