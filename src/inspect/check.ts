import { type Finding, findingsOf } from "../advice/findings.ts";
import { type MendingGain, SYMPTOM_FACTS, type Symptom, Symptoms } from "../advice/symptoms.ts";
import { whatIfLossesIn } from "../advice/what-ifs.ts";
import { aimsFor, isFor } from "../aims/aims.ts";
import { isPlayed } from "../aims/level-facts.ts";
import { statisticText } from "../aims/statistic.ts";
import type { TargetFigures } from "../aims/target.ts";
import { digest } from "../base/digest.ts";
import { BROKEN_WORDS } from "../core/preset/broken.ts";
import { GOALS } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import type { BatchPicks } from "../execute/pick-on-batch.ts";
import { wantOf } from "../level/goal-words.ts";
import { mendingIn, type Preset } from "../level/preset.ts";
import { remarksOn } from "../maps/reading-remarks.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { adviceSampleFor } from "../maps/study-tables.ts";
import { allowGainIn, blameIn, easingOf, roleFailuresIn } from "../measure/blame.ts";
import type { PresetCandidate } from "../measure/candidate.ts";
import { shapeFigures } from "../measure/drift.ts";
import { shapeChanges } from "../measure/figures.ts";
import { type FreshChunk, FreshMaps } from "../measure/fresh-maps.ts";
import { measure } from "../measure/measure.ts";
import type { Tally } from "../measure/tally.ts";
import type {
  AllowGain,
  Blame,
  Easing,
  Regeneration,
  RoleFailure,
  ShapeFigures,
  WhatIfLosses,
} from "../result/evidence.ts";
import { type Address, addressOf } from "../sources/batch.ts";
import { median } from "../stats/averages.ts";
import { amountOf, type Estimate, rateOf } from "../stats/intervals.ts";
import type { Mean } from "../stats/mean.ts";
import {
  baselineRule,
  enforcedStep,
  pickerOf,
  presetOrBaseline,
  presetOrUsual,
  untunedPicker,
} from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { inShownOrder } from "../tables/map-shapes.ts";
import {
  enforcing,
  type GoalsStep,
  goalsStepOf,
  isGoalsStep,
  pickersOf,
  type Step,
  withoutGoals,
} from "../tables/picker.ts";
import type { Picks } from "../tables/picks.ts";
import { joinReadings, type ReadingNotes } from "../tables/reading-notes.ts";
import { type MissedTarget, missedIn } from "./max-bad.ts";

const USUAL_MAPS = 200;
/** The share of maps that mending must change to be worth a word. */
const WORTH_MENDING = 0.02;

/** One source's maps in one bucket. A figure is null where no map could supply it. */
export interface Checked extends WhatIfLosses {
  name: string;
  source: string;
  maps: number;
  unusable: number;
  /** The loss under the study's goals; without goals, the share of maps with a failure, a fault or anything broken. */
  bad: Estimate | null;
  meanDepth: Estimate | null;
  leafShare: Estimate | null;
  /** The means of the facts of the whole map. */
  dungeon: Record<string, Estimate | null>;
  /** Those facts again, beside their means among the levels that a game keeps. */
  moved: ShapeFigures[];
  /** The targets and the objective. Those that need a bot are left out, since a few plays would say nothing. */
  targets: (TargetFigures & { want: string })[];
  objective?: { want: string; figure: Estimate };
  /** The words for what is broken that some level's `missed` has. */
  broken: { what: string; rate: Estimate }[];
  failures: Estimate | null;
  noFinalRoom: Estimate | null;
  /** `typical` is the nearest that the median map comes to meeting it, among the rooms that reach it. */
  skipped: { condition: string; rate: Estimate | null; typical: number }[];
  tooClose: Estimate | null;
  unreachable: Estimate | null;
  doorFaults: Estimate | null;
  unsoundDoorways: number;
  /** `unmet` is the share of maps on which no candidate meets it. Its easing is under enforced goals. */
  goals: ({ goal: string; missed: Estimate | null; unmet: number } & Easing)[];
  /** With goals and maps: the loss under today's picker, under the preset's weights alone, and with the goals enforced. */
  ladder?: { today: number; weightsAlone?: number; enforced?: number };
  /** The causes of the loss, under the preset as it is and with the goals enforced. */
  blame?: { preset: Blame; enforced?: Blame };
  /** Why roles stay empty, with the goals enforced. */
  roles?: RoleFailure[];
  withAllowed?: AllowGain;
  /** What `mend: true` would do, where that is a gain. */
  withMending?: MendingGain;
  regeneration?: Regeneration;
  secondsPerMap?: number;
  findings: Finding[];
  worst: { address: Address; why: string[] }[];
}

