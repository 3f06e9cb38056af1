import fc from "fast-check";
import { expect, test } from "vitest";
import { factOf } from "../../src/core/facts/facts.ts";
import { choose } from "../../src/core/final-room/choose.ts";
import { buildLevel } from "../../src/core/level/level.ts";
import { rulesOf } from "../../src/core/preset/parsed-preset.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { styleOf } from "../../src/level/pick.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { Cells, cellsIn, doorwayCells, inAnyOrder } from "../support/cells.js";
import { forAll, mapWithFloor } from "../support/layouts.js";

test("doorways, depths, candidates and leaves are those of the bare cells", () => {
  forAll(mapWithFloor, 200, (map) => {
    const cells = new Cells(map);
    const doorways = cells.doorways();
    const level = pick(map);
    expect(inAnyOrder(level.doorways)).toEqual(inAnyOrder(doorways));
    const neighbours = new Map(map.rooms.map((room) => [room.id, cells.neighbours(room)]));
    const depths = (without) => {
      const found = new Map([[map.start, 0]]);
      for (const [id, depth] of found) {
        for (const next of neighbours.get(id)) if (!found.has(next) && next !== without) found.set(next, depth + 1);
      }
      return found;
    };
    const all = depths();
    const rooms = roomFacts(map);
    expect(new Map(rooms.map(({ id, facts }) => [id, facts.depth]))).toEqual(all);
    for (const { id, candidate, facts } of rooms) {
      expect(candidate).toBe(id !== map.start && depths(id).size === all.size - 1);
      if (neighbours.get(id).length <= 1) expect(facts.leaf).toBe(1);
      else if (doorways.filter(({ room }) => room === id).length > 1) expect(facts.leaf).toBe(0);
    }
    const { finalRoom, entranceFrom } = level;
    if (finalRoom !== null)
      expect(entranceFrom).toBe(neighbours.get(finalRoom).find((id) => all.get(id) === all.get(finalRoom) - 1));
  });
});

test("sealing loses no room, and the entrance alone leads into a closable final room", () => {
  const seen = { sealed: 0, closable: 0, unclosable: 0 };
  forAll(mapWithFloor, 600, (map) => {
    const cells = new Cells(map);
    const reachable = cells.reachable();
    const rooms = roomFacts(map);
    for (const preset of [presets.classic, presets.farthest]) {
      const { finalRoom, doorways } = pick(map, preset);
      const walls = doorways.filter(({ state }) => state === "sealed").flatMap(doorwayCells);
      expect(cells.reachable(walls)).toEqual(reachable);
      const doors = doorways.filter(({ state }) => state === "door").flatMap(doorwayCells);
      expect(new Set([...doors, ...new Set(walls)]).size).toBe(doors.length + new Set(walls).size);
      expect(doorways.filter(({ sound, state }) => !sound && state !== "open")).toEqual([]);
      if (walls.length > 0) seen.sealed++;
      if (finalRoom === null) continue;
      const { closable } = rooms.find(({ id }) => id === finalRoom).facts;
      seen[closable ? "closable" : "unclosable"]++;
      if (!closable) continue;
      const entrances = doorways.filter(({ entrance }) => entrance);
      expect(entrances).toMatchObject([{ room: finalRoom, state: "door" }]);
      const shut = cells.reachable([...walls, ...doorwayCells(entrances[0])]);
      expect(shut).toEqual(reachable.filter((id) => id !== finalRoom));
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
});

test("walk is the fewest steps on the cells to the entrance", () => {
  forAll(mapWithFloor, 300, (map) => {
    const cells = new Cells(map);
    const steps = cells.steps([cells.centre]);
    const rooms = roomFacts(map);
    for (const preset of Object.values(presets)) {
      const { finalRoom, doorways } = pick(map, preset);
      if (finalRoom === null) continue;
      const entrance = doorways.find((doorway) => doorway.entrance);
      const targets = entrance ? doorwayCells(entrance) : cellsIn(map.rooms.find(({ id }) => id === finalRoom));
      expect(rooms.find(({ id }) => id === finalRoom).facts.walk).toBe(
        Math.min(...targets.map((cell) => steps.get(cell))),
      );
    }
  });
});

test("moving a map, or reordering its corridors, keeps the level", () => {
  const shift = (rect, by) => ({ ...rect, x: rect.x + by, y: rect.y - 3 * by });
  forAll(mapWithFloor, 300, (map) => {
    const corridors = map.corridors.map(({ from, to, segments }) => ({
      from: to,
      to: from,
      segments: segments.map((s) => shift(s, 1001)).reverse(),
    }));
    const moved = { ...map, rooms: map.rooms.map((room) => shift(room, 1001)), corridors: corridors.reverse() };
    const [before, after] = [pick(map), pick(moved)];
    const essence = (doorways, by) =>
      doorways.map((doorway) => ({
        ...shift(doorway, by),
        cells: doorway.cells.map((cell) => shift(cell, by)),
        door: doorway.door?.swing,
      }));
    expect(after.finalRoom).toBe(before.finalRoom);
    expect(essence(after.doorways, 0)).toEqual(essence(before.doorways, 1001));
    expect(roomFacts(moved)).toEqual(roomFacts(map));
  });
});

test("a survey's facts and doors do not change once other maps have been surveyed", () => {
  const survey = (map) => surveyOf(readDungeon(map), []);
  const read = (surveyed) => [
    factOf(surveyed, "walk"),
    buildLevel(choose(surveyed, rulesOf(presets.farthest)), styleOf({})),
  ];
  forAll(fc.array(mapWithFloor, { minLength: 3, maxLength: 3 }), 60, (maps) => {
    expect(maps.map(survey).map(read)).toEqual(maps.map((map) => read(survey(map))));
  });
});
