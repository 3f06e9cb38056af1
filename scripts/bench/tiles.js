import { existsSync, readFileSync } from "node:fs";
import { pick, presets, readPreset, roomFacts } from "../../dist/src/level/index.js";
import { CARVED, matchesRooms, watabouAsTiles } from "../../test/support/carved.js";
import { alternate, inProject, row, seconds } from "./measure.js";

const REAL = inProject("../shared/real");
const MENDED = readPreset({ ...presets.classic, mend: true });
const ROOMS_WANTED = { "rot.js Digger": 99, "@mikewesthad/dungeon": 99, "rot.js Uniform": 90, dungeoneer: 95 };

const made = (name) => Array.from({ length: 400 }, (_, seed) => CARVED[name](seed));
const saved = (name) => readFileSync(`${REAL}/generated/${name}.jsonl`, "utf8").trim().split("\n").map(JSON.parse);
const percent = (items, holds) => (100 * items.filter(holds).length) / items.length;
const closable = (maps, preset) =>
  percent(
    maps.flatMap((map) => roomFacts(map, preset)),
    ({ facts }) => facts.closable,
  );

function roomsFound(name, maps) {
  const ours = percent(maps, ({ rooms, tiles }) => matchesRooms(rooms, pick({ tiles, start: 0 }).rooms));
  return row(`${name}: the rooms found are the generator's`, "% of maps", { ours, atLeast: ROOMS_WANTED[name] ?? 97 });
}

async function* mending(name, maps, mostUnsound, mostChanged) {
  const levels = maps.map((map) => pick(map, MENDED));
  const doorways = levels.flatMap((level) => level.doorways);
  const floor = maps.flatMap(({ tiles }) => tiles.join("").match(/[^# ]/g)).length;
  const changed = (100 * levels.flatMap(({ edits }) => edits).length) / floor;
  const unreachable = percent(levels, ({ missed }) => missed.includes("unreachable"));
  const timed = (preset) => () => (1000 * seconds(() => maps.map((map) => pick(map, preset)))) / maps.length;
  const [ours, peer] = await alternate(15, [timed(MENDED), timed(presets.classic)]);
  const about = (what, ...rest) => row(`${name}, mended: ${what}`, ...rest);
  yield about("unsound doorways", "%", { ours: percent(doorways, ({ sound }) => !sound), atMost: mostUnsound });
  yield about("closable rooms", "%", { ours: closable(maps, MENDED), atLeast: 90 });
  yield about("floor changed", "%", { ours: changed, atMost: mostChanged });
  yield about("maps with unreachable rooms", "%", { ours: unreachable, atMost: 0 });
  yield about("a level, against one without", "ms", { ours, peer, ratio: ours / peer, atMost: 3 });
}

export async function* tiles(skip) {
  for (const name of Object.keys(CARVED)) if (name !== "chained") yield roomsFound(name, made(name));
  yield* mending("chained", made("chained"), 0.3, 4);
  yield* mending("rot.js Rogue", made("rot.js Rogue"));
  if (!existsSync(REAL)) return skip("the public maps in ../shared/real");
  yield roomsFound("Watabou", watabouAsTiles(`${REAL}/watabou`));
  const ragged = saved("corridor-first");
  const nowhere = percent(
    ragged.flatMap((map) => pick(map).doorways),
    ({ leadsTo }) => leadsTo.length === 0,
  );
  yield row("corridor-first: doorways that lead nowhere", "%", { ours: nowhere, atMost: 4 });
  yield row("corridor-first: closable rooms", "%", { ours: closable(ragged, presets.classic), atLeast: 72 });
  yield* mending("vazgriz", saved("vazgriz"), 4, 18);
  yield* mending("room-first", saved("room-first"), 0.3, 4);
}