/** What `check` tries. `today` is the study's baseline, and `weightsOnly` the preset's weights under the baseline's rule. */
function candidatesFor(study: Study, given: Preset | undefined, count = USUAL_MAPS) {
  const chosen = presetOrUsual(study, given);
  const pickers = pickersOf(chosen.preset);
  const presetGoals = goalsStepOf(chosen.preset);
  const adviceSample = adviceSampleFor(study, count / study.buckets.length);
  if (given?.start || study.goals.length === 0) adviceSample.whatIfs = {};
  const asItIs: PresetCandidate = {
    ...chosen,
    pickers,
    enforced: presetGoals,
    facts: SYMPTOM_FACTS,
    findsFaults: true,
    adviceSample,
    record: { reasons: true, aims: true, shapes: true },
  };
  if (study.goals.length === 0) return { asItIs };

  const withRule = (ruleOf: (bucket: number) => Step[]) =>
    [...new Set([...pickers, ...study.buckets].map(({ minRooms }) => minRooms))]
      .sort((a, b) => a - b)
      .map((minRooms) => ({
        ...pickers[bucketIndex(pickers, minRooms)],
        minRooms,
        rule: ruleOf(bucketIndex(study.buckets, minRooms)),
      }));
  const goals = given && presetGoals.goals.length > 0 ? presetGoals : enforcedStep(study);
  const enforcingPickers = (step: GoalsStep) =>
    given
      ? pickers.map((picker) =>
          picker.rule.some(isGoalsStep) ? picker : { ...picker, rule: enforcing(withoutGoals(picker.rule), step) },
        )
      : withRule((bucket) => untunedPicker(study, bucket).rule);
  const enforced: PresetCandidate = {
    ...chosen,
    pickers: goals ? enforcingPickers(goals) : pickers,
    enforced: goals,
    record: { reasons: true },
  };

  if (given && digest(given) !== digest(study.baseline)) {
    const today = { ...presetOrBaseline(study), pickers: pickersOf(study.baseline) };
    return {
      asItIs,
      enforced,
      today,
      weightsOnly: { ...chosen, pickers: withRule((bucket) => baselineRule(study, bucket)) },
    };
  }
  const baseline = study.buckets.map(({ minRooms }, bucket) => ({
    minRooms,
    ...pickerOf(study.baseline, study, bucket),
  }));
  return { asItIs, enforced, today: given || study.namesBaseline ? asItIs : { ...chosen, pickers: baseline } };
}

