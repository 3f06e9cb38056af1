"""A generator as a dungeon-tuner command: one request a line in, one map a line out.

Rooms grow over a grid of plots, and each has a danger that the study can use.
After "npx dungeon-tuner export python --format python --out .", "python3 rooms.py 1" prints the first floor.
"""

import json
import random
import sys

PLOT = 12
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def generate(seed, rooms, settings):
    dice = random.Random(seed)  # seeded anew for every request
    plots = [(0, 0)]
    corridors = []
    while len(plots) < rooms:
        parent = dice.randrange(len(plots)) if dice.random() < settings.get("branches", 0.4) else len(plots) - 1
        (x, y), (east, south) = plots[parent], dice.choice(STEPS)
        if (x + east, y + south) in plots:
            continue
        # From centre to centre: dungeon-tuner finds where the corridor meets the walls.
        segment = {
            "x": min(x, x + east) * PLOT,
            "y": min(y, y + south) * PLOT,
            "width": abs(east) * PLOT + 1,
            "height": abs(south) * PLOT + 1,
        }
        corridors.append({"from": parent, "to": len(plots), "segments": [segment]})
        plots.append((x + east, y + south))

    def room(number, x, y):
        width, height = dice.randint(4, 9), dice.randint(4, 9)
        return {
            "id": number,
            "x": x * PLOT - width // 2,
            "y": y * PLOT - height // 2,
            "width": width,
            "height": height,
            "type": "shop" if number % 10 == 7 else "room",
            "values": {"danger": dice.randint(0, 5)},
        }

    return {"start": 0, "rooms": [room(number, *plot) for number, plot in enumerate(plots)], "corridors": corridors}


def cells_in(rect):
    return [(rect["x"] + x, rect["y"] + y) for x in range(rect["width"]) for y in range(rect["height"])]


def show(made):
    """The player @ fetches the key k, and opens the locked door L to the boss B."""
    level = made["level"]
    rects = [part for room in level["rooms"] for part in room["parts"]]
    rects += [segment for corridor in made["map"]["corridors"] for segment in corridor["segments"]]
    glyphs = {cell: "." for rect in rects for cell in cells_in(rect)}
    for way in level["doorways"]:
        size = {"height": 1} if way["facing"] in ("north", "south") else {"width": 1, "height": way["width"]}
        if way["state"] != "open":
            glyph = "#" if way["state"] == "sealed" else "L" if "lock" in way else "+"
            glyphs.update(dict.fromkeys(cells_in(way | size), glyph))
    glyphs.update({(cell["x"], cell["y"]): "#" for cell in level["deadCells"]})
    for room in level["rooms"]:
        if room["role"]:
            glyphs[room["spot"]["x"], room["spot"]["y"]] = {"start": "@", "key": "k", "final": "B"}[room["role"]]
    xs, ys = zip(*glyphs)
    for y in range(min(ys) - 1, max(ys) + 2):
        print("".join(glyphs.get((x, y), "#") for x in range(min(xs) - 1, max(xs) + 2)))


if __name__ == "__main__" and len(sys.argv) > 1:
    from final_room import generate_level

    show(generate_level(generate, seed=int(sys.argv[1]), rooms=10))
elif __name__ == "__main__":
    # Once there is an export, final_room.serve(generate) does the same.
    for line in sys.stdin:
        print(json.dumps(generate(**json.loads(line))), flush=True)
