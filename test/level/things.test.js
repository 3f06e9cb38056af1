import { describe, expect, test } from "vitest";
import { generateLevel, InputError, makeLevel, pick, presets, readPreset } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import screens from "../../studies/screens.mjs";
import { cellFactsOf, cellsKeptClear, distancesFrom } from "../support/cell-facts.js";
import { around, key } from "../support/cells.js";
import { furnished, furnitureOf, withEdits } from "../support/furnish.js";
import { hazardGraph, hazardTiles } from "../support/hazards.js";
import { asTiles, gatedGraph, generated, lattice, messy, rough } from "../support/layouts.js";
import { Solver } from "../support/solver.js";

const LEVELS = Number(process.env.LEVELS ?? 210);
const FIRST = Number(process.env.FIRST_LEVEL ?? 0);

const withThings = (things, more = {}) => readPreset({ ...presets.classic, things, ...more });
const cellOf = ({ x, y }) => key(x, y);
const cellsOf = ({ things }, kind) => things.filter((thing) => thing.kind === kind).map(cellOf);
const crowdedIn = ({ faults }) => faults.filter(({ kind }) => kind === "crowded");
const seeds = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);
const ROLES = { key: { opens: "final" }, shrine: { count: "0..2" } };

const MAPS = [
  rough,
  lattice,
  hazardTiles,
  messy,
  (seed) => cave({ seed: 7919 * seed, rooms: 4, settings: {} }),
  (seed) => generated("branching", seed, 4 + (seed % 6), { loops: 0.6 }),
  (seed) => asTiles(generated("bsp", seed, 3 + (seed % 5), { loops: 0.6 })),
];
const PICKERS = [{}, { start: "any" }, { mend: true }, { mend: ["doorways", "unreachable", "deadEnds", "twins"] }];

/** One has a corridor that the sealing leaves behind a secret door. In the other, sight passes between the corners of two rooms. */
const RARE_LEVELS = [742, 648];

/** Calls `check` on the levels of every kind of map with cells, and names the one that fails. */
function forEachLevel(things, check) {
  let checked = 0;
  for (const seed of [...seeds(LEVELS, FIRST), ...RARE_LEVELS]) {
    const bare = MAPS[seed % MAPS.length](seed);
    const given = seed % 5 === 0 ? bare : furnished(bare, seed);
    const picker = { roles: ROLES, ...PICKERS[seed % PICKERS.length], ...(!given.tiles && { mend: undefined }) };
    const levelWith = (other) => pick(given, withThings(other, picker), { seed });
    const level = levelWith(things);
    if (level.finalRoom === null || level.things.some(({ x }) => x === undefined)) continue;
    const map = withEdits(given, level);
    const solver = new Solver(map, level, withThings(things, picker), furnitureOf(map).marks);
    try {
      check({ map, level, solver, levelWith, seed });
    } catch (error) {
      error.message = `level ${seed}: ${error.message}`;
      throw error;
    }
    checked++;
  }
  expect(checked).toBeGreaterThan(LEVELS / 2);
}

const hasLinksWithoutFloor = ({ links }) =>
  links.some(({ from, to }) => typeof from !== "object" || typeof to !== "object");