/** Picks on a batch of each source's maps, with the study's usual preset or the `given` one, and tallies what is wrong. */
export async function check(
  maps: StudyMaps,
  given: Preset | undefined,
  count?: number,
): Promise<{ buckets: Checked[]; missedTargets: MissedTarget[]; problems: string[] } & HowRead> {
  const { study } = maps;
  const { goals, buckets, sources } = study;
  const candidates = candidatesFor(study, given, count);
  const { preset, pickers } = candidates.asItIs;
  const symptoms = buckets.map(() => sources.map(() => new Symptoms(goals, pickers, mendingIn(preset.mend) ?? [])));
  const measured = await measure<PresetCandidate, FreshChunk>(
    Object.values(candidates),
    new FreshMaps(maps, { maps: count, usual: USUAL_MAPS }),
    {
      onChunk({ source, batches: [batch] }, pickedBy) {
        const { picks, flaws } = pickedBy(candidates.asItIs) as { picks: Picks; flaws: BatchPicks["flaws"] };
        for (const [map, rooms] of picks.rooms.entries())
          symptoms[bucketIndex(buckets, rooms)][source].add(picks, flaws[map], map, addressOf(batch, map));
      },
    },
  );
  const asItIs = measured.of(candidates.asItIs);
  const enforces = candidates.enforced?.enforced !== undefined;

  const checked = sources.flatMap(({ name: sourceName }, source) =>
    buckets.map(({ name }, bucket): Checked => {
      const tallyOf = (candidate?: PresetCandidate) => candidate && measured.of(candidate).tallies[bucket][source];
      const tally = asItIs.tallies[bucket][source];
      const enforced = tallyOf(candidates.enforced);
      const { shapes, objective, targets } = asItIs.figures(bucket, source);
      const wanted = aimsFor(study, bucket).targets;
      const [{ made }] = shapes;
      const figures = {
        name,
        source: sourceName,
        ...figuresOf(tally, symptoms[bucket][source], enforced ?? tally),
        targets: targets.filter((_, at) => isFor(wanted[at], sourceName) && !isPlayed(wanted[at].fact)),
        objective: study.objective && objective && { want: statisticText(study.objective), figure: objective.figure },
        moved: shapeFigures(shapeChanges({ shapes }, { shapes })),
        withAllowed: allowGainIn([enforced ?? tally]),
        dungeon: Object.fromEntries(
          inShownOrder(made.facts).map((fact) => [fact, made.maps > 0 ? amountOf([made.of(fact)]) : null]),
        ),
      };
      if (!candidates.enforced || !enforced || tally.maps === 0) return figures;
      return {
        ...figures,
        ladder: {
          today: measured.of(candidates.today).tallies[bucket][source].loss.mean,
          weightsAlone: tallyOf(candidates.weightsOnly)?.loss.mean,
          enforced: enforces ? enforced.loss.mean : undefined,
        },
        blame: { preset: blameIn([tally]), enforced: enforces ? blameIn([enforced]) : undefined },
        roles: roleFailuresIn([enforced], goals),
        ...whatIfLossesIn([enforced]),
        regeneration: enforces ? measured.of(candidates.enforced).figures(bucket, source).regeneration : undefined,
        secondsPerMap: maps.inputs[source].secondsPerMap[bucket] ?? undefined,
      };
    }),
  );
  return {
    buckets: checked,
    missedTargets: missedIn(asItIs),
    problems: asItIs.readings.flatMap(({ problems }) => problems),
    ...howRead(joinReadings(...asItIs.readings), study),
  };
}

/** What was made of the maps' text, that a designer may not have meant. */
export interface HowRead {
  /** The commonest first. `on` is what had it. */
  ignored: { what: string; on: string; count: number }[];
  floorCharacters: string[];
  notes: string[];
}

function howRead(reading: ReadingNotes, { goals }: Study): HowRead {
  const { ignored, floor } = reading;
  const entries = [...ignored].map(([text, count]) => {
    const [what, on] = JSON.parse(text);
    return { what, on, count };
  });
  return {
    ignored: entries.sort((a, b) => b.count - a.count),
    floorCharacters: [...floor.keys()].sort(),
    notes: remarksOn(reading, goals, { aboutFloor: false }),
  };
}

function figuresOf(
  tally: Tally,
  symptoms: Symptoms,
  enforced: Tally,
): Omit<Checked, "name" | "source" | "targets" | "dungeon" | "moved"> {
  const rate = (figure: Mean) => (figure.count > 0 ? rateOf([figure]) : null);
  const count = (kind: Symptom) => symptoms.seen.get(kind)?.count ?? 0;
  return {
    maps: tally.maps,
    unusable: symptoms.unusable,
    bad: rate(tally.goals.length > 0 ? tally.loss : symptoms.flawed),
    meanDepth: symptoms.depth.count > 0 ? amountOf([symptoms.depth]) : null,
    leafShare: rate(symptoms.leaf),
    broken: BROKEN_WORDS.flatMap((what, bit) =>
      tally.broken[bit].mean > 0 ? { what, rate: rateOf([tally.broken[bit]]) } : [],
    ),
    failures: rate(symptoms.failed),
    noFinalRoom: rate(symptoms.noFinalRoom),
    skipped: [...tally.conditions]
      .filter(([step]) => step !== GOALS)
      .map(([condition, counts]) => ({
        condition,
        rate: rate(counts.skipped),
        typical: median(counts.nearest),
      })),
    tooClose: rate(symptoms.tooClose),
    unreachable: rate(symptoms.unreachable),
    doorFaults: rate(symptoms.doorFaults),
    unsoundDoorways: count("corner") + count("along-wall"),
    goals: tally.goals.map(({ missed, absent }, at) => ({
      goal: wantOf(symptoms.goals[at]),
      missed: rate(missed),
      unmet: absent.mean,
      ...easingOf([enforced], symptoms.goals[at], at),
    })),
    withMending: symptoms.mending.maps > WORTH_MENDING * tally.maps ? symptoms.mending : undefined,
    findings: findingsOf(tally, symptoms, enforced),
    worst: symptoms.worst.map(({ address, why }) => ({ address, why })),
  };
}
