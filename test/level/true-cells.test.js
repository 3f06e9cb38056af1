import fc from "fast-check";
import { expect, test } from "vitest";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { doorwayCells, inAnyOrder } from "../support/cells.js";
import { forAll, rough } from "../support/layouts.js";
import { Tiles } from "../support/tiles.js";

const roughMap = fc.nat().map(rough);

test("with pillars, ragged edges, secret doors and locks, rooms and doorways are those of the cells", () => {
  forAll(roughMap, 120, (map) => {
    const tiles = new Tiles(map);
    const rooms = roomFacts(map);
    const plainly = tiles.explore();
    const secretly = tiles.explore({ secrets: true });
    expect(rooms.map(({ id }) => id)).toEqual(plainly.rooms);
    for (const { id, facts } of rooms) {
      expect([facts.area, facts.narrowSide]).toEqual([tiles.cellsOf.get(id).length, tiles.narrowSide(id)]);
      expect(facts.unreachable).toBe(map.rooms.length - secretly.rooms.length);
    }
    const { doorways, finalRoom } = pick(map);
    expect(inAnyOrder(doorways.filter(({ secret }) => !secret))).toEqual(inAnyOrder(tiles.doorways()));
    if (finalRoom === null) return;
    const entrance = doorways.find((doorway) => doorway.entrance);
    const { steps } = plainly;
    const targets = entrance ? doorwayCells(entrance) : tiles.cellsOf.get(finalRoom);
    expect(rooms.find(({ id }) => id === finalRoom).facts.walk).toBe(
      Math.min(...targets.map((cell) => steps.get(cell))),
    );
  });
});

test("sealing loses no room and no exit, and not even a secret door leads into a closable final room", () => {
  const seen = { sealed: 0, closable: 0, exits: 0, hidden: 0, keys: 0 };
  forAll(roughMap, 250, (map) => {
    const tiles = new Tiles(map);
    const essence = (explored) => ({ rooms: explored.rooms, exits: explored.exits });
    const [plainly, secretly] = [false, true].map((secrets) => essence(tiles.explore({ secrets })));
    const rooms = roomFacts(map);
    for (const preset of [presets.classic, presets.farthest]) {
      const { finalRoom, doorways } = pick(map, preset);
      const walls = doorways.filter(({ state }) => state === "sealed").flatMap(doorwayCells);
      expect(essence(tiles.explore({ walls }))).toEqual(plainly);
      expect(essence(tiles.explore({ walls, secrets: true }))).toEqual(secretly);
      seen.sealed += walls.length > 0;
      seen.exits += plainly.exits.length > 0;
      seen.hidden += secretly.rooms.length > plainly.rooms.length;
      seen.keys += doorways.some(({ lock }) => lock);
      if (!rooms.find(({ id }) => id === finalRoom)?.facts.closable) continue;
      seen.closable++;
      const entrance = doorways.find((doorway) => doorway.entrance);
      expect(tiles.explore({ walls: [...walls, ...doorwayCells(entrance)], secrets: true }).rooms).not.toContain(
        finalRoom,
      );
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(15);
});
