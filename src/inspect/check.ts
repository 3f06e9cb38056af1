import { digest } from "../base/digest.ts";
import { GOALS } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { BROKEN_WORDS } from "../core/preset/soundness.ts";
import { NO_EXIT_REMARK, wallsAdvice } from "../dungeon/remarks.ts";
import { aimsFor, isFor, NO_AIMS, statisticsOf } from "../evaluate/aims.ts";
import type { Allowing, Blame, Easing, RoleFailure } from "../evaluate/blame.ts";
import { allowingIn, blameIn, easingOf, roleFailuresIn } from "../evaluate/blame.ts";
import { type ShapeFigures, shapeFigures } from "../evaluate/drift.ts";
import { Ledger, movedBetween } from "../evaluate/figures.ts";
import { isPlayed } from "../evaluate/level-facts.ts";
import type { Step } from "../evaluate/picker.ts";
import { enforcing, goalsStepOf, isGoalsStep, pickersOf, withoutGoals } from "../evaluate/picker.ts";
import type { Reading } from "../evaluate/reading.ts";
import { joinReadings, missesExits, NOTHING_READ } from "../evaluate/reading.ts";
import type { Regeneration } from "../evaluate/regeneration.ts";
import { inShownOrder } from "../evaluate/shapes.ts";
import { factsFor, statisticText } from "../evaluate/statistic.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import { amountOf, type Mean, median, rateOf } from "../evaluate/statistics.ts";
import type { Tally } from "../evaluate/tally.ts";
import type { TargetFigures } from "../evaluate/targets.ts";
import { ROLES_COLUMN } from "../evaluate/vacancies.ts";
import { type WhatIfLosses, whatIfLossesIn } from "../evaluate/what-ifs.ts";
import type { Judging } from "../execute/judge-batch.ts";
import { isRolesGoal, wantOf } from "../level/goals.ts";
import { mendingIn, type Preset } from "../level/preset.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { sideOf, usualSide } from "../maps/study-maps.ts";
import { advisingFor } from "../maps/table-spec.ts";
import type { Address } from "../sources/batch.ts";
import { addressOf } from "../sources/batch.ts";
import { enforcedStep, pickerOf, ruleAlone, untunedPicker, usualPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Finding } from "./findings.ts";
import { findingsOf } from "./findings.ts";
import { type MissedTarget, missedIn } from "./gate.ts";
import type { MendingGain, Symptom } from "./symptoms.ts";
import { SYMPTOM_FACTS, Symptoms } from "./symptoms.ts";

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
  /** The same beside their means among the levels that a game keeps. */
  moved: ShapeFigures[];
  /** But for those that take a bot, whose few plays here would say nothing. */
  targets: (TargetFigures & { want: string })[];
  /** Unless it takes a bot. */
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
  /** Of the preset as it is, and with the goals enforced. */
  blame?: { preset: Blame; enforced?: Blame };
  /** Why roles stay empty, with the goals enforced. */
  roles?: RoleFailure[];
  withAllowed?: Allowing;
  /** What `mend: true` would do, where that is a gain. */
  withMending?: MendingGain;
  regeneration?: Regeneration;
  /** What its generator takes for a map. */
  secondsPerMap?: number;
  findings: Finding[];
  worst: { address: Address; why: string[] }[];
}

/** The ways in which a preset is tried: as it is, with goals enforced, and by its weights alone or else as today. */
function waysOf(study: Study, given: Preset | undefined): Judging["ways"] {
  const preset = given ?? usualPreset(study);
  const pickers = pickersOf(preset);
  const explain = study.goals;
  const own = goalsStepOf(preset);
  const goals = given && own.goals.length > 0 ? own : enforcedStep(study);
  const under = (ruleOf: (bucket: number) => Step[]) =>
    [...new Set([...pickers, ...study.buckets].map(({ minRooms }) => minRooms))]
      .sort((a, b) => a - b)
      .map((minRooms) => ({
        ...pickers[bucketIndex(pickers, minRooms)],
        minRooms,
        rule: ruleOf(bucketIndex(study.buckets, minRooms)),
      }));
  const enforced = given
    ? pickers.map((picker) =>
        !goals || picker.rule.some(isGoalsStep)
          ? picker
          : { ...picker, rule: enforcing(withoutGoals(picker.rule), goals) },
      )
    : under((bucket) => untunedPicker(study, bucket).rule);
  return [
    {
      pickers,
      detail: {
        facts: [...SYMPTOM_FACTS, ...factsFor(statisticsOf(study))],
        explain,
        enforced: own,
      },
    },
    {
      pickers: goals ? enforced : pickers,
      detail: {
        explain,
        facts: explain.some(isRolesGoal) ? [ROLES_COLUMN] : [],
        enforced: goals,
      },
    },
    {
      pickers:
        given || study.namesBaseline
          ? under((bucket) => ruleAlone(study, bucket))
          : study.buckets.map(({ minRooms }, bucket) => ({ minRooms, ...pickerOf(study.baseline, study, bucket) })),
    },
  ];
}