describe("on every kind of map with cells", { timeout: 3e6 }, () => {
  const THINGS = {
    guard: { count: 2, in: ["key", "final"] },
    goblin: { count: 6.5, where: ["seen == 0", "depth >= 1"], prefer: { clearance: 1, leaf: -0.5 }, apart: 4 },
    chest: { count: 0.7, per: "room", solid: true, apart: 2 },
    barrel: { count: 60, solid: true, in: ["rooms", "start", "final", "corridors"] },
    coin: { count: 2.5, per: "room", in: ["rooms", "corridors"] },
  };

  test("things keep to free floor and to their rooms, and change nothing else", () =>
    forEachLevel(THINGS, ({ map, level, solver, levelWith }) => {
      const cells = level.things.map(cellOf);
      const [kept, { reached }] = [cellsKeptClear(map, level), solver.walk({ built: true })];
      expect(new Set(cells).size).toBe(cells.length);
      expect(cells.filter((cell) => kept.has(cell) || !reached.has(cell))).toEqual([]);
      expect(level.things.map(({ room }) => room)).toEqual(cells.map((cell) => solver.roomAt.get(cell) ?? null));
      const roomsOf = (kind) => level.things.filter((thing) => thing.kind === kind).map(({ room }) => room);
      expect(roomsOf("guard").filter((room) => ![level.finalRoom, ...level.roles.key].includes(room))).toEqual([]);
      expect(roomsOf("goblin").filter((room) => [level.start, level.finalRoom, null].includes(room))).toEqual([]);
      expect(new Set(roomsOf("chest")).size).toBe(roomsOf("chest").length);

      const isCrowded = (kind) => crowdedIn(level).some(({ thing }) => thing === kind);
      for (const [kind, least] of Object.entries({ guard: 2, barrel: 60 }))
        expect(isCrowded(kind)).toBe(roomsOf(kind).length < least);
      if (!isCrowded("goblin")) expect([6, 7]).toContain(roomsOf("goblin").length);
      const [goblins, steps] = [cellsOf(level, "goblin"), solver.steps()];
      for (const goblin of hasLinksWithoutFloor(solver) ? [] : goblins) {
        const distances = distancesFrom(goblin, steps);
        expect(goblins.filter((other) => distances.get(other) < 4)).toEqual([goblin]);
      }
      const faults = level.faults.filter(({ kind }) => kind !== "crowded");
      expect({ ...level, faults, things: undefined }).toEqual(levelWith(undefined));
    }));

  test("solid things cut no floor off, bury none of their own, and leave the level as winnable as it was", () =>
    forEachLevel(THINGS, ({ level, solver }) => {
      // A link to a whole room names no cell, so a game may choose a free one. The solver always takes the first.
      const landings = solver.links.flatMap(({ from, to }) => [from, to]).map((end) => solver.placesOf.get(end)?.[0]);
      const solid = [...cellsOf(level, "chest"), ...cellsOf(level, "barrel")].filter((at) => !landings.includes(at));
      const from = cellOf(level.rooms.find(({ id }) => id === level.start).spot);
      for (const secrets of [false, true]) {
        const [before, after] = [[], solid].map((shut) => solver.walk({ built: true, secrets, shut, from }));
        const open = ({ states }) => states.filter(({ place }) => !solid.includes(place)).length;
        expect([...before.reached].filter((cell) => !after.reached.has(cell) && !solid.includes(cell))).toEqual([]);
        // A state is a cell with the keys in hand, so every way to play is left.
        expect(open(after)).toBe(open(before));
        expect(solid.filter((cell) => !around(cell).some((next) => after.reached.has(next)))).toEqual([]);
      }
    }));

  test("one more of a kind moves none of that kind or before it", () =>
    forEachLevel(THINGS, ({ level, levelWith, seed }) => {
      const kinds = Object.keys(THINGS);
      const kind = kinds[Math.floor(seed / MAPS.length) % kinds.length];
      const more = levelWith({
        ...THINGS,
        [kind]: { ...THINGS[kind], count: THINGS[kind].count + [1, 0.2, 3][seed % 3] },
      });
      const upToKind = level.things.filter((thing) => kinds.indexOf(thing.kind) <= kinds.indexOf(kind));
      expect(more.things.slice(0, upToKind.length)).toEqual(upToKind);
    }));

  test("a condition on a cell allows just the cells that its definition does", () => {
    const CONDITIONS = [
      ["steps", 9],
      ["steps", 24],
      ["progress", 0.5],
      ["aside", 1],
      ["aside", 6],
      ["seen", 1],
      ["clearance", 2],
      ["clearance", 4],
    ];
    const everywhere = (seed) => ["rooms", "start", "final", ...(seed % 2 ? ["corridors"] : [])];
    forEachLevel({ dust: { count: 1 } }, ({ map, level, solver, levelWith, seed }) => {
      if (!level.rooms.every(({ role, spot }) => spot || !role)) return;
      const allowedBy = (where) => cellsOf(levelWith({ dust: { count: 10_000, in: everywhere(seed), where } }), "dust");
      const all = allowedBy([]).sort();
      const kept = cellsKeptClear(map, level);
      const inRooms = [...solver.walk({}).reached].filter((cell) => solver.roomAt.has(cell) && !kept.has(cell));
      if (!map.corridors?.some(({ lock, type, oneWay }) => lock || type || oneWay))
        expect(all.filter((cell) => solver.roomAt.has(cell))).toEqual(inRooms.sort());
      const facts = cellFactsOf(solver);
      for (const [fact, least] of CONDITIONS) {
        if (hasLinksWithoutFloor(solver) && fact !== "seen" && fact !== "clearance") continue;
        const wanted = all.filter((cell) => facts[fact](cell) >= least);
        expect(allowedBy([`${fact} >= ${least}`]).sort(), `${fact} >= ${least}`).toEqual(wanted);
      }
    });
  });
});

