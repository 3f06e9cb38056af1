import * as v from "valibot";
import { type Aims, aimsFor, senseOf, statisticsOf } from "../aims/aims.ts";
import { slackOf, statisticText } from "../aims/statistic.ts";
import { digest } from "../base/digest.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { playDescent } from "../floors/play-descent.ts";
import { presetOnFloor } from "../level/floor-presets.ts";
import type { Preset } from "../level/preset.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { asShipped } from "../measure/candidate.ts";
import { changeOf, factsHeld } from "../measure/drift.ts";
import type { Figures } from "../measure/figures.ts";
import { FreshMaps } from "../measure/fresh-maps.ts";
import { measure } from "../measure/measure.ts";
import type { Measurement } from "../measure/measurement.ts";
import { mapsTallied } from "../measure/tally.ts";
import { PRESET_FIGURES, type StoredFigures, type StoredRun } from "../result/stored-figures.ts";
import { sum } from "../stats/averages.ts";
import { errorsFor } from "../stats/distributions.ts";
import { amountOf, around, type Estimate, errorOf } from "../stats/intervals.ts";
import { untunedPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { floorsOf, goalTexts } from "../study/study.ts";
import { inShownOrder } from "../tables/map-shapes.ts";
import { gatedIn, gatesOfFloors, missedIn } from "./max-bad.ts";

// Whether a preset still gives what its run found.

/** The chance of failing an unchanged generator: on its bad maps, on its targets, and on its facts. */
const FALSE_ALARMS = { bad: 0.03, target: 0.01, fact: 0.002 };
/** The standard error at which a rise of 5 points shows 19 times in 20, with some room to spare. */
const WANTED_ERROR = 0.011;
const [FEWEST_MAPS, MOST_MAPS] = [2000, 10_000];
const FEWEST_GAMES_TO_JUDGE = 1000;
/** Fewer stored maps say nothing of a bucket. */
const FEWEST_STORED = 30;
/** With so many of the maps, a bucket that had none is a change. */
const NEW_SHARE = 0.05;

/** What a preset file says of its run. */
export function storedIn({ provenance }: Preset): StoredRun {
  const figures = provenance?.figures;
  if (v.is(PRESET_FIGURES, figures)) return figures;
  throw new InputError('it holds no figures to check against. Name the run instead, or "export" it from a new one.');
}

/** One figure, then and now. */
export interface Change {
  kind: keyof typeof FALSE_ALARMS;
  what: string;
  stored: number | null;
  now: Estimate | null;
  worse: boolean;
}

function badMapsChange(stored: number | null, now: Estimate | null, worse: boolean): Change {
  return { kind: "bad", what: "bad maps", stored, now, worse };
}

export interface BucketChanges {
  name: string;
  /** How many maps the stored figures and the present ones come from. */
  storedMaps: number;
  maps: number;
  /** The rise in bad maps that this check would catch 19 times in 20. */
  shows: number;
  changes: Change[];
  /** For a floor: the share of games that get there. */
  reach?: { stored: number; now: number };
}

export function requireComparable(study: Study, preset: Preset, { goals }: StoredRun): void {
  const sizes = ({ buckets }: Study | Preset) => digest(buckets.map(({ name, minRooms }) => [name, minRooms]));
  if (sizes(study) !== sizes(preset)) throw new InputError("it has other buckets than the study. Tune again.");
  if (study.floors?.length !== preset.floors)
    throw new InputError(
      `it has ${preset.floors ?? "no"} floors, and the study ${study.floors?.length ?? "none"}. Tune again.`,
    );
  if (goals && digest(goals.toSorted()) !== digest(goalTexts(study).sort()))
    throw new InputError(
      `its figures are for other goals than the study's (${goals.join(", ") || "none"}). Tune again.`,
    );
  for (const floor of floorsOf(study)) requireSameThings(floor, presetOnFloor(preset, floor.floor));
}

function requireSameThings(study: Study, preset: Preset): void {
  const [wanted, stored] = [untunedPreset(study), preset].map(({ things = {} }) => Object.entries(things));
  const fixedPartOf = ([kind, thing]: (typeof wanted)[number]) =>
    digest([kind, Object.hasOwn(study.countRanges ?? {}, kind) ? { ...thing, count: undefined } : thing]);
  const [longer, other] = wanted.length < stored.length ? [stored, wanted] : [wanted, stored];
  const changed = longer.find((entry, at) => !other[at] || fixedPartOf(entry) !== fixedPartOf(other[at]));
  if (changed) throw new InputError(`its things differ from the study's, first in ${quote(changed[0])}. Tune again.`);
}

function mapsToTell({ buckets }: StoredRun): number {
  const needed = buckets.map(({ bad, maps }) => {
    const variance = Math.max(...[bad, Math.min(0.95, bad + 0.05)].map((share) => share * (1 - share)));
    return variance / Math.max(0, WANTED_ERROR ** 2 - variance / maps);
  });
  return Math.ceil(Math.min(MOST_MAPS, Math.max(FEWEST_MAPS, ...needed)));
}

/** Measures a preset on fresh maps, and sets each figure beside the stored one. */
export async function checkAgainst(maps: StudyMaps, preset: Preset, stored: StoredRun, count?: number) {
  const { study } = maps;
  if (study.floors) return floorsAgainst(maps, preset, stored, count);
  const candidate = asShipped(study, preset);
  const measured = await measure([candidate], new FreshMaps(maps, { maps: count, usual: mapsToTell(stored) }));
  const measurement = measured.of(candidate);
  const buckets = changesIn(measurement, stored, study.drift ?? Infinity);
  return { buckets, badMaps: gatedIn(measurement), missed: missedIn(measurement) };
}

/** Each floor is judged as a bucket is, on games that the bot plays from the first floor to the last. */
async function floorsAgainst(
  maps: StudyMaps,
  preset: Preset,
  stored: StoredRun,
  count = Math.max(FEWEST_GAMES_TO_JUDGE, maps.study.maps.test),
) {
  const { study } = maps;
  const floors = await playDescent(maps, preset, { split: "fresh", levels: count });
  const buckets = floorsOf(study).map((floor, at): BucketChanges => {
    const [then, { levels, objective, ...figures }] = [stored.buckets[at], floors[at]];
    const now = { ...figures, maps: levels, asked: 0, objective: objective ? { figure: objective } : undefined };
    const judged = bucketChanges(then, now, floor, study.drift ?? Infinity, floors.length);
    const reach = { stored: then.reach ?? 1, now: figures.reach };
    return { name: then.bucket, storedMaps: then.maps, maps: levels, reach, ...judged };
  });
  return { buckets, ...gatesOfFloors(floors) };
}

function changesIn(measurement: Measurement, stored: StoredRun, drift: number): BucketChanges[] {
  const { study } = measurement;
  return study.buckets.flatMap(({ name }, bucket) => {
    const then = stored.buckets.find((figures) => figures.bucket === name);
    const now = measurement.figures(bucket);
    if (!then) {
      const share = now.maps / sum(measurement.tallies.map(mapsTallied));
      const isNew = share >= NEW_SHARE && share * sum(stored.buckets.map(({ maps }) => maps)) >= FEWEST_STORED;
      return isNew
        ? { name, storedMaps: 0, maps: now.maps, shows: 1, changes: [badMapsChange(null, now.loss, true)] }
        : [];
    }
    const judged = bucketChanges(then, now, aimsFor(study, bucket), drift, stored.buckets.length);
    return { name, storedMaps: then.maps, maps: now.maps, ...judged };
  });
}

type PresentFigures = Pick<Figures, "maps" | "loss" | "asked" | "targets" | "shapes"> & {
  objective?: { figure: Estimate };
};

/** `buckets` is how many were stored. They share the chance of a false alarm. */
function bucketChanges(then: StoredFigures, now: PresentFigures, aimsOfBucket: Aims, drift: number, buckets: number) {
  const { targets, objective } = aimsOfBucket;
  if (now.maps === 0) return { shows: 1, changes: [badMapsChange(then.bad, null, then.maps >= FEWEST_STORED)] };
  /** The stored figure is taken to vary from map to map as the present one does. */
  const error = (figure: Estimate) => errorOf(figure) * Math.sqrt(1 + now.maps / then.maps);
  const errors = (kind: Change["kind"], many = 1) => errorsFor(FALSE_ALARMS[kind] / buckets / many);
  const bad = badMapsChange(then.bad, now.loss, now.loss.mean - then.bad > errors("bad") * error(now.loss));
  const statistics = statisticsOf(aimsOfBucket).length;
  /** `fall` is how much worse a figure is than it was. */
  const aimChange = (what: string, figure: Estimate | null, fall: (was: number, now: number) => number): Change => {
    const was = Object.hasOwn(then.targets, what) ? then.targets[what] : null;
    const worse =
      was !== null && (!figure || fall(was, figure.mean) > 1e-9 + errors("target", statistics) * error(figure));
    return { kind: "target", what, stored: was, now: figure, worse };
  };
  const aims = now.targets.map(({ want, figure, verdict }, at) =>
    aimChange(want, figure, (was, mean) => {
      const [before, after] = [was, mean].map((value) => slackOf(targets[at], value));
      // A figure that has left its band by the far side has moved by more than its slack has.
      return verdict === "met" ? 0 : after < Math.min(0, before) ? Math.abs(mean - was) : before - after;
    }),
  );
  if (objective && Object.hasOwn(then.targets, statisticText(objective))) {
    const fall = (was: number, mean: number) => senseOf(objective) * (was - mean);
    aims.unshift(aimChange(statisticText(objective), now.objective?.figure ?? null, fall));
  }
  const made = now.shapes.map((shapes) => shapes.made).filter(({ maps }) => maps > 0);
  const facts = inShownOrder([...Object.keys(then.dungeon), ...made.flatMap((means) => means.facts)]);
  const held = factsHeld(facts, targets);
  const factTests = held.length * (then.bySource ? 1 + made.length : 1);
  const isPastDrift = (was: number, mean: number, figure: Estimate) =>
    Math.abs(changeOf(was, mean)) - drift > (errors("fact", factTests) * error(figure)) / Math.max(1, Math.abs(was));
  const shapes = facts.map((fact): Change => {
    const was = then.dungeon[fact] ?? null;
    const figure = amountOf(made.map((means) => means.of(fact)));
    const past = (mean: number) => was !== null && isPastDrift(was, mean, figure);
    // A bucket's edges hide a generator that has shrunk: its maps are then those that were asked to be larger.
    const asAsked = fact === "rooms" && then.asked && now.asked ? (figure.mean * then.asked) / now.asked : figure.mean;
    const shown = past(asAsked) && !past(figure.mean) ? around(asAsked, errorOf(figure)) : figure;
    const what = shown === figure ? fact : "rooms, at the sizes asked for then";
    return { kind: "fact", what, stored: was, now: shown, worse: held.includes(fact) && past(shown.mean) };
  });
  // The mean over all sources hides a change in one of them. A source's fact is listed only if it is worse.
  const ofSources = now.shapes.flatMap(({ source = "", made: means }) => {
    if ((means.maps * then.maps) / now.maps < FEWEST_STORED) return [];
    return factsHeld(facts, targets, source).flatMap((fact): Change | [] => {
      const was = new Map(Object.entries(then.bySource?.[fact] ?? {})).get(source);
      const figure = amountOf([means.of(fact)]);
      const worse = was !== undefined && isPastDrift(was, figure.mean, figure);
      return worse ? { kind: "fact", what: `${source}: ${fact}`, stored: was, now: figure, worse } : [];
    });
  });
  const changes = [bad, ...aims, ...shapes, ...ofSources];
  return { shows: (errors("bad") + errorsFor(0.05)) * error(now.loss), changes };
}
