// The peer: Optuna floor by floor, each with the heroes who survive its best settings on the floor before.
import { createInterface } from "node:readline";
import { THINGS } from "../../../dist/src/level/thing-counts.js";
import { asOneBucket } from "../../../dist/src/search/floors/search-floor.js";
import { domainOf, searchedIn } from "../../../dist/src/search/settings/settings-grid.js";
import { untunedPreset } from "../../../dist/src/study/pickers.js";
import { atAllSizes } from "../../../dist/src/study/settings.js";
import { floorsOf } from "../../../dist/src/study/study.js";
import { inProject, launch, PYTHON } from "../measure.js";
import { figureOf, middleOf, playFloor, survivors } from "./games.js";

/** These plays, which give the next floor its heroes, are not counted against it. */
const HEROES = 500;

function presetWith(floor, searched, values) {
  const ofSource = (source) =>
    Object.fromEntries(searched.flatMap((own) => (own.source === source ? [[own.name, values[own.name]]] : [])));
  const bySource = [floor.sources[0].name, THINGS].map((source) => [source, ofSource(source)]);
  return untunedPreset(floor, atAllSizes(Object.fromEntries(bySource)));
}

/** A preset for each floor. It tries today's settings and the last floor's best first. */
export async function optunaFloors(study, game, { playsAFloor, playsATrial }) {
  const { child, done } = launch(PYTHON, [inProject("scripts/bench/floors/optuna_floor.py")], {
    OPENBLAS_NUM_THREADS: "1",
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const presets = [];
  let [pool, last, seed] = [[{}], undefined, 1e9 * study.seed];
  const draw = (count) => Array.from({ length: count }, () => ({ ...pool[seed % pool.length], seed: seed++ }));
  for (const floor of floorsOf(study)) {
    const searched = searchedIn(asOneBucket(floor), 0);
    const ranges = Object.fromEntries(
      searched.map(({ source, name, scale: { values } }) => {
        const isRising = last && domainOf(floor, source, name).order === "rising";
        return [name, [isRising ? last[name] : values[0], values.at(-1)]];
      }),
    );
    const today = Object.fromEntries(searched.map(({ name, today }) => [name, Math.max(ranges[name][0], today)]));
    const trials = Math.floor(playsAFloor / playsATrial);
    child.stdin.write(
      `${JSON.stringify({ ranges, first: last ? [today, last] : [today], trials, seed: study.seed })}\n`,
    );
    let best = { miss: Infinity };
    for (let trial = 0; trial < trials; trial++) {
      const values = JSON.parse((await lines.next()).value);
      const preset = presetWith(floor, searched, values);
      const miss = Math.abs(
        figureOf(floor, await playFloor(game, preset, floor.floor, draw(playsATrial))) - middleOf(floor),
      );
      if (miss < best.miss) best = { miss, values, preset };
      child.stdin.write(`${miss}\n`);
    }
    presets.push(best.preset);
    last = best.values;
    const heroes = draw(HEROES);
    const left = survivors(heroes, await playFloor(game, best.preset, floor.floor, heroes));
    if (left.length > 0) pool = left;
  }
  child.stdin.end();
  await done;
  return presets;
}
