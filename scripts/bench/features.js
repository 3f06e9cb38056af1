// How the time grows with the job, for each feature through each interface.

import { Dice } from "../../dist/src/base/dice.js";
import { toFile } from "../../dist/src/dungeon/write.js";
import { pick } from "../../dist/src/level/index.js";
import { builtInGenerator } from "../../dist/src/sources/generators/index.js";
import { untunedPresetOfGame } from "../../dist/src/study/game-preset.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { launchBrowser } from "../../test/support/browser.js";
import { programPath } from "../../test/support/needs.js";
import { TREES } from "../../test/support/trees.js";
import { ENGINE_NAMES, timeIn } from "./levels.js";
import { alternate, command, exampleWith, row, scratch, seconds, tuneAnew } from "./measure.js";
import { prefabs, threeJoined } from "./thin-walls.js";
import { inWorkbench } from "./workbench.js";

const SIZES = [30, 300];
const MAPS = 60;
/** Ten times the job may take this many times as long. */
const MOST_GROWTH = 15;

const grown = builtInGenerator("branching", {});
const plain = (seed, rooms) => toFile(grown(seed, rooms));

/** Rooms of any size on a lattice, each joined to an earlier neighbour by an L, which may graze a corner or a wall. */
function tiled(seed, count) {
  const dice = new Dice(seed);
  const across = Math.ceil(Math.sqrt(count));
  const rows = Array.from({ length: 13 * Math.ceil(count / across) + 1 }, () => new Array(13 * across + 1).fill("#"));
  const carve = (x, y, east, south) => {
    for (const own of rows.slice(Math.min(y, south), Math.max(y, south) + 1))
      own.fill(".", Math.min(x, east), Math.max(x, east) + 1);
  };
  const middles = [];
  for (let at = 0; at < count; at++) {
    const [width, height] = [dice.between(4, 9), dice.between(4, 9)];
    const x = 13 * (at % across) + dice.between(1, 11 - width);
    const y = 13 * Math.floor(at / across) + dice.between(1, 11 - height);
    carve(x, y, x + width - 1, y + height - 1);
    const own = middles[middles.push({ x: x + (width >> 1), y: y + (height >> 1) }) - 1];
    const other = middles[at % across === 0 || (at >= across && dice.chance(0.5)) ? at - across : at - 1];
    if (!other) continue;
    carve(own.x, own.y, other.x, own.y);
    carve(other.x, own.y, other.x, other.y);
  }
  return { start: 0, tiles: rows.map((own) => own.join("")) };
}

/** Its loops lead one way, and three locks each use up a key. */
function hazardous(seed, rooms) {
  const map = plain(seed, rooms);
  for (const corridor of map.corridors.slice(rooms - 1)) corridor.oneWay = true;
  for (const at of [1, 2, 3]) {
    map.corridors[Math.floor((at * rooms) / 4)].lock = "small";
    map.rooms[at].keys = ["small"];
  }
  return { ...map, spent: ["small"] };
}

/** Tiles with a chest on every 97th cell of floor, and a strip of water in every ninth row. */
function furnished(seed, rooms) {
  const map = tiled(seed, rooms);
  let cells = 0;
  const furnish = (row, y) => (y % 9 === 4 ? row.replaceAll("......", ".~~~~~") : row);
  const tiles = map.tiles.map((row, y) => furnish(row, y).replaceAll(".", () => (++cells % 97 ? "." : "$")));
  return { ...map, tiles };
}

const THINGS = {
  goblin: { count: 3, per: "room", where: ["steps >= 10", "seen == 0"], prefer: { progress: 1 }, apart: 3 },
  barrel: { count: 0.5, per: "room", solid: true },
};
const KEY = { key: { goals: ["leaf == 1", "detour.final >= 2"], opens: "final" } };
const FEATURES = {
  "A sound level": [plain, {}],
  "Choosing the start": [plain, { start: "any" }],
  "A key, its lock and journey": [plain, { roles: KEY, goals: ["journey >= 6", "area >= 42"] }],
  "Finding rooms, with diagonals": [(seed, rooms) => ({ ...tiled(seed, rooms), diagonals: true }), {}],
  Mending: [tiled, { mend: true }],
  "One-way doors, spent keys": [hazardous, {}],
  "Marks and terrain": [furnished, {}],
  Things: [plain, { things: THINGS }],
  "Thin walls": [(seed, rooms) => ({ ...plain(seed, rooms), thinWalls: true }), {}],
  Prefabs: [(seed, rooms) => prefabs(seed, rooms, true), { goals: ["depthShare >= 0.7"] }],
  "Three storeys": [
    (seed, rooms) => threeJoined(seed, rooms, (z) => ({ isThin: true, x: 0, z })),
    { goals: ["depthShare >= 0.7"] },
  ],
  "Ten floors": [plain, { floors: 10, goals: ["depthShare >= 0.7", "area >= 30 -> 60"], things: { rat: "5 -> 20" } }],
};

