"""The best pairing of rows with columns, by the Hungarian method, in cubic time."""

import math
from collections.abc import Sequence


def best_pairing(worth: Sequence[Sequence[float]]) -> list[int]:
    """A column for each row of a square table, so that the chosen cells have the greatest sum."""
    size = len(worth)
    row_price, column_price = [0.0] * size, [0.0] * (size + 1)
    row_of = [-1] * (size + 1)  # the extra column holds the row that is being added
    for new_row in range(size):
        row_of[size], column = new_row, size
        slack, came_from = dict.fromkeys(range(size), math.inf), {}
        visited = []
        while (row := row_of[column]) >= 0:
            visited.append(column)
            for other in slack:
                loss = row_price[row] + column_price[other] - worth[row][other]
                if loss < slack[other]:
                    slack[other], came_from[other] = loss, column
            column = min(slack, key=slack.__getitem__)
            step = slack.pop(column)
            for seen in visited:
                row_price[row_of[seen]] -= step
                column_price[seen] += step
            slack = {other: loss - step for other, loss in slack.items()}
        while column != size:
            row_of[column], column = row_of[came_from[column]], came_from[column]
    return sorted(range(size), key=row_of.__getitem__)
