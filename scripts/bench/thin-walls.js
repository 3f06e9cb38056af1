// What thin walls and storeys add to a level's time, against thick walls on as many cells.

import { toFile } from "../../dist/src/dungeon/write.js";
import { readPreset } from "../../dist/src/level/index.js";
import { builtInGenerator } from "../../dist/src/sources/generators/index.js";
import { untunedPreset } from "../../dist/src/study/pickers.js";
import { ENGINE_NAMES } from "./levels.js";
import { DEFAULT_STUDY, row } from "./measure.js";
import { asBareTiles, timesIn } from "./things.js";

const generate = builtInGenerator("branching", {});
const PRESET = readPreset({ ...untunedPreset(DEFAULT_STUDY), roles: { key: { opens: "final" } } });
const SIDE = 6;

/** Square rooms in rows, each with a door to the west or the north. With thick walls that door is a cell between the two. */
export function prefabs(seed, count, isThin) {
  const [columns, pitch] = [Math.ceil(Math.sqrt(count)), isThin ? SIDE : SIDE + 1];
  const rooms = Array.from({ length: count }, (_, id) => {
    return { id, x: pitch * (id % columns), y: pitch * Math.floor(id / columns), width: SIDE, height: SIDE };
  });
  const doors = rooms.slice(1).map(({ id, x, y }) => {
    const isWest = y === 0 || (x > 0 && Math.sin(id * id + seed) > 0);
    if (isThin) return isWest ? { x, y: y + 2, side: "west" } : { x: x + 2, y, side: "north" };
    return isWest ? { x: x - 1, y: y + 2, type: "door" } : { x: x + 2, y: y - 1, type: "door" };
  });
  return { start: 0, rooms, doors };
}

/** Three maps, each linked to the next from its last room. `place` gives the way by which each is moved. */
export function threeJoined(seed, count, place) {
  const maps = [0, 1, 2].map((at) => prefabs(seed + at, count / 3, place(at).isThin));
  const moved = (key) =>
    maps.flatMap((map, at) =>
      map[key].map((entry) => {
        const { x, z } = place(at);
        return { ...entry, ...(key === "rooms" && { id: `${at}.${entry.id}` }), x: entry.x + x, z };
      }),
    );
  const rooms = moved("rooms");
  const cellOf = ({ x, y, z }) => ({ x: x + 1, y: y + 1, z });
  const corridors = [1, 2].map((at) => ({
    from: cellOf(rooms[(at * count) / 3 - 1]),
    to: cellOf(rooms[(at * count) / 3]),
  }));
  return { start: "0.0", rooms, doors: moved("doors"), corridors };
}

/** Rooms in one row or, if they `slant`, in steps from corner to corner of a box that is mostly empty. */
function chain(count, slants) {
  const rooms = Array.from({ length: count }, (_, id) => {
    const down = slants ? id >> 1 : 0;
    return { id, x: SIDE * (id - down), y: SIDE * down, width: SIDE, height: SIDE };
  });
  const doors = rooms.slice(1).map(({ id, x, y }) => ({ x, y, side: slants && id % 2 === 0 ? "north" : "west" }));
  return { start: 0, rooms, doors };
}

const withTiles = (map) => {
  const [west, north] = ["x", "y"].map((axis) => map.rooms[map.start][axis] + 1 - asBareTiles(map).start[axis]);
  return { start: map.start, rooms: map.rooms, tiles: asBareTiles(map).tiles, origin: { x: west, y: north } };
};

/** Each gives a map of so many rooms, with thin walls or thick. */
const FORMS = {
  "rooms and corridors": (seed, rooms, thinWalls) => ({ ...toFile(generate(seed, rooms)), thinWalls }),
  "rooms on tiles": (seed, rooms, thinWalls) => ({ ...withTiles(toFile(generate(seed, rooms))), thinWalls }),
  prefabs,
  "prefabs on three storeys": (seed, rooms, isThin) =>
    threeJoined(seed, rooms, (at) =>
      isThin ? { isThin, x: 0, z: at } : { x: at * (SIDE + 1) * Math.ceil(Math.sqrt(rooms / 3) + 1) },
    ),
};

const mapsOf = (count, make) => Array.from({ length: count }, (_, seed) => make(seed));

export async function* thinWalls(skip) {
  for (const [name, form] of Object.entries(FORMS)) {
    for (const [count, rooms, engines] of [
      [20, 45, ENGINE_NAMES],
      [5, 450, []],
    ]) {
      const both = [false, true].map((isThin) => [PRESET, mapsOf(count, (seed) => form(seed, rooms, isThin))]);
      for (const engine of ["TypeScript", ...engines]) {
        const [peer, ours] = await timesIn(engine, both, false);
        if (Number.isNaN(ours)) skip(`${engine}: it could not be run`);
        else
          yield row(`${engine}, ${name}, ${rooms} rooms: thin walls against thick`, "ms", {
            ours,
            peer,
            ratio: ours / peer,
            atMost: 3,
          });
      }
    }
  }
  const spread = (apart) => [
    PRESET,
    mapsOf(20, (seed) => threeJoined(seed, 45, (at) => ({ isThin: true, x: at * apart, z: at * apart }))),
  ];
  const [peer, ours] = await timesIn("TypeScript", [spread(1), spread(100_000)], false);
  yield row("TypeScript, three storeys 100,000 cells apart against close", "ms", {
    ours,
    peer,
    ratio: ours / peer,
    atMost: 1.2,
  });
  for (const rooms of [45, 450]) {
    const [straight, slanting] = await timesIn(
      "TypeScript",
      [false, true].map((slants) => [PRESET, [chain(rooms, slants)]]),
      false,
    );
    const figures = { ours: slanting, peer: straight, ratio: slanting / straight, atMost: 1.2 };
    yield row(`TypeScript, ${rooms} prefabs in a slanting chain against a straight one`, "ms", figures);
  }
}