const growth = (name, unit, [small, large]) =>
  row(name, unit, { ours: large, peer: small, ratio: large / small, atMost: MOST_GROWTH });

/** From the start of the command until the page has the figures of all the maps. */
async function openWorkbench(browser, study) {
  const began = performance.now();
  return inWorkbench(browser, study, `Over ${MAPS} maps`, () => (performance.now() - began) / 1000);
}

/** In each row `peer` is the small input, and `ours` the one with ten times the rooms. */
export async function* features(skip) {
  const browser = programPath("chromium") ? await launchBrowser() : skip("the workbench, which needs Chromium");
  for (const [name, [make, keys]] of Object.entries(FEATURES)) {
    const floor = keys.floors && 5;
    const onFloor = floor ? ["--floor", String(floor)] : [];
    const inputs = SIZES.map((rooms) => {
      const maps = Array.from({ length: MAPS }, (_, seed) => make(5000 + seed, rooms));
      const files = scratch("maps.jsonl", maps.map((map) => JSON.stringify(map)).join("\n"));
      const goals = ["depthShare >= 0.7", "area >= 42"];
      const study = scratch("study.json", JSON.stringify({ source: { files }, goals, buckets: [], ...keys }));
      const preset = untunedPresetOfGame(readStudy(study));
      return { maps, files, study, preset, presetFile: scratch("preset.json", JSON.stringify(preset)) };
    });
    const each = (rounds, time) =>
      alternate(
        rounds,
        inputs.map((input) => () => time(input)),
      );
    const library = ({ maps, preset }) =>
      (1000 * seconds(() => maps.map((map) => pick(map, preset, { floor })))) / MAPS;
    yield growth(`${name}: the library`, "ms", await each(5, library));
    for (const engine of ENGINE_NAMES) {
      const times = await each(1, ({ maps, preset }) => timeIn(engine, preset, maps.slice(0, 5), false, floor));
      if (times.some(Number.isNaN)) skip(`${engine}: it could not be run`);
      else yield growth(`${name}: ${engine}`, "ms", times);
    }
    for (const [what, run] of Object.entries({
      pick: ({ files, presetFile }) => command("pick", files, "--preset", presetFile, ...onFloor),
      draw: ({ study }) => command("draw", study, "--format", "svg", ...onFloor),
      check: ({ study }) => command("check", study),
      tune: ({ study }) => tuneAnew(study),
    }))
      yield growth(`${name}: ${what}`, "s", await each(3, async (input) => (await run(input)).seconds));
    if (browser)
      yield growth(`${name}: the workbench`, "s", await each(3, ({ study }) => openWorkbench(browser, study)));
  }
  await browser?.close();
}

/** What a whole study asks for, and ten times that. */
export async function* studies() {
  const module = scratch("trees.mjs", TREES["trees.mjs"]);
  const mapsFor = (train) => ({ train, validation: train, test: 2 * train });
  const onTrees = (source) =>
    scratch("study.json", JSON.stringify({ source, goals: ["area >= 72"], buckets: [], maps: mapsFor(200) }));
  const stirred = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`luck${at}`, "1..9"]));
  for (const [name, studyFor] of Object.entries({
    "Targets, on 800 and 8,000 maps a bucket": (times) => exampleWith("variety", { maps: mapsFor(200 * times) }),
    "Eight settings of every kind, likewise": (times) =>
      exampleWith("mixed", { maps: mapsFor(200 * times), budget: undefined }),
    "A bot and an objective, on 200 and 2,000": (times) => exampleWith("bot", { maps: mapsFor(50 * times) }),
    "10 and 100 searched settings": (times) => onTrees({ module, rooms: "10..20", settings: stirred(10 * times) }),
    "3 and 30 modules": (times) => onTrees(Array.from({ length: 3 * times }, () => ({ module, rooms: "10..20" }))),
  })) {
    const times = await alternate(
      3,
      [1, 10].map((own) => () => tuneAnew(studyFor(own))),
    );
    yield growth(
      name,
      "s",
      times.map((own) => own.seconds),
    );
  }
}
