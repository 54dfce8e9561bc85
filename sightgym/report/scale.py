"""Notices when a model's points fit another coordinate scale much better."""

from collections.abc import Sequence

import numpy as np

from sightgym.core.review import Aim
from sightgym.core.screen import NORMALIZED_EXTENT, Screen, clearly_more


def advise(screen: Screen, aims: Sequence[Aim]) -> str | None:
    table = np.array([aim for aim in aims if aim.target_x and aim.target_y])
    if not len(table):
        return None
    given, targets, radii = table[:, :2], table[:, 2:4], table[:, 4]

    def hits(extent: Sequence[float]) -> int:
        pixels = given * screen.size / np.maximum(extent, 1)
        return int((np.hypot(*(pixels - targets).T) <= radii).sum())

    width, height = (round(side) for side in np.median(given / targets, axis=0) * screen.size)
    as_played, resized = hits(screen.extent), hits((width, height))
    for name, extent in (("normalized", (NORMALIZED_EXTENT,) * 2), ("pixels", screen.size)):
        if clearly_more(hits(extent), as_played) and hits(extent) >= 0.9 * resized:
            scale = "0 to 1000" if name == "normalized" else "pixels"
            return (
                f"{as_played} of {len(table)} points are on target, but {hits(extent)} would be if "
                f'read as {scale}. Set coordinates="{name}".'
            )
    if clearly_more(resized, as_played) and resized > len(table) / 2:
        return (
            f"{as_played} of {len(table)} points are on target, but {resized} would be in a "
            f"picture of about {width}x{height}, so the provider probably resizes it. Set "
            "screen_size to that size or a smaller one, such as [672, 672]."
        )
    return None
