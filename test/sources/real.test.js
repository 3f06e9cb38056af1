import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { matchesRooms, watabouAsTiles } from "../support/carved.js";
import { around, cellsIn, doorwayCells, key } from "../support/cells.js";
import { presetOf } from "../support/level-cases.js";
import { lacksRealMaps, REAL } from "../support/needs.js";
import { presetWith } from "../support/roles.js";
import { parseLines, workshop } from "../support/workshop.js";

const mapsIn = (folder) =>
  readdirSync(join(REAL, folder))
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(readFileSync(join(REAL, folder, file))));

describe.skipIf(lacksRealMaps())("public maps", () => {
  test("on Watabou's, no final room lies behind a secret door, and no exit is lost", () => {
    const maps = mapsIn("watabou");
    let endings = 0;
    for (const map of maps) {
      const floor = new Set(map.rects.flatMap(({ x, y, w, h }) => cellsIn({ x, y, width: w, height: h })));
      const doors = (...types) => map.doors.filter(({ type }) => types.includes(type)).map(({ x, y }) => key(x, y));
      const reached = (walls) => {
        const cells = new Set([key(map.rects[0].x, map.rects[0].y)]);
        for (const cell of cells)
          for (const next of around(cell)) if (floor.has(next) && !walls.includes(next)) cells.add(next);
        return cells;
      };
      for (const preset of [presets.classic, presets.farthest]) {
        const { finalRoom, doorways } = pick(map, preset);
        const walls = doorways.filter(({ state }) => state === "sealed").flatMap(doorwayCells);
        expect(reached([...walls, ...doors(6)])).toContain(key(map.rects[finalRoom].x, map.rects[finalRoom].y));
        const left = reached(walls);
        expect(doors(3, 8).filter((exit) => !left.has(exit))).toEqual([]);
      }
      endings += map.rects[pick(map).finalRoom].ending === true;
    }
    expect([maps.length, endings]).toEqual([99, 35]);
  });

  test("on Zelda's, the boss guards just one room in 27", async () => {
    let [guarding, picked] = [0, 0];
    const files = readdirSync(join(REAL, "zelda"))
      .filter((file) => file.endsWith(".dot"))
      .map((file) => join(REAL, "zelda", file));
    const shop = workshop({ "s.json": { source: { files }, goals: ["guards == 1"] } });
    for (const [at, map] of parseLines(await shop.text("generate", "s.json")).entries()) {
      const labelled = [...readFileSync(files[at], "utf8").matchAll(/^\s*(\d+) \[label="([^"]*)"/gm)];
      const bosses = labelled.filter(([, , label]) => label.split(/[,\s]+/).includes("b")).map(([, id]) => id);
      guarding += roomFacts(map).some(({ id, facts }) => bosses.includes(String(id)) && facts.guards === 1);
      picked += bosses.includes(String(pick(map, presetWith(["guards == 1"])).finalRoom));
    }
    expect([files.length, guarding, picked]).toEqual([30, 27, 22]);
  });

  test("Zelda's can all be won with small keys that are spent, and seven can be lost", () => {
    const toGoal = presetWith([], {}, ["values.goal == 1", "guards >= 0"]);
    const files = readdirSync(join(REAL, "zelda")).filter((file) => file.endsWith(".dot"));
    const losable = files.filter((file) => {
      const text = readFileSync(join(REAL, "zelda", file), "utf8");
      const listed = (pattern) =>
        [...text.matchAll(pattern)].map(({ groups }) => ({
          ...groups,
          has: (token) => groups.label.split(/[,\s]+/).includes(token),
        }));
      const nodes = listed(/^\s*(?<id>\d+) \[label="(?<label>[^"]*)"/gm);
      const edges = listed(/(?<from>\d+) -> (?<to>\d+) \[label="(?<label>[^"]*)"/g).filter(({ has }) => !has("s"));
      const map = {
        spent: ["small"],
        start: nodes.find(({ has }) => has("s")).id,
        rooms: nodes.map(({ id, has }) => ({ id, keys: has("k") ? ["small"] : [], values: { goal: has("t") } })),
        corridors: edges.map(({ from, to, has }) => ({ from, to, lock: has("k") && "small" })),
      };
      const { finalRoom, missed } = pick(map, toGoal);
      expect(nodes.find(({ id }) => id === finalRoom).has("t")).toBe(true);
      expect(missed.filter((word) => word !== "unsolvable")).toEqual([]);
      return missed.length > 0;
    });
    expect(files).toHaveLength(30);
    expect(losable.map((file) => file.slice(0, -4)).sort()).toEqual(
      "LoZ_4 LoZ_5 LoZ_6 LoZ_7 LoZ_9 LttP_12 LttP_6".split(" "),
    );
  });

  const generated = (name) => parseLines(readFileSync(join(REAL, "generated", `${name}.jsonl`), "utf8"));

  test("Watabou's rooms are found in its tiles", () => {
    const maps = watabouAsTiles(join(REAL, "watabou"));
    expect(maps.filter(({ rooms, tiles }) => !matchesRooms(rooms, pick({ tiles, start: 0 }).rooms))).toEqual([]);
  });

  test("Brogue's maps get the doors that they have, an entrance, and no others", () => {
    for (const map of generated("brogue")) {
      const { doorways } = pick({ ...map, legend: { S: "secret", L: "door", "~": "solid", ":": "solid" } });
      const doors = doorways.filter(({ state, entrance }) => state === "door" && !entrance);
      expect(doors.filter(({ x, y }) => !"+LS".includes(map.tiles[y][x]))).toEqual([]);
    }
  });

  const KEYED = presetOf({
    start: { prefer: { luck: 1 } },
    goals: ["walkShare >= 0.7", "area >= 28"],
    roles: { key: { goals: ["detour.final >= 2"], opens: "final" } },
  });
  const withRoles = (level) => level.rooms.filter(({ role }) => role);

  test("on Brogue's, nobody stands in water or on stairs, and only plain floor is walled", () => {
    for (const map of generated("brogue")) {
      const level = pick(map, KEYED);
      if (level.missed.length > 0) continue;
      expect(withRoles(level).map(({ spot }) => map.tiles[spot.y][spot.x])).toEqual([".", ".", "."]);
      for (const stairs of "<>") expect(level.tiles.join("").indexOf(stairs)).toBe(map.tiles.join("").indexOf(stairs));
    }
  });

  test("on ragged rooms no role lies in a nook", () => {
    const levels = generated("corridor-first").map((map) => pick(map, KEYED));
    expect(levels.flatMap(({ missed }) => missed)).toEqual([]);
    expect(levels.flatMap(withRoles).filter(({ parts }) => parts.flatMap(cellsIn).length <= 9)).toEqual([]);
  });

  test("mended, next to every doorway of vazgriz can hold a door", () => {
    const doorways = generated("vazgriz").flatMap((map) => pick(map, { ...presets.classic, mend: true }).doorways);
    expect(doorways.filter(({ sound }) => !sound).length).toBeLessThan(doorways.length / 100);
  });

  test("on donjon's, every listed door that is not secret is a doorway", () => {
    let doors = 0;
    for (const map of mapsIn("donjon")) {
      const { doorways } = pick(map);
      const bleed = map.settings.bleed ?? 0;
      for (const room of map.rooms.filter(Boolean)) {
        const cells = doorways.filter((doorway) => String(doorway.room) === String(room.id)).flatMap(doorwayCells);
        const listed = Object.values(room.doors ?? {})
          .flat()
          .filter(({ type }) => type !== "secret");
        expect(cells).toEqual(expect.arrayContaining(listed.map(({ col, row }) => key(col + bleed, row + bleed))));
        doors += listed.length;
      }
    }
    expect(doors).toBeGreaterThan(200);
  });
});