/** Picks on a batch of each source's maps, with the study's usual preset or the `given` one, and tallies what is wrong. */
export async function check(
  maps: StudyMaps,
  given: Preset | undefined,
  count?: number,
): Promise<{ buckets: Checked[]; missedTargets: MissedTarget[]; problems: string[] } & HowRead> {
  const { study } = maps;
  const { goals, buckets, sources } = study;
  const ways = waysOf(study, given).slice(0, goals.length > 0 ? undefined : 1);
  const isOther = given !== undefined && goals.length > 0 && digest(given) !== digest(study.baseline);
  const advising = advisingFor(study, (count ?? USUAL_MAPS) / buckets.length);
  if (given?.start || goals.length === 0) advising.whatIfs = {};
  const todayAt = given || study.namesBaseline ? 0 : ways.length - 1;
  const sides = [{ ...usualSide(study, given), ways, faults: true, advising }, ...(isOther ? [sideOf(study)] : [])];
  const ledgers = ways.map(({ pickers }, way) =>
    Ledger.open(way === 0 ? study : { ...study, ...NO_AIMS }, { goals, pickers, shapes: way === 0 }),
  );
  const today = Ledger.open({ ...study, ...NO_AIMS });
  const mending = mendingIn((given ?? usualPreset(study)).mend) ?? [];
  const symptoms = buckets.map(() => sources.map(() => new Symptoms(goals, ways[0].pickers, mending)));
  const readings = sources.map(() => NOTHING_READ);
  for await (const { source, batch, sides: judged } of maps.judgeFresh(sides, { maps: count, usual: USUAL_MAPS })) {
    const { picks, reading } = judged[0];
    readings[source] = joinReadings(readings[source], reading);
    today.addAll(source, judged[sides.length - 1].picks[todayAt]);
    for (const map of batch.ids.keys()) {
      const [twins] = ledgers.map((ledger, way) => ledger.add(source, picks[way], map));
      symptoms[today.bucketOf(picks[0], map)][source].add(judged[0], map, addressOf(batch, map), twins);
    }
  }

  const enforces = ways[1]?.detail?.enforced !== undefined;
  const checked = sources.flatMap((_, source) =>
    buckets.map(({ name }, at): Checked => {
      const [tally, enforced, alone] = ledgers.map(({ tallies }) => tallies[at][source]);
      const { shapes, objective, targets: all } = ledgers[0].figures(at, source);
      const aims = aimsFor(study, at);
      const targets = all.filter(
        (_, own) => isFor(aims.targets[own], sources[source].name) && !isPlayed(aims.targets[own].fact),
      );
      const [{ made }] = shapes;
      const figures = {
        ...{ name, source: sources[source].name, ...figuresOf(tally, symptoms[at][source], enforced), targets },
        objective: study.objective && objective && { want: statisticText(study.objective), figure: objective.figure },
        moved: shapeFigures(movedBetween({ shapes }, { shapes })),
        withAllowed: allowingIn([enforced ?? tally]),
        dungeon: Object.fromEntries(
          inShownOrder(made.facts).map((fact) => [fact, made.maps > 0 ? amountOf([made.of(fact)]) : null]),
        ),
      };
      if (!enforced || tally.maps === 0) return figures;
      return {
        ...figures,
        ladder: {
          today: today.tallies[at][source].loss.mean,
          weightsAlone: isOther ? alone.loss.mean : undefined,
          enforced: enforces ? enforced.loss.mean : undefined,
        },
        blame: { preset: blameIn([tally]), enforced: enforces ? blameIn([enforced]) : undefined },
        roles: roleFailuresIn([enforced], goals),
        ...whatIfLossesIn([enforced]),
        regeneration: enforces ? ledgers[1].figures(at, source).regeneration : undefined,
        secondsPerMap: maps.inputs[source].secondsPerMap[at] ?? undefined,
      };
    }),
  );
  return {
    buckets: checked,
    missedTargets: missedIn(ledgers[0]),
    problems: readings.flatMap(({ problems }) => problems),
    ...howRead(joinReadings(...readings), study),
  };
}

/** What was made of the maps' text, that a designer may not have meant. */
export interface HowRead {
  /** The commonest first. `on` is what had it. */
  ignored: { what: string; on: string; count: number }[];
  floorCharacters: string[];
  notes: string[];
}

function howRead(reading: Reading, { goals }: Study): HowRead {
  const { ignored, floor, walls } = reading;
  const entries = [...ignored].map(([text, count]) => {
    const [what, on] = JSON.parse(text);
    return { what, on, count };
  });
  return {
    ignored: entries.sort((a, b) => b.count - a.count),
    floorCharacters: [...floor.keys()].sort(),
    notes: [walls.length > 0 && wallsAdvice(walls), missesExits(reading, goals) && NO_EXIT_REMARK].filter(
      (note) => note !== false,
    ),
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
      .map(([condition, own]) => ({
        condition,
        rate: rate(own.skipped),
        typical: median(own.nearest),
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
