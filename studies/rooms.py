"""A generator as a dungeon-tuner command: one request a line in, one map a line out.

Rooms grow over a grid of plots, and each has a danger that the study can use.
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


def next_level(seed, rooms):
    """In the game, after: npx dungeon-tuner export python --format python --out ."""
    from final_room import make_level, settings_for

    settings = settings_for(rooms)
    return make_level(lambda attempt: generate(100 * seed + attempt, rooms, settings))


# Once there is an export, final_room.serve(generate) does the same.
if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(generate(**json.loads(line))), flush=True)
