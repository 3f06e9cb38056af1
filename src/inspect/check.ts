import { findingsOf } from "../advice/findings.ts";
import { SYMPTOM_FACTS, type Symptom, Symptoms } from "../advice/symptoms.ts";
import { thinGainOf } from "../advice/thin-walls.ts";
import { ThingTally } from "../advice/thing-tally.ts";
import { whatIfLossesIn } from "../advice/what-ifs.ts";
import { aimsFor, isFor } from "../aims/aims.ts";
import { isPlayed } from "../aims/level-facts.ts";
import { statisticText } from "../aims/statistic.ts";
import type { Target } from "../aims/target.ts";
import { digest } from "../base/digest.ts";
import { BROKEN_WORDS } from "../core/preset/broken.ts";
import { GOALS } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { unlessEmpty } from "../dungeon/write.ts";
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
import { addressOf } from "../sources/batch.ts";
import { median } from "../stats/averages.ts";
import { amountOf, rateOf } from "../stats/intervals.ts";
import type { Mean } from "../stats/mean.ts";
import {
  baselineRule,
  enforcedStep,
  pickerOf,
  presetOrBaseline,
  presetOrUsual,
  presetToFinishWith,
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
import { missedIn } from "./max-bad.ts";

export const USUAL_MAPS = 200;
/** The share of maps that mending must change to be worth a word. */
const WORTH_MENDING = 0.02;

/** One source's maps in one bucket. A figure is null where no map could supply it. */
export type Checked = Awaited<ReturnType<typeof check>>["buckets"][number];

/** What `check` tries. `today` is the study's baseline, and `weightsOnly` the preset's weights under the baseline's rule. */
function candidatesFor(study: Study, given: Preset | undefined, count = USUAL_MAPS) {
  const chosen = presetOrUsual(study, given);
  const pickers = pickersOf(chosen.preset);
  const presetGoals = goalsStepOf(chosen.preset);
  const adviceSample = adviceSampleFor(study, count / study.buckets.length);
  if (given?.start || study.goals.length === 0) adviceSample.whatIfs = {};
  const finishing = presetToFinishWith(study, given);
  const asItIs: PresetCandidate = {
    ...chosen,
    pickers,
    enforced: presetGoals,
    facts: SYMPTOM_FACTS,
    findsFaults: true,
    countsThings: finishing.things && finishing,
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
    const weightsOnly = { ...chosen, pickers: withRule((bucket) => baselineRule(study, bucket)) };
    return { asItIs, enforced, today, weightsOnly };
  }
  const baseline = study.buckets.map(({ minRooms }, bucket) => ({
    minRooms,
    ...pickerOf(study.baseline, study, bucket),
  }));
  return { asItIs, enforced, today: given || study.namesBaseline ? asItIs : { ...chosen, pickers: baseline } };
}

/** Picks on a batch of each source's maps, with the study's usual preset or the `given` one, and tallies what is wrong. */
export async function check(maps: StudyMaps, given: Preset | undefined, count?: number) {
  const { study } = maps;
  const { goals, buckets, sources } = study;
  const candidates = candidatesFor(study, given, count);
  await maps.verify();
  for (const source of maps.sources) await source.learnIfRoomsIgnored?.();
  const { preset, pickers } = candidates.asItIs;
  const symptoms = buckets.map(() => sources.map(() => new Symptoms(goals, pickers, mendingIn(preset.mend) ?? [])));
  const thingTallies = buckets.map(() => sources.map(() => new ThingTally()));
  const measured = await measure<PresetCandidate, FreshChunk>(
    Object.values(candidates),
    new FreshMaps(maps, { maps: count, usual: USUAL_MAPS }),
    {
      onChunk({ source, batches: [batch] }, pickedBy) {
        const { picks, flaws, things } = pickedBy(candidates.asItIs) as Omit<BatchPicks, "picks"> & { picks: Picks };
        for (const [map, rooms] of picks.rooms.entries()) {
          const [bucket, address] = [bucketIndex(buckets, rooms), addressOf(batch, map)];
          symptoms[bucket][source].add(picks, flaws[map], map, address);
          if (things[map]) thingTallies[bucket][source].add(things[map], address);
        }
      },
    },
  );
  const asItIs = measured.of(candidates.asItIs);
  const enforces = candidates.enforced?.enforced !== undefined;

  /** Where the loss comes from. Undefined without goals or without maps. */
  function causesIn(bucket: number, source: number) {
    const tallyOf = (candidate: PresetCandidate) => measured.of(candidate).tallies[bucket][source];
    const tally = tallyOf(candidates.asItIs);
    if (!candidates.enforced || tally.maps === 0) return undefined;
    const enforced = tallyOf(candidates.enforced);
    return {
      /** The loss under today's picker, under the preset's weights alone, and with the goals enforced. */
      ladder: {
        today: tallyOf(candidates.today).loss.mean,
        weightsAlone: candidates.weightsOnly && tallyOf(candidates.weightsOnly).loss.mean,
        enforced: enforces ? enforced.loss.mean : undefined,
      },
      blame: { preset: blameIn([tally]), enforced: enforces ? blameIn([enforced]) : undefined },
      roles: roleFailuresIn([enforced], goals),
      ...whatIfLossesIn([enforced]),
      regeneration: enforces ? measured.of(candidates.enforced).figures(bucket, source).regeneration : undefined,
      secondsPerMap: maps.inputs[source].secondsPerMap[bucket] ?? undefined,
    };
  }

  const checked = sources.flatMap(({ name: sourceName }, source) =>
    buckets.map(({ name }, bucket) => {
      const enforced = measured.of(candidates.enforced ?? candidates.asItIs).tallies[bucket][source];
      const { shapes, objective, targets } = asItIs.figures(bucket, source);
      const wanted = aimsFor(study, bucket).targets;
      const [{ made }] = shapes;
      return {
        name,
        source: sourceName,
        ...figuresOf(asItIs.tallies[bucket][source], symptoms[bucket][source], enforced),
        /** Targets that need a bot are left out, since a few plays would say nothing. */
        targets: targets.filter((_, at) => isFor(wanted[at], sourceName) && !isPlayed(wanted[at].fact)),
        objective: study.objective && objective && { want: statisticText(study.objective), figure: objective.figure },
        /** The facts of the whole map, beside their means among the levels that a game keeps. */
        moved: shapeFigures(shapeChanges({ shapes }, { shapes })),
        withAllowed: allowGainIn([enforced]),
        things: unlessEmpty(thingTallies[bucket][source].figures),
        /** The means of the facts of the whole map. */
        dungeon: Object.fromEntries(
          inShownOrder(made.facts).map((fact) => [fact, made.maps > 0 ? amountOf([made.of(fact)]) : null]),
        ),
        ...causesIn(bucket, source),
      };
    }),
  );
  return {
    buckets: checked,
    /** For each bucket. A target is judged on all its sources together, as a run judges it. */
    targets: buckets.map((_, bucket) => {
      const wanted = aimsFor(study, bucket).targets;
      const isJudged = (target: Target) => !isPlayed(target.fact) && sources.some(({ name }) => isFor(target, name));
      return asItIs.figures(bucket).targets.filter((_, at) => isJudged(wanted[at]));
    }),
    missedTargets: missedIn(asItIs),
    problems: asItIs.readings.flatMap(({ problems }) => problems),
    ...howRead(joinReadings(...asItIs.readings), study),
  };
}

/** What was made of the maps' text, that a designer may not have meant. */
export type HowRead = ReturnType<typeof howRead>;

function howRead(reading: ReadingNotes, { goals, play }: Study) {
  const { ignored, floor } = reading;
  const entries = [...ignored].map(([text, count]) => {
    const [what, on]: string[] = JSON.parse(text);
    return { what, on, count };
  });
  entries.sort((a, b) => b.count - a.count);
  return {
    /** What the maps had that means nothing here, the commonest first. `on` is the kind of thing that had it. */
    ignored: play ? [] : entries,
    /** The same, where a bot gets the maps with all that they hold. */
    forBot: play && entries,
    floorCharacters: [...floor.keys()].sort(),
    notes: remarksOn(reading, goals, { aboutFloor: false }),
  };
}

function figuresOf(tally: Tally, symptoms: Symptoms, enforced: Tally) {
  const rate = (figure: Mean) => (figure.count > 0 ? rateOf([figure]) : null);
  const count = (kind: Symptom) => symptoms.seen.get(kind)?.count ?? 0;
  return {
    maps: tally.maps,
    unusable: symptoms.unusable,
    /** The loss under the study's goals; without goals, the share of maps with a failure, a fault or anything broken. */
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
        /** The nearest that the median map comes to meeting the condition, among the rooms that reach it. */
        typical: median(counts.nearest),
      })),
    tooClose: rate(symptoms.tooClose),
    unreachable: rate(symptoms.unreachable),
    doorFaults: rate(symptoms.doorFaults),
    unsoundDoorways: count("corner") + count("along-wall"),
    unusedSockets: symptoms.seen.get("unused-socket")?.count,
    goals: tally.goals.map(({ missed, absent }, at) => ({
      goal: wantOf(symptoms.goals[at]),
      missed: rate(missed),
      /** The share of maps on which no room that could be final meets the goal. */
      unmet: absent.mean,
      ...easingOf([enforced], symptoms.goals[at], at),
    })),
    /** What `mend: true` would do, where that is a gain. */
    withMending: symptoms.mending.maps > WORTH_MENDING * tally.maps ? symptoms.mending : undefined,
    /** What `thinWalls: true` would do, where the maps look as if they had them. */
    withThinWalls: thinGainOf(symptoms.thinReadings, tally.maps - symptoms.unusable),
    findings: findingsOf(tally, symptoms, enforced),
    worst: symptoms.worst.map(({ address, why }) => ({ address, why })),
  };
}
