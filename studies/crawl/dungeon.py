"""The maps of Crawl: rooms on a grid of plots, each joined to an earlier one."""

import json
import random
import sys
from typing import Any

PLOT = 10
COLUMNS, ROWS = 5, 4


def generate(seed: int, rooms: int, settings: dict[str, Any]) -> dict[str, Any]:
    dice = random.Random(seed)
    tiles = [["#"] * (COLUMNS * PLOT + 1) for _ in range(ROWS * PLOT + 1)]

    def dig(left: int, top: int, width: int, height: int) -> None:
        for y in range(top, top + height):
            tiles[y][left : left + width] = "." * width

    plots = [(dice.randrange(COLUMNS), dice.randrange(ROWS))]
    while len(plots) < rooms:
        x, y = dice.choice(plots[-3:] if dice.random() < 0.7 else plots)
        east, south = dice.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        if 0 <= x + east < COLUMNS and 0 <= y + south < ROWS and (x + east, y + south) not in plots:
            plots.append((x + east, y + south))
            dig(min(x, x + east) * PLOT + 5, min(y, y + south) * PLOT + 5, abs(east) * PLOT + 1, abs(south) * PLOT + 1)

    boxes = []
    for number, (x, y) in enumerate(plots):
        width, height = dice.randint(4, 8), dice.randint(4, 8)
        left, top = x * PLOT + 5 - width // 2, y * PLOT + 5 - height // 2
        dig(left, top, width, height)
        boxes.append({"id": number, "x": left, "y": top, "width": width, "height": height})

    # dungeon-tuner passes on what it does not know, so the dragon's health reaches the game with the map.
    return {"start": 0, "rooms": boxes, "tiles": ["".join(row) for row in tiles], "dragonHealth": settings["dragonHealth"]}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(generate(**json.loads(line))), flush=True)
