import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { factOf } from "../../src/core/facts/facts.ts";
import { shortestJourneys } from "../../src/core/facts/journey.ts";
import { choose } from "../../src/core/final-room/choose.ts";
import { factAsFinal } from "../../src/core/final-room/search.ts";
import { rulesOf } from "../../src/core/preset/parsed-preset.ts";
import { fillRoles } from "../../src/core/roles/fill-roles.ts";
import { sealingOf } from "../../src/core/roles/placement.ts";
import { journeysAsFinal } from "../../src/core/roles/role-journeys.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { makeLevel, pick, readPreset, roomFacts } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import rot from "../../studies/rot.mjs";
import screens from "../../studies/screens.mjs";
import { doorwayCells } from "../support/cells.js";
import { asTiles, builtInMap, forAll, generated, graph, messy, rough, sketch } from "../support/layouts.js";
import { caseMap, presetOf } from "../support/level-cases.js";
import { presetWith, TREASURE, VAULTS } from "../support/roles.js";
import { hallwayMap, prefabMap } from "../support/thin-maps.js";
import { Tiles } from "../support/tiles.js";

const LAIR = JSON.parse(readFileSync(new URL("../fixtures/cases/treasure-behind-boss.json", import.meta.url)));

test("a room that guards another is final only where the preset names guards, and its way on stays a door", () => {
  const map = sketch("SS..AA..BB..TT");
  expect(roomFacts(map).map(({ facts }) => facts.guards)).toEqual([3, 2, 1, 0]);
  expect(pick(map, presetWith(["depth == 2"])).finalRoom).toBe("T");
  const level = pick(map, presetWith(["guards == 1"]));
  expect(level).toMatchObject({ finalRoom: "B", mainPath: ["S", "A", "B"], roles: {}, missed: [] });
  expect(level.doorways.filter(({ state }) => state === "sealed")).toEqual([]);
  expect(pick(LAIR, presetWith(["guards == 1", "depth >= 3"])).finalRoom).toBe("lair");
});

test("roles are filled in order, by their goals and likings, and a key locks the way in", () => {
  const map = sketch("LL..KK..SS..AA..BB..TT");
  const roles = {
    treasure: { goals: ["behind.final == 1"] },
    Key: { goals: ["detour.final >= 2"], opens: "FINAL" },
    shop: { count: 2 },
  };
  const level = pick(map, presetWith(["guards == 1", "depth == 2"], roles));
  expect(level).toMatchObject({ finalRoom: "B", roles: { treasure: ["T"], Key: ["L"], shop: ["K", "A"] }, missed: [] });
  expect(level.doorways.filter(({ lock }) => lock)).toMatchObject([{ room: "B", entrance: true, lock: "Key" }]);
  const more = { ...roles, inn: {}, well: { goals: ["distance.inn >= 1"] } };
  expect(pick(map, presetWith(["guards == 1", "depth == 2"], more)).missed).toEqual(["role inn", "role well"]);
});

test("a key never lies behind its own lock, and a room that cannot be shut is a miss", () => {
  const key = { key: { opens: "final" } };
  expect(pick(sketch("SS..BB..TT"), presetWith([], key, ["guards == 1", "goals"]))).toMatchObject({
    finalRoom: "B",
    missed: ["role key"],
  });
  const open = pick(sketch("KK..SSBB"), presetWith(["closable == 0", "depth == 1"], key));
  expect([open.missed.length, open.doorways.some(({ lock, room }) => lock && room === "B")]).toEqual([1, false]);
});

test.each([
  [{ shop: { goals: ["distance.shop >= 2"] } }, /"shop" names itself/],
  [{ key: { opens: "vault" }, vault: {} }, /"vault", which is filled later/],
  [{ key: { prefer: { "distance.boss": 1 } } }, /unknown role "boss"/],
  [{ a: { apart: 0 } }, /"apart" is the least hops/],
  [{ final: {} }, /cannot name a role/],
  [{ a: { count: 0 } }, /from 1 to 100/],
  [{ a: { goals: ["marked == 1"] } }, /cannot know/],
  [Object.fromEntries(Array.from({ length: 17 }, (_, at) => [`r${at}`, {}])), /limit of 16/],
])("bad roles %# are refused", (roles, message) => {
  expect(() => presetWith([], roles)).toThrow(message);
});

