import * as v from "valibot";
import { digest } from "../base/digest.ts";
import { InputError } from "../core/runtime.ts";
import type { Aims } from "../evaluate/aims.ts";
import { aimsFor, senseOf, statisticsOf } from "../evaluate/aims.ts";
import { changeOf, factsHeld } from "../evaluate/drift.ts";
import { type Figures, Ledger } from "../evaluate/figures.ts";
import { goalText } from "../evaluate/loss.ts";
import type { Promised } from "../evaluate/promised.ts";
import { inShownOrder } from "../evaluate/shapes.ts";
import { slackOf, statisticText } from "../evaluate/statistic.ts";
import { amountOf, around, type Estimate, errorOf, errorsFor, sum } from "../evaluate/statistics.ts";
import { mapsTallied } from "../evaluate/tally.ts";
import type { Preset } from "../level/preset.ts";
import { playedSide, type StudyMaps } from "../maps/study-maps.ts";
import { named } from "../store/stored.ts";
import type { Study } from "../study/study.ts";

// Whether a preset still gives what its run found.

/** The chance of failing an unchanged generator: on its bad maps, on its targets, and on its facts. */
const FALSE_ALARMS = { bad: 0.03, target: 0.01, fact: 0.002 };
/** The standard error at which a rise of 5 points shows 19 times in 20, with some room to spare. */
const WANTED_ERROR = 0.011;
const [FEWEST_MAPS, MOST_MAPS] = [2000, 10_000];
/** Fewer stored maps say nothing of a bucket. */
const FEWEST_STORED = 30;
/** With so many of the maps, a bucket that had none is a change. */
const NEW_SHARE = 0.05;

export interface Stored {
  /** Undefined where they are not known. */
  goals?: string[];
  buckets: Promised[];
}

const FIGURES = v.object({
  goals: v.optional(v.array(v.string())),
  buckets: v.array(
    v.object({
      ...{ bucket: v.string(), maps: v.number(), bad: v.number(), asked: v.optional(v.number()) },
      ...{ targets: named(v.nullable(v.number())), dungeon: named(v.number()) },
    }),
  ),
});