describe("the dice", () => {
  const MAP = generated("branching", 5, 7);

  test("with no prefer, every allowed cell is about equally likely, also for a later thing of a kind", () => {
    const allowed = cellsOf(pick(MAP, withThings({ coin: { count: 10_000, where: ["steps >= 10"] } })), "coin");
    const preset = withThings({ coin: { count: 5, where: ["steps >= 10"] } });
    const levels = seeds(30 * allowed.length).map((seed) => cellsOf(pick(MAP, preset, { seed }), "coin"));
    for (const nth of [0, 4]) {
      const hits = new Map(allowed.map((cell) => [cell, 0]));
      for (const coins of levels) hits.set(coins[nth], hits.get(coins[nth]) + 1);
      const chiSquare = [...hits.values()].reduce((sum, count) => sum + (count - 30) ** 2 / 30, 0);
      expect(Math.abs(chiSquare - allowed.length) / Math.sqrt(2 * allowed.length)).toBeLessThan(3.5);
    }
  });

  test("with progress: 1 the second half of the way has clearly more than the first, and more so with a greater weight", () => {
    const shareInSecondHalf = (prefer) => {
      const late = seeds(150).flatMap((seed) => {
        const map = generated("branching", seed, 20);
        const lateCells = cellsOf(pick(map, withThings({ rat: { count: 10_000, where: ["progress > 0.5"] } })), "rat");
        return cellsOf(pick(map, withThings({ rat: { count: 10, prefer } })), "rat").map((rat) =>
          lateCells.includes(rat),
        );
      });
      return late.filter(Boolean).length / late.length;
    };
    const [early, even, late, later] = [{ progress: -1 }, undefined, { progress: 1 }, { progress: 4 }].map(
      shareInSecondHalf,
    );
    expect(late).toBeGreaterThan(0.65);
    for (const [less, more] of [
      [early, even],
      [even, late],
      [late, later],
    ])
      expect(more - less).toBeGreaterThan(0.15);
  });

  test("a fraction is the chance of one more, in a level and in a room", () => {
    const preset = withThings({ imp: 2.3, urn: { count: 0.25, per: "room" } });
    const levels = seeds(2000).map((seed) => pick(MAP, preset, { seed }));
    const meanOf = (kind) => levels.flatMap((level) => cellsOf(level, kind)).length / levels.length;
    expect(meanOf("imp")).toBeCloseTo(2.3, 1);
    expect(meanOf("urn") / (MAP.rooms.length - 2)).toBeCloseTo(0.25, 1);
  });

  test("they go by the call's seed, or else by the map, and generateLevel's own seed gives its things again", () => {
    const preset = withThings({ imp: 5 });
    const thingsOf = (options) => pick(MAP, preset, options).things;
    expect(thingsOf({})).toEqual(pick({ ...MAP, corridors: MAP.corridors.toReversed() }, preset).things);
    expect(
      new Set(
        [{}, { seed: 0 }, { seed: 1 }, { seed: 2 ** 52 }, { seed: -1 }].map((options) =>
          JSON.stringify(thingsOf(options)),
        ),
      ).size,
    ).toBe(5);
    expect(makeLevel(() => MAP, preset, { seed: 1 }).level.things).toEqual(thingsOf({ seed: 1 }));
    const [first, second] = [1, 2].map((seed) => generateLevel(() => MAP, preset, { seed }));
    expect(first.level.things).toEqual(thingsOf({ seed: first.seed }));
    expect(first.level.things).not.toEqual(second.level.things);
    expect(() => thingsOf({ seed: 0.5 })).toThrow("a level's seed is a whole number");
  });

  test("a count may go by bucket", () => {
    const preset = withThings({ imp: { count: { small: 3, LARGE: 9 } } });
    expect([7, 40].map((rooms) => pick(generated("branching", 5, rooms), preset).things.length)).toEqual([3, 9]);
  });
});

describe("without cells", () => {
  const maps = seeds(90).map((seed) =>
    [gatedGraph, hazardGraph, (at) => screens({ seed: 7919 * at, rooms: 9 })][seed % 3](seed),
  );

  test("things go by room alone, and apart counts hops", () => {
    const preset = withThings({
      bat: 30,
      altar: { count: 9, apart: 2, solid: true },
      rug: { per: "room", where: ["depth >= 2"] },
    });
    for (const map of maps) {
      const level = pick(map, preset);
      const roomsOf = (kind) => level.things.filter((thing) => thing.kind === kind).map(({ room }) => room);
      const ordinary = level.rooms.filter(({ depth, role }) => depth > 0 && !role);
      expect(level.things).toEqual(level.things.map(({ kind, room }) => ({ kind, room })));
      expect(roomsOf("bat").filter((room) => ordinary.some(({ id }) => id === room))).toHaveLength(
        ordinary.length && 30,
      );
      expect(roomsOf("rug").sort()).toEqual(ordinary.flatMap(({ id, depth }) => (depth >= 2 ? id : [])).sort());
      const altars = roomsOf("altar");
      expect(new Set(altars).size).toBe(altars.length);
      expect(
        map.corridors?.filter(({ from, to }) => from !== to && altars.includes(from) && altars.includes(to)) ?? [],
      ).toEqual([]);
    }
  });

  test.each(["steps", "progress", "aside", "seen", "clearance"])("the fact %s is refused", (fact) => {
    for (const map of maps.slice(0, 3)) {
      for (const bat of [{ where: [`${fact} >= 1`] }, { prefer: { [fact]: 1 } }])
        expect(() => pick(map, withThings({ bat }))).toThrow(
          `"${fact}" is a fact of a cell, and this map has only rooms`,
        );
    }
  });
});

