import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { pick, roomFacts } from "../../src/level/index.ts";
import { EdgeWorld, edgeAt, edgesOf, nameOf, reachedByWalls } from "../support/edge-player.js";
import { presetOf } from "../support/level-cases.js";
import { lacksRealMaps, REAL } from "../support/needs.js";
import { hallwayMap, prefabMap, SIDES, screensMap } from "../support/thin-maps.js";

const LEVELS = Number(process.env.LEVELS ?? 150);
const KINDS = [prefabMap, prefabMap, hallwayMap, prefabMap, screensMap];
const KEY = { key: { opens: "final" } };

/** Calls `check` on the levels of every kind of map, and names the one that fails. */
function forEachLevel(keys, check) {
  for (let seed = 0; seed < LEVELS; seed++) {
    const map = KINDS[seed % KINDS.length](seed);
    try {
      const preset = presetOf({
        roles: KEY,
        ...(seed % 4 === 0 && { start: "any" }),
        ...(typeof keys === "function" ? keys(map) : keys),
      });
      const level = pick(map, preset, { seed });
      check(new EdgeWorld(map, level), level, preset, map);
    } catch (error) {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}

const hasOneWay = ({ doors = [] }) => doors.some(({ oneWay }) => oneWay);
const sorted = (items) => [...items].sort();

function expectWinnable(world, level) {
  const reached = world.idsIn(world.play({ secrets: true }));
  for (const { id } of level.rooms) expect(reached, `room ${id}`).toContain(id);
  expect(world.idsIn(world.play())).toContain(level.finalRoom);
  // Through any other way the lock on the entrance would be for show.
  if (world.entrance.size > 0)
    expect(world.idsIn(world.play({ secrets: true, shut: world.entrance }))).not.toContain(level.finalRoom);
}

describe("a player who walks on edges", () => {
  test("wins each level with nothing missed, and gets to the final room by its entrance alone", () => {
    let kept = 0;
    forEachLevel({}, (world, level) => {
      expect(level.faults.filter(({ kind }) => kind === "corner" || kind === "along-wall")).toEqual([]);
      if (level.missed.length > 0) return;
      kept++;
      expectWinnable(world, level);
    });
    expect(kept).toBeGreaterThan(LEVELS / 5);
  });

  test("reaches just the rooms that have a depth, and all floor but the dead cells", () => {
    forEachLevel({ roles: {} }, (world, level, _, map) => {
      if (hasOneWay(map)) return;
      const plainly = world.idsIn(world.play());
      for (const { id, depth } of level.rooms) expect(plainly.has(id), `room ${id}`).toBe(depth >= 0);
      const reached = world.play({ secrets: true });
      const marks = new Set([...(map.marks ?? []).map(nameOf), ...(map.start.x === 0 ? ["0 0 0"] : [])]);
      const isMarked = (cell) =>
        marks.has(cell) || (world.stairs.has(cell) && (map.layers || world.owners.get(cell).type));
      const dead = [...world.owners.keys()].filter((cell) => !reached.has(cell) && !isMarked(cell));
      expect(sorted(level.deadCells.map(nameOf))).toEqual(sorted(dead));
    });
  });

  test("meets a wall on each edge that the level lists, and on no other", () => {
    forEachLevel({}, (world, level) => {
      const listed = level.walls.map((wall) => edgeAt(wall, wall.side));
      expect(new Set(listed).size).toBe(listed.length);
      for (const wall of level.walls) expect(world.owners.has(nameOf(wall))).toBe(true);
      const walls = new Set(listed);
      const dead = new Set(level.deadCells.map(nameOf));
      const reached = world.play({ secrets: true });
      for (const [edge, cells] of world.edges()) {
        const { lock, type, oneWay } = world.doors.get(edge) ?? {};
        if (!world.isOpenAsGenerated(...cells) || world.sealed.has(edge)) expect(walls.has(edge), edge).toBe(true);
        else if (!lock && type !== "secret" && !oneWay && cells.every((cell) => reached.has(cell) && !dead.has(cell)))
          expect(walls.has(edge), edge).toBe(false);
      }
      const byWalls = reachedByWalls(world);
      if (level.missed.length === 0) for (const cell of reached.keys()) expect(byWalls.has(cell), cell).toBe(true);
    });
  });

  test("finds each doorway outside its room with the door on the edge, and each unused socket sealed", () => {
    let unused = 0;
    forEachLevel({}, (world, level) => {
      for (const { room, cells, facing, door, sound } of level.doorways) {
        const [east, south] = SIDES[facing];
        expect(sound).toBe(true);
        for (const { x, y, z } of cells) {
          const inside = world.owners.get(nameOf({ x: x + east, y: y + south, z }));
          // A secret door is sealed where it leads into what lies behind the final room, too.
          if (!world.doors.get(edgeAt({ x, y, z }, facing))?.type) expect(inside.id).toBe(room);
        }
        const middle = (axis, step) => (cells[0][axis] + cells.at(-1)[axis] + 1 + step) / 2;
        if (door) expect(door.centre).toEqual({ x: middle("x", east), y: middle("y", south) });
      }
      const edges = world.edges();
      for (const edge of (world.map.sockets ?? world.map.doors ?? []).flatMap((socket) => edgesOf(socket))) {
        if (world.isOpenAsGenerated(...edges.get(edge))) continue;
        unused++;
        expect(world.sealed.has(edge), edge).toBe(true);
      }
    });
    expect(unused).toBeGreaterThan(LEVELS / 2);
  });

  test("counts the same cells and steps as the facts", () => {
    forEachLevel({ roles: {} }, (world, level, preset, map) => {
      if (map.doors?.some(({ lock }) => lock)) return;
      const start = level.rooms.find(({ role }) => role === "start");
      const facts = new Map(roomFacts(map, preset).map(({ id, facts }) => [id, facts]));
      for (const room of world.map.rooms) {
        const cells = (room.parts ?? [room]).reduce((sum, { width, height }) => sum + width * height, 0);
        if (facts.has(room.id)) expect(facts.get(room.id).area).toBe(cells);
      }
      const entrance = level.doorways.find((doorway) => doorway.entrance);
      const [{ x, y, z, width, height }, shaped] = start.parts;
      if (!entrance || shaped) return;
      const middle = nameOf({ x: x + Math.floor(width / 2), y: y + Math.floor(height / 2), z });
      const steps = world.stepsFrom(middle, { isSealed: false });
      const [outside, inside] = [0, 1].map((step) =>
        Math.min(
          ...entrance.cells.map((cell) => {
            const [east, south] = SIDES[entrance.facing];
            return steps.get(nameOf({ ...cell, x: cell.x + step * east, y: cell.y + step * south }));
          }),
        ),
      );
      if (!hasOneWay(map)) expect(facts.get(level.finalRoom).walk).toBe(Math.min(outside, inside));
    });
  });

  test("finds each thing where its conditions say, and is shut out of nothing by a solid one", () => {
    const things = {
      far: { count: 3, in: ["rooms", "corridors"], where: ["steps >= 6", "steps <= 9"], apart: 3 },
      hidden: { count: 4, in: ["start", "rooms", "corridors"], where: ["seen == 0"] },
      shown: { count: 4, in: ["start", "rooms", "corridors"], where: ["seen == 1"] },
      wide: { count: 3, where: ["clearance >= 2"] },
      crate: { count: 40, in: ["start", "rooms", "corridors"], solid: true },
    };
    const placed = {};
    forEachLevel(
      (map) => (map.screens ? {} : { things }),
      (world, level, _, map) => {
        if (!level.things || map.doors?.some(({ lock }) => lock)) return;
        const cellsOf = (kind) => level.things.filter((thing) => thing.kind === kind).map(nameOf);
        const start = nameOf(level.rooms.find(({ role }) => role === "start").spot);
        const steps = world.stepsFrom(start);
        expect(new Set(level.things.map(nameOf)).size).toBe(level.things.length);
        for (const thing of level.things) {
          placed[thing.kind] = (placed[thing.kind] ?? 0) + 1;
          const { id, type } = world.owners.get(nameOf(thing));
          expect(thing.room).toBe(type ? null : id);
          expect(steps.has(nameOf(thing))).toBe(true);
        }
        for (const cell of cellsOf("far")) {
          expect([6, 7, 8, 9]).toContain(steps.get(cell));
          const near = world.stepsFrom(cell);
          for (const other of cellsOf("far"))
            if (other !== cell) expect(near.get(other) ?? 3).toBeGreaterThanOrEqual(3);
        }
        for (const cell of cellsOf("hidden")) expect(world.sees(start, cell), cell).not.toBe(true);
        for (const cell of cellsOf("shown")) expect(world.sees(start, cell), cell).not.toBe(false);
        const blocked = new Set(cellsOf("crate"));
        expect(world.stepsFrom(start, { blocked }).size).toBe(steps.size - blocked.size);
      },
    );
    for (const kind in things) expect(placed[kind], kind).toBeGreaterThan(LEVELS / 2);
  });

  test("gets to more rooms once a level is mended, within its walls", () => {
    let joined = 0;
    const mend = (map) => ({ mend: map.tiles ? ["unreachable", "deadEnds", "twins"] : true });
    forEachLevel(mend, (world, level, _, map) => {
      const reached = reachedByWalls(world);
      for (const { id, depth, spot } of level.rooms)
        if (depth >= 0 && spot && !hasOneWay(map)) expect(reached.has(nameOf(spot)), `room ${id}`).toBe(true);
      const isCutOff = ({ rooms }) => rooms.some(({ depth }) => depth < 0);
      if (isCutOff(pick(map, presetOf())) && !isCutOff(level)) joined++;
      if (!map.doors?.some(({ type, lock, oneWay }) => type || lock || oneWay) && map.rooms?.[0].z === undefined)
        expect(isCutOff(level)).toBe(false);
    });
    expect(joined).toBeGreaterThan(LEVELS / 10);
  });
});

describe.skipIf(lacksRealMaps())("public generators, with a key and a chosen start", () => {
  const levelsOf = (name, area, more) =>
    readFileSync(`${REAL}/generated/${name}.jsonl`, "utf8")
      .trim()
      .split("\n")
      .map((line) => {
        const map = { ...JSON.parse(line), ...more };
        const level = pick(map, presetOf({ start: "any", roles: KEY, goals: [`area >= ${area}`] }));
        return { level, world: new EdgeWorld(map, level) };
      });

  test.each([
    ["simpledungeons", 2, 0.95, {}],
    ["vazgriz", 12, 0.9, { thinWalls: true }],
  ])("%s gives levels that can be won, with no cell changed", (name, area, share, more) => {
    const all = levelsOf(name, area, more);
    const kept = all.filter(({ level }) => level.missed.length === 0);
    expect(kept.length / all.length).toBeGreaterThanOrEqual(share);
    for (const { level, world } of kept) {
      expect(level.edits).toEqual([]);
      expectWinnable(world, level);
    }
  });

  test("on vazgriz-3d only the maps that are cut off fail", () => {
    for (const { level, world } of levelsOf("vazgriz-3d", 12)) {
      const start = nameOf(level.rooms.find(({ role }) => role === "start").spot);
      const reached = world.idsIn(world.stepsFrom(start, { isSealed: false }));
      const isWhole = level.rooms.every(({ id }) => reached.has(id));
      expect(level.missed.length === 0).toBe(isWhole);
      if (isWhole) expectWinnable(world, level);
    }
  });
});
