"""A player who fetches the key, fights the goblins on the way, drinks potions when hurt, and fights the boss.

dungeon-tuner sends a line of { seed, map, level } for each level, and this answers with a line of numbers.
"""
import json
import random
import sys
from collections import defaultdict, deque
from typing import Any

HEALTH = 100.0
BOSS_HEALTH = 70.0
POTION = 30.0
GOBLIN_DAMAGE = 12.0
# A fight is close if the winner has less than this share of their health left.
CLOSE = 0.25
RUNS = 5


def ways_of(dungeon: dict[str, Any], level: dict[str, Any]) -> dict[Any, list[Any]]:
    """For each room, the rooms that a step leads to in the finished level."""
    pairs = {(door["room"], other) for door in level["doorways"] if door["state"] != "sealed" for other in door["leadsTo"]}
    steps = [(one, other) for one, other in sorted(pairs, key=str) if (other, one) in pairs]
    if not level["doorways"]:
        sealed = {frozenset((link["from"], link["to"])) for link in level["links"] if link["state"] == "sealed"}
        links = [(link["from"], link["to"]) for link in dungeon.get("corridors", [])]
        steps = [step for link in links if frozenset(link) not in sealed for step in (link, link[::-1])]
    ways: dict[Any, list[Any]] = {room["id"]: [] for room in level["rooms"]}
    for one, other in steps:
        ways[one].append(other)
    return ways


def walk(ways: dict[Any, list[Any]], start: Any, goal: Any, avoid: Any) -> list[Any]:
    """The rooms after the start on a shortest way, which does not pass the boss."""
    came_from = {start: start}
    queue = deque([start])
    while queue and goal not in came_from:
        room = queue.popleft()
        for other in ways[room] if room != avoid else []:
            if other not in came_from:
                came_from[other] = room
                queue.append(other)
    path = []
    while goal != start and goal in came_from:
        path.append(goal)
        goal = came_from[goal]
    return path[::-1]


def health_after(path: list[Any], ways: dict[Any, list[Any]], request: dict[str, Any], run: int) -> float:
    """What is left of the player at the boss's door. A hurt player steps into a side room for a potion."""
    level = request["level"]
    goblins: dict[Any, list[float]] = defaultdict(list)
    potions: dict[Any, int] = defaultdict(int)
    # One more goblin comes last in the list, so the others hit just as hard as before.
    dice = random.Random(f"{request['seed']} {run}")
    for thing in level.get("things", []):
        if thing["kind"] == "goblin":
            goblins[thing["room"]].append(dice.uniform(0, GOBLIN_DAMAGE))
        elif thing["kind"] == "potion":
            potions[thing["room"]] += 1

    health, carried = HEALTH, 0
    for next_on_path in path:
        for room in [next_on_path, *ways[next_on_path]]:
            is_worth_a_look = potions[room] > 0 and health < HEALTH - POTION and room != level["finalRoom"]
            if room != next_on_path and not is_worth_a_look:
                continue
            health -= sum(goblins.pop(room, []))
            if health <= 0:
                return 0.0
            carried += potions.pop(room, 0)
            while carried > 0 and health <= HEALTH - POTION:
                health, carried = health + POTION, carried - 1
    return health


def play(request: dict[str, Any]) -> dict[str, float]:
    level = request["level"]
    boss = level["finalRoom"]
    ways = ways_of(request["map"], level)
    stops = [level["start"], *level["roles"].get("key", []), boss]
    path = [room for start, goal in zip(stops, stops[1:]) for room in walk(ways, start, goal, boss)]
    arena = next(room for room in level["rooms"] if room["id"] == boss)
    area = sum(part["width"] * part["height"] for part in arena.get("parts", [])) or 50
    dodge = min(0.6, area / 150)

    won = close = left = 0.0
    for run in range(RUNS):
        health = health_after(path[:-1], ways, request, run)
        dice = random.Random(f"{request['seed']} {run} boss")
        boss_health = BOSS_HEALTH
        while health > 0 and boss_health > 0:
            boss_health -= dice.uniform(4, 12)
            blow, miss = dice.uniform(4, 12), dice.random()
            health -= blow if boss_health > 0 and miss > dodge else 0
        won += health > 0
        close += max(health / HEALTH, boss_health / BOSS_HEALTH) < CLOSE
        left += max(0.0, health)
    return {"won": won / RUNS, "closeFight": close / RUNS, "healthLeft": round(left / RUNS, 1), "steps": len(path)}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(play(json.loads(line))), flush=True)