test("a count for each room leaves out the rooms and passages in which no cell is allowed", () => {
  const map = asTiles(generated("branching", 5, 12));
  const imp = { in: ["rooms", "corridors"], where: ["steps >= 25"] };
  const roomsOf = ({ things }) => [...new Set(things.map(({ room }) => room))].sort();
  const level = pick(map, withThings({ imp: { ...imp, per: "room" } }));
  expect(crowdedIn(level)).toEqual([]);
  expect(roomsOf(level)).toEqual(roomsOf(pick(map, withThings({ imp: { ...imp, count: 10_000 } }))));
  expect(roomsOf(level).length).toBeLessThan(level.rooms.length - 1);
});

test.each([
  [{ count: 5000 }, "count", "too few cells are free"],
  [{ where: ["leaf == 1", "clearance >= 30", "seen == 0"] }, "clearance >= 30", "too few cells meet clearance >= 30"],
  [{ where: ["steps >= 1", "depth > 40"] }, "depth > 40", "too few cells meet depth > 40"],
  [{ count: 9, apart: 900, solid: true }, "apart", "too few cells lie far enough apart"],
  [{ count: 9, in: "corridors", solid: true }, "solid", "more would block the way"],
  [{ count: 100, per: "room" }, "count", /in room \d+, too few cells are free/],
  [{ per: "room", where: ["steps >= 900"] }, "steps >= 900", "fit: too few cells meet steps >= 900"],
  [{ count: 5000, apart: 9 }, "apart", "too few cells lie far enough apart"],
  [{ count: 5000, where: ["steps >= 10"] }, "count", "too few cells are free"],
])("too few cells for %j is the fault crowded, which names its cause", (imp, cause, words) => {
  const level = pick(generated("branching", 5, 12), withThings({ imp }));
  expect(level.missed).toEqual([]);
  expect(crowdedIn(level)).toMatchObject([{ thing: "imp", cause }]);
  expect(crowdedIn(level)[0].message).toMatch(words);
  expect(crowdedIn(level)[0].message).toMatch(`only ${level.things.length} of`);
});

test.each([
  [{ imp: { where: ["stpes >= 3"] } }, 'thing "imp": unknown fact "stpes". Did you mean "steps"?'],
  [{ imp: { where: ["distance.vault >= 3"] } }, 'unknown role "vault"'],
  [{ imp: { where: ["marked == 1"] } }, "a game cannot know"],
  [{ imp: { in: "corridor" } }, 'unknown role or place "corridor". Did you mean "corridors"?'],
  [{ imp: { count: -1 } }, "a count is a number from 0 to the limit of 10,000 a level, not -1."],
  [{ imp: 10_001 }, "limit of 10,000 a level"],
  [{ imp: { count: 101, per: "room" } }, "limit of 100 a room"],
  [{ imp: { count: { small: 2 } } }, 'has none for "large"'],
  [{ imp: { per: "floor" } }, "Choose from: level, room."],
  [{ imp: { apart: 0.5 } }, '"apart" is the least steps'],
  [{ imp: { prefer: { steps: 15, seen: -6 } } }, "more than the limit of 20"],
  [{ imp: { solid: "very" } }, '"solid" is true or false'],
  [{ imp: 1, IMP: 2 }, '"IMP" and "imp" are the same name'],
  [{ "<b>": 1 }, "cannot name a thing"],
  [Object.fromEntries(seeds(101).map((at) => [`imp${at}`, 1])), "more than the limit of 100 kinds"],
  [["imp"], '"things" names each kind'],
])("a preset with bad things is refused: %#", (things, message) => {
  expect(() => withThings(things)).toThrow(InputError);
  expect(() => withThings(things)).toThrow(message);
});

test("things are read in any letter case, under any one word, and a checked preset reads as itself", () => {
  const preset = withThings(
    { constructor: { COUNT: 2, In: "KEY", Where: "Steps>3", PER: "Room", solid: "True" } },
    { roles: ROLES },
  );
  expect(preset.things).toEqual({
    constructor: { count: 2, per: "room", in: ["key"], where: ["steps > 3"], solid: true },
  });
  expect(readPreset(preset)).toEqual(preset);
});
