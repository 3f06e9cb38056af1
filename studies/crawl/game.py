"""The rules of Crawl. The hero takes a turn, and then each monster that is awake. Walking into a monster attacks it."""

import random
from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CHANCE_TO_HIT = 0.8
HEARING = 4
# By kind: health, the most damage, and the experience for killing it.
MONSTERS = {"goblin": (6, 3, 2), "troll": (20, 8, 7), "dragon": (0, 14, 0)}


@dataclass
class Hero:
    """All that is carried from floor to floor."""

    health: int = 40
    experience: int = 0
    potions: int = 0

    @property
    def rank(self) -> int:
        return 1 + int((self.experience / 12) ** 0.5)

    @property
    def most_health(self) -> int:
        return 32 + 8 * self.rank


@dataclass
class Monster:
    health: int
    damage: int
    experience: int


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + east, cell[1] + south) for east, south in STEPS]


class Floor:
    """One floor in play, built from a map and from the level that dungeon-tuner made of it."""

    def __init__(self, hero: Hero, dungeon: dict[str, Any], level: dict[str, Any], seed: int) -> None:
        spots = {room["id"]: (room["spot"]["x"], room["spot"]["y"]) for room in level["rooms"]}
        self.hero = hero
        self.dice = random.Random(seed)
        self.tiles: list[str] = level["tiles"]
        self.at, self.stairs = spots[level["start"]], spots[level["finalRoom"]]
        self.potions: set[Cell] = set()
        self.monsters: dict[Cell, Monster] = {}
        for thing in level["things"]:
            cell = thing["x"], thing["y"]
            if thing["kind"] == "potion":
                self.potions.add(cell)
            else:
                health, damage, experience = MONSTERS[thing["kind"]]
                self.monsters[cell] = Monster(health or dungeon["dragonHealth"], damage, experience)

    def is_open(self, cell: Cell) -> bool:
        return self.tiles[cell[1]][cell[0]] != "#"

    def blow(self, most: int) -> int:
        return self.dice.randint(1, most) if self.dice.random() < CHANCE_TO_HIT else 0

    def step(self, cell: Cell) -> None:
        monster = self.monsters.get(cell)
        if monster:
            monster.health -= self.blow(6 + self.hero.rank)
            if monster.health <= 0:
                self.hero.experience += self.monsters.pop(cell).experience
        else:
            self.at = cell
            if cell in self.potions:
                self.potions.remove(cell)
                self.hero.potions += 1
        self.move_monsters()

    def drink(self) -> None:
        self.hero.potions -= 1
        self.hero.health = min(self.hero.most_health, self.hero.health + self.hero.most_health // 3)
        self.move_monsters()

    def move_monsters(self) -> None:
        x, y = self.at
        for cell in [cell for cell in self.monsters if abs(cell[0] - x) + abs(cell[1] - y) <= HEARING]:
            if distance(cell, self.at) == 1:
                self.hero.health -= self.blow(self.monsters[cell].damage)
                continue
            for nearer in beside(cell):
                if distance(nearer, self.at) < distance(cell, self.at) and self.is_open(nearer) and nearer not in self.monsters:
                    self.monsters[nearer] = self.monsters.pop(cell)
                    break

    def go_down(self) -> None:
        """A rest on the stairs heals most wounds."""
        self.hero.health += (self.hero.most_health - self.hero.health) * 4 // 5
