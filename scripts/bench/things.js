// What things add to a level's time.

import { toFile } from "../../dist/src/dungeon/write.js";
import { pick, readPreset } from "../../dist/src/level/index.js";
import { builtInGenerator } from "../../dist/src/sources/generators/index.js";
import { untunedPreset } from "../../dist/src/study/pickers.js";
import { ENGINE_NAMES, timeIn } from "./levels.js";
import { alternate, DEFAULT_STUDY, row, seconds } from "./measure.js";

const generate = builtInGenerator("branching", {});
const BARE = untunedPreset(DEFAULT_STUDY);

/** Each has 200 things on a map of 45 rooms, and so many `times` that on a larger one. */
const MIXES = {
  "with no conditions": (times) => ({ goblin: { count: 150 * times }, potion: { count: 50 * times } }),
  "as in the manual": (times) => ({
    goblin: { count: 140 * times, where: ["steps >= 10", "seen == 0"], prefer: { progress: 1 }, apart: 3 },
    potion: { count: 39 * times, where: ["leaf == 1"] },
    barrel: { count: 0.5, per: "room", solid: true },
  }),
};

/** The same map as bare tiles, in which the rooms must be found. */
export function asBareTiles(map) {
  const boxes = [...map.rooms, ...map.corridors.flatMap(({ segments }) => segments)];
  const [west, north] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])) - 1);
  const width = Math.max(...boxes.map(({ x, width }) => x + width)) - west + 1;
  const height = Math.max(...boxes.map(({ y, height }) => y + height)) - north + 1;
  const rows = Array.from({ length: height }, () => new Array(width).fill("#"));
  for (const box of boxes)
    for (const cells of rows.slice(box.y - north, box.y - north + box.height))
      cells.fill(".", box.x - west, box.x - west + box.width);
  const start = map.rooms.find(({ id }) => id === map.start);
  return { tiles: rows.map((cells) => cells.join("")), start: { x: start.x - west + 1, y: start.y - north + 1 } };
}

const FORMS = { "rooms and corridors": (map) => map, "bare tiles": asBareTiles };
const mapsOf = (form, count, rooms) => Array.from({ length: count }, (_, seed) => form(toFile(generate(seed, rooms))));
const presetsFor = (times) => Object.values(MIXES).map((mix) => readPreset({ ...BARE, things: mix(times) }));

/** The milliseconds that a level takes in each of some cases, which take turns. */
export function timesIn(engine, cases, inClasses = "rooms" in cases[0][1][0]) {
  if (engine !== "TypeScript")
    return alternate(
      3,
      cases.map(
        ([preset, maps]) =>
          () =>
            timeIn(engine, preset, maps, inClasses),
      ),
    );
  return alternate(
    41,
    cases.map(
      ([preset, maps]) =>
        () =>
          (1000 * seconds(() => maps.map((map) => pick(map, preset)))) / maps.length,
    ),
  );
}

export async function* things(skip) {
  for (const [name, form] of Object.entries(FORMS)) {
    const [maps, large] = [mapsOf(form, 20, 45), mapsOf(form, 5, 450)];
    for (const engine of ["TypeScript", ...ENGINE_NAMES]) {
      // Each in a pair of its own, since the garbage of one mix would slow the next.
      const pairs = [];
      for (const preset of presetsFor(1))
        pairs.push(
          await timesIn(
            engine,
            [BARE, preset].map((one) => [one, maps]),
          ),
        );
      if (Number.isNaN(pairs[0][0])) {
        skip(`${engine}: it could not be run`);
        continue;
      }
      for (const [at, [peer, ours]] of pairs.entries()) {
        const figures = { ours, peer, ratio: ours / peer, atMost: 1.33 };
        yield row(`${engine}, ${name}: 200 things ${Object.keys(MIXES)[at]}, against none`, "ms", figures);
      }
      const [[, small], [tenfold]] = [pairs.at(-1), await timesIn(engine, [[presetsFor(10).at(-1), large]])];
      const growth = { ours: tenfold, peer: small, ratio: tenfold / small, atMost: 12 };
      yield row(`${engine}, ${name}: ten times the rooms and things`, "ms", growth);
    }
  }
}
