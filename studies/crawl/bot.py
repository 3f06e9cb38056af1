"""A plain player of Crawl: it fights what stands beside it, drinks when it is nearly dead, picks up every potion, and takes the stairs."""

import json
import sys
from collections import deque
from dataclasses import asdict
from typing import Any

from game import HEARING, Cell, Floor, Hero, beside, distance

DRINKS_BELOW = 0.3


def way_to(goals: set[Cell], floor: Floor) -> list[Cell]:
    """The cells of a shortest way to the nearest goal, with the first step last."""
    came_from = {floor.at: floor.at}
    queue = deque([floor.at])
    while (cell := queue.popleft()) not in goals:
        for other in beside(cell):
            if other not in came_from and floor.is_open(other):
                came_from[other] = cell
                queue.append(other)
    way = []
    while cell != floor.at:
        way.append(cell)
        cell = came_from[cell]
    return way


def play(request: dict[str, Any]) -> dict[str, Any]:
    hero = Hero(**request["state"] or {})
    floor = Floor(hero, request["map"], request["level"], request["seed"])
    way: list[Cell] = []
    lowest = hero.health / hero.most_health
    while hero.health > 0:
        foes = [cell for cell in beside(floor.at) if cell in floor.monsters]
        if hero.potions and hero.health < DRINKS_BELOW * hero.most_health:
            floor.drink()
        elif foes:
            floor.step(min(foes, key=lambda cell: floor.monsters[cell].health))
        else:
            # The stairs cannot be taken while a monster is near them.
            guards = set() if way else {cell for cell in floor.monsters if distance(cell, floor.stairs) <= 2 * HEARING}
            way = way or way_to(floor.potions or guards or {floor.stairs}, floor)
            if not way:
                floor.go_down()
                return {"hurt": 1 - lowest, "died": 0, "state": asdict(hero)}
            floor.step(way.pop())
        lowest = min(lowest, hero.health / hero.most_health)
    return {"hurt": 1, "died": 1, "state": None}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(play(json.loads(line))), flush=True)