test("a map past the limit for roles is refused", () => {
  const map = { start: 0, rooms: Array.from({ length: 2001 }, (_, id) => ({ id })) };
  expect(() => pick(map, VAULTS)).toThrow("the limit with roles is 2,000");
});

const someMap = fc.oneof(
  builtInMap.map(asTiles),
  fc.nat().map((seed) => rot({ seed: seed + 1, rooms: 12, settings: { algorithm: seed % 2 ? "uniform" : "digger" } })),
  { arbitrary: fc.nat().map(rough), weight: 3 },
);

test("on the cells, every key can be fetched, every lock holds without it, and no room is lost", () => {
  const seen = { levels: 0, mapLocks: 0, twoLocks: 0 };
  forAll(someMap, 120, (map) => {
    const tiles = new Tiles(map);
    const [before, secretly] = [false, true].map((secrets) => tiles.explore({ secrets }).rooms);
    for (const preset of [VAULTS, presetWith(["guards >= 1"], { key: { opens: "final" } })]) {
      const { finalRoom, roles, missed, doorways } = pick(map, preset);
      if (missed.length > 0) continue;
      const keys = Object.keys(roles).filter((name) => preset.roles[name].opens);
      const sealed = {
        walls: doorways.filter(({ state }) => state === "sealed").flatMap(doorwayCells),
        locks: new Map(
          doorways.flatMap((doorway) =>
            doorway.lock ? doorwayCells(doorway).map((cell) => [cell, doorway.lock]) : [],
          ),
        ),
        holders: new Map(keys.flatMap((name) => roles[name].map((room) => [room, [name]]))),
      };
      expect(tiles.explore(sealed).rooms).toEqual(before);
      expect(tiles.explore({ ...sealed, secrets: true }).rooms).toEqual(secretly);
      for (const key of keys) {
        const locked = { ...roles, final: [finalRoom] }[preset.roles[key].opens];
        expect(tiles.explore({ ...sealed, without: key }).rooms).toEqual(expect.arrayContaining(roles[key]));
        expect(
          tiles.explore({ ...sealed, without: key, secrets: true }).rooms.filter((id) => locked.includes(id)),
        ).toEqual([]);
      }
      seen.levels++;
      seen.mapLocks += tiles.keys.size > 0 && map.doors.some(({ lock }) => lock);
      seen.twoLocks += keys.length > 1;
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
});

test("on a grid of screens, the links to lock and to drop are listed", () => {
  const rooms = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
    [-1, 0],
  ].map(([x, y], id) => ({ id, x, y, width: 1, height: 1 }));
  expect(pick({ start: 0, rooms }, presetWith(["depth == 2"], { key: { opens: "final" } })).links).toEqual([
    { from: 2, to: 3, state: "sealed" },
    { from: 1, to: 3, state: "door", lock: "key", needs: ["key"] },
  ]);
  expect(makeLevel((attempt) => screens({ seed: 99_991 * (attempt + 1), rooms: 14 }), VAULTS).level.missed).toEqual([]);
});

test("makeLevel delivers a boss, its treasure and its key", () => {
  const preset = readPreset(JSON.parse(JSON.stringify(TREASURE)));
  for (let level = 0; level < 300; level++) {
    const made = makeLevel((attempt) => generated("branching", 100 * level + attempt, 10 + (level % 51)), preset);
    expect(made.level).toMatchObject({
      missed: [],
      roles: { treasure: [expect.anything()], key: [expect.anything()] },
    });
  }
});

test("a room's journey as the final one does not depend on what was asked before, and leaves the survey's fact alone", () => {
  const survey = surveyOf(readDungeon(caseMap("star.json")), []);
  const plain = [...factOf(survey, "journey")];
  const rules = rulesOf(presetWith(["journey >= 1"], { key: { opens: "final" } }));
  const { search } = choose(survey, rules);
  const rooms = survey.routes.order;
  const oneByOne = rooms
    .toReversed()
    .map((room) => factAsFinal(search, "journey", [room])[room])
    .reverse();
  const together = journeysAsFinal(survey, rules.roles, rooms, new Map());
  expect(oneByOne).toEqual(rooms.map((room) => together[room]));
  expect(oneByOne).not.toEqual(rooms.map((room) => plain[room]));
  expect([...factOf(survey, "journey")]).toEqual(plain);
});

test("with one key, a journey is as long as the search over all sets of keys finds it", () => {
  const { roles } = rulesOf(presetWith(["journey >= 1", "guards <= 2"], { Key: { count: "1..2", opens: "final" } }));
  let locked = 0;
  for (let seed = 0; seed < 60; seed++) {
    for (const make of [messy, graph, rough, prefabMap, hallwayMap]) {
      const map = make(seed);
      if (seed % 4 === 0) map.rooms.findLast(({ type }) => !map.passages?.includes(type)).keys = ["KEY"];
      const survey = surveyOf(readDungeon(map), []);
      const finals = survey.routes.order.slice(1);
      const journeys = journeysAsFinal(survey, roles, finals, new Map());
      for (const final of finals) {
        const placement = fillRoles(survey, roles, final);
        if (placement.locks.length === 0) continue;
        locked++;
        const searched = shortestJourneys(survey, sealingOf(survey, placement).player, final);
        expect(journeys[final], `${make.name} ${seed}`).toBe(searched[final]);
      }
    }
  }
  expect(locked).toBeGreaterThan(500);
});

test("a goal on journey picks as it would if every room's were measured", () => {
  const roles = { key: { goals: ["leaf == 1", "detour.final >= 2"], opens: "final" } };
  for (let seed = 0; seed < 60; seed++) {
    const goals = [`journey ${seed % 2 ? ">=" : "<="} ${8 + (seed % 9)}`, "area >= 42"];
    const buckets = [{ name: "all", minRooms: 0, rule: ["goals"], weights: { depthShare: 0.6, areaShare: 0.4 } }];
    const map = generated("branching", seed, 25);
    const [some, all] = [{}, { journey: "reward" }].map((terms) =>
      pick(map, readPreset({ version: 3, goals, roles, terms, buckets })),
    );
    expect([some.finalRoom, some.missed], `seed ${seed}`).toEqual([all.finalRoom, all.missed]);
    const { facts } = roomFacts(map, readPreset({ version: 3, goals, roles, buckets })).find(
      ({ id }) => id === some.finalRoom,
    );
    const meets = seed % 2 ? facts.journey >= 8 + (seed % 9) : facts.journey <= 8 + (seed % 9);
    expect(some.missed.includes(goals[0])).toBe(!meets);
  }
});

test("a closet holds a role only if its goals name a size", () => {
  const keyIn = (...more) =>
    pick(
      caseMap("key-in-nook.txt"),
      presetOf({ goals: ["area >= 6", "depth >= 2"], roles: { key: { goals: ["detour.final >= 2", ...more] } } }),
    );
  expect(keyIn()).toMatchObject({ roles: { key: [] }, missed: ["role key"] });
  expect(keyIn("area >= 1")).toMatchObject({ roles: { key: [3] }, missed: [] });
});

test("a role's rooms keep apart, or it stays empty", () => {
  const shrines = (count, apart) =>
    pick(
      caseMap("star.json"),
      presetOf({ goals: ["depthShare == 1"], roles: { shrine: { count, apart, prefer: { depth: -1 } } } }),
    ).roles.shrine;
  expect(shrines(2)).toEqual(["hub", "a1"]);
  expect(shrines("1..9", 2)).toEqual(["hub", "a2", "b2", "c2", "d2"]);
  expect(shrines(2, 5)).toEqual([]);
});

test("a role takes a special room only if it asks for its type", () => {
  const map = caseMap("star.json");
  map.rooms[3].type = "Shop";
  const roles = { thief: { goals: ["leaf == 1"] }, merchant: { goals: ["type.SHOP == 1"] } };
  expect(pick(map, presetOf({ special: ["shop"], roles })).roles).toEqual({ thief: ["b2"], merchant: ["a2"] });
});