/** What a preset file says of its run. */
export function storedIn({ provenance }: Preset): Stored {
  const figures = provenance?.figures;
  if (v.is(FIGURES, figures)) return figures;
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

export interface BucketChanges {
  name: string;
  /** Then and now. */
  storedMaps: number;
  maps: number;
  /** The rise in bad maps that fails 19 times in 20. */
  shows: number;
  changes: Change[];
}

export function requireComparable(study: Study, preset: Preset, { goals }: Stored): void {
  const sizes = ({ buckets }: Study | Preset) => digest(buckets.map(({ name, minRooms }) => [name, minRooms]));
  if (sizes(study) !== sizes(preset)) throw new InputError("it has other buckets than the study. Tune again.");
  if (goals && digest(goals.toSorted()) !== digest(study.goals.map(goalText).sort()))
    throw new InputError(
      `its figures are for other goals than the study's (${goals.join(", ") || "none"}). Tune again.`,
    );
}

function mapsToTell({ buckets }: Stored): number {
  const needed = buckets.map(({ bad, maps }) => {
    const variance = Math.max(...[bad, Math.min(0.95, bad + 0.05)].map((own) => own * (1 - own)));
    return variance / Math.max(0, WANTED_ERROR ** 2 - variance / maps);
  });
  return Math.ceil(Math.min(MOST_MAPS, Math.max(FEWEST_MAPS, ...needed)));
}

/** Plays a preset on fresh maps. */
export async function checkAgainst(maps: StudyMaps, preset: Preset, stored: Stored, count?: number) {
  const { study } = maps;
  const ledger = Ledger.open(study, { shapes: true });
  for await (const { source, sides } of maps.judgeFresh([playedSide(study, preset)], {
    maps: count,
    usual: mapsToTell(stored),
  }))
    ledger.addAll(source, sides[0].picks[0]);
  return { ledger, buckets: changesIn(ledger, stored, study.drift ?? Infinity) };
}

function changesIn(ledger: Ledger, stored: Stored, drift: number): BucketChanges[] {
  const { frame } = ledger;
  return frame.buckets.flatMap(({ name }, bucket) => {
    const then = stored.buckets.find((own) => own.bucket === name);
    const now = ledger.figures(bucket);
    if (!then) {
      const share = now.maps / sum(ledger.tallies.map(mapsTallied));
      const isNew = share >= NEW_SHARE && share * sum(stored.buckets.map(({ maps }) => maps)) >= FEWEST_STORED;
      const change: Change = { kind: "bad", what: "bad maps", stored: null, now: now.loss, worse: true };
      return isNew ? { name, storedMaps: 0, maps: now.maps, shows: 1, changes: [change] } : [];
    }
    const judged = judge(then, now, aimsFor(frame, bucket), drift, stored.buckets.length);
    return { name, storedMaps: then.maps, maps: now.maps, ...judged };
  });
}

function judge(then: Promised, now: Figures, { targets, objective }: Aims, drift: number, buckets: number) {
  if (now.maps === 0) {
    const gone: Change = {
      kind: "bad",
      what: "bad maps",
      stored: then.bad,
      now: null,
      worse: then.maps >= FEWEST_STORED,
    };
    return { shows: 1, changes: [gone] };
  }
  /** The stored figure is taken to vary from map to map as the present one does. */
  const error = (figure: Estimate) => errorOf(figure) * Math.sqrt(1 + now.maps / then.maps);
  const errors = (kind: Change["kind"], many = 1) => errorsFor(FALSE_ALARMS[kind] / buckets / many);
  const bad: Change = {
    ...{ kind: "bad", what: "bad maps", stored: then.bad, now: now.loss },
    worse: now.loss.mean - then.bad > errors("bad") * error(now.loss),
  };
  const statistics = statisticsOf({ targets, objective }).length;
  const aims = now.targets.map(({ want, figure, verdict }, at): Change => {
    const was = Object.hasOwn(then.targets, want) ? then.targets[want] : null;
    const fall = was !== null && figure ? slackOf(targets[at], was) - slackOf(targets[at], figure.mean) : 0;
    const worse = figure
      ? verdict !== "met" && fall > 1e-9 + errors("target", statistics) * error(figure)
      : was !== null;
    return { kind: "target", what: want, stored: was, now: figure, worse };
  });
  const reached = (objective && Object.hasOwn(then.targets, statisticText(objective)) ? [objective] : []).map(
    (own): Change => {
      const [was, figure] = [then.targets[statisticText(own)], now.objective?.figure ?? null];
      const fall = was !== null && figure ? senseOf(own) * (was - figure.mean) : 0;
      const worse = figure ? fall > 1e-9 + errors("target", statistics) * error(figure) : was !== null;
      return { kind: "target", what: statisticText(own), stored: was, now: figure, worse };
    },
  );
  const made = now.shapes.map((own) => own.made).filter(({ maps }) => maps > 0);
  const facts = inShownOrder([...Object.keys(then.dungeon), ...made.flatMap((own) => own.facts)]);
  const held = factsHeld(facts, targets);
  const shapes = facts.map((fact): Change => {
    const [was, figure] = [then.dungeon[fact] ?? null, amountOf(made.map((own) => own.of(fact)))];
    const past = (mean: number) =>
      was !== null &&
      Math.abs(changeOf(was, mean)) - drift >
        (errors("fact", held.length) * error(figure)) / Math.max(1, Math.abs(was));
    // A bucket's edges hide a generator that has shrunk: its maps are then those that were asked to be larger.
    const asAsked = fact === "rooms" && then.asked && now.asked ? (figure.mean * then.asked) / now.asked : figure.mean;
    const shown = past(asAsked) && !past(figure.mean) ? around(asAsked, errorOf(figure)) : figure;
    const what = shown === figure ? fact : "rooms, at the sizes asked for then";
    return { kind: "fact", what, stored: was, now: shown, worse: held.includes(fact) && past(shown.mean) };
  });
  return { shows: (errors("bad") + errorsFor(0.05)) * error(now.loss), changes: [bad, ...reached, ...aims, ...shapes] };
}
