"""The player of studies/bot.py on levels without things: every room wears it down, and every shop heals it."""
import json
import random
import runpy
import sys
from pathlib import Path
from typing import Any

BOT = runpy.run_path(str(Path(__file__).parents[2] / "studies" / "bot.py"))


def health_after(path: list[Any], ways: dict[Any, list[Any]], request: dict[str, Any], run: int) -> float:
    shops = {room["id"] for room in request["map"]["rooms"] if room.get("type") == "shop"}
    health: float = BOT["HEALTH"]
    seen: set[Any] = set()
    for room in path:
        # The dice go by the seed and the room, so that every level of one map meets the same luck there.
        health -= random.Random(f"{request['seed']} {run} {room}").uniform(0, 2 if room in seen else 7)
        if health > 0 and shops & {room, *ways[room]} - seen:
            health = min(BOT["HEALTH"], health + BOT["POTION"])
        seen |= {room} | shops & set(ways[room])
    return health


BOT["play"].__globals__["health_after"] = health_after
for line in sys.stdin:
    print(json.dumps(BOT["play"](json.loads(line))), flush=True)
