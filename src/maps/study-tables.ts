import { needsPlays, statisticsOf } from "../aims/aims.ts";
import { PLAYABLE } from "../aims/level-facts.ts";
import { factsFor } from "../aims/statistic.ts";
import { digest } from "../base/digest.ts";
import { NONE } from "../core/base/numbers.ts";
import { MAX_CONDITIONS } from "../core/preset/check-roles.ts";
import { parseCondition } from "../core/preset/condition.ts";
import { rulesOf, termsOf } from "../core/preset/parsed-preset.ts";
import { FINAL_ROLE } from "../core/preset/roles.ts";
import { factsOfThings } from "../core/preset/things.ts";
import type { Tabulation } from "../execute/tabulate.ts";
import { isRolesGoal } from "../level/goal-words.ts";
import { type Preset, presets } from "../level/preset.ts";
import type { RunSplit } from "../sources/requests.ts";
import {
  baselineRule,
  countingOf,
  enforcedGoals,
  enforces,
  type OpenStep,
  openRule,
  pickerOf,
  presetToFinishWith,
  untunedPicker,
  untunedPreset,
} from "../study/pickers.ts";
import { ranksByLossAlone, type Study, searchesSettings, searchesThresholds } from "../study/study.ts";
import { type AdviceSample, GUARDING_GOAL, MAPS_IN_SAMPLE } from "../tables/advice-columns.ts";
import { goalsStepOf, isGoalsStep, letsGuards, type Picker, pickersOf, type Step } from "../tables/picker.ts";
import { conditionOf } from "../tables/roles-column.ts";
import type { TableSpec } from "../tables/table-spec.ts";

/** The columns that some rules need. */
function columnsFor(rules: (Step | OpenStep)[][], more: string[]): Pick<TableSpec, "facts" | "enforced" | "guarding"> {
  const steps = rules.flat();
  return {
    facts: [...steps.flatMap((step) => (isGoalsStep(step) ? [] : step.fact)), ...more],
    enforced: steps.filter(isGoalsStep),
    guarding: letsGuards(steps),
  };
}

const thingFactsIn = (preset: Preset) => factsOfThings(rulesOf(preset).things);

/** For a study that judges so many of a generator's maps. */
export function adviceSampleFor(study: Study, maps: number): AdviceSample {
  const whatIfs: AdviceSample["whatIfs"] = {};
  if (enforces(study) && study.start === undefined) whatIfs.anyStart = untunedPreset({ ...study, start: "any" });
  if (enforces(study) && !letsGuards(openRule(study, 0)) && study.goals.length < MAX_CONDITIONS) {
    const guarding = { kind: "fact", cost: 1, enforce: true, ...parseCondition(GUARDING_GOAL) } as const;
    whatIfs.guarding = untunedPreset({ ...study, goals: [guarding, ...study.goals] });
  }
  return { oneIn: Math.ceil(maps / MAPS_IN_SAMPLE) || 1, whatIfs };
}

const ROLES_AS_CLUES = 3;

/** Beside the terms, the facts by which a bot's answers are foreseen. */
export function cluesOf({ goals }: Study): string[] {
  const keys = (goals.find(isRolesGoal)?.roles ?? []).filter(({ opens }) => opens !== NONE).slice(0, ROLES_AS_CLUES);
  return ["depth", "area", ...keys.map(({ name }) => `${name}.detour.${FINAL_ROLE}`)];
}

/** Every split needs the rules' facts. Test maps also meet the baseline and simpler pickers, and chart the goals and the targets. Files serve all three. */
export function specFor(study: Study, split: RunSplit | "files"): TableSpec {
  const { special, terms, goals, buckets } = study;
  const statistics = statisticsOf(study);
  const [tests, searches] = [split === "test" || split === "files", split === "train" || split === "files"];
  const aimFacts = split === "train" ? [] : factsFor(statistics);
  const rules = buckets.flatMap((_, bucket) => [
    openRule(study, bucket),
    ...(tests
      ? [study.baseline, presets["leaf-first"]].map((preset) => pickerOf(preset, study, bucket).rule)
      : [baselineRule(study, bucket)]),
  ]);
  return {
    special,
    terms: termsOf(terms),
    goals,
    thingFacts: thingFactsIn(untunedPreset(study)),
    counting: countingOf(study),
    startless: study.start !== undefined,
    adviceSample: tests ? adviceSampleFor(study, study.maps.test) : undefined,
    aims:
      searches && (statistics.length > 0 || study.maxAttempts) ? { statistics, kept: enforcedGoals(study) } : undefined,
    shapes: tests || searchesSettings(study) || (split === "validation" && !ranksByLossAlone(study)),
    ...columnsFor(rules, [...(tests ? goals.map((goal) => conditionOf(goal).fact) : []), ...aimFacts]),
    clues: searches && needsPlays(study) ? [PLAYABLE, ...cluesOf(study)] : undefined,
  };
}

/** Tables that are only scored, and may hold millions of maps, keep only what the rules in play could pick. */
export function tablingFor(study: Study, split: RunSplit): Pick<Tabulation, "spec" | "onlyFor" | "usedOnce"> {
  const tabling = { spec: specFor(study, split), usedOnce: split !== "train" };
  const isMeasuredInFull = split === "test" || (split === "validation" && !ranksByLossAlone(study));
  if (isMeasuredInFull || searchesThresholds(study) || needsPlays(study) || (study.taught && study.objective))
    return tabling;
  return {
    ...tabling,
    onlyFor: study.buckets.map((_, bucket) => [baselineRule(study, bucket), untunedPicker(study, bucket).rule]),
  };
}

/** What it takes to pick as a preset does, or by its score under `others` rules, and to judge that by the study's goals. */
export function specUnder(preset: Preset, study: Study, others: Picker[] = [], more: string[] = []): TableSpec {
  const rules = [...[...pickersOf(preset), ...others].map(({ rule }) => rule), [goalsStepOf(preset)]];
  const goalsSpecial = digest(preset.special) === digest(study.special) ? undefined : study.special;
  const facts = [...more, ...(goalsSpecial ? [] : study.goals.map((goal) => conditionOf(goal).fact))];
  return {
    special: preset.special,
    terms: termsOf(preset.terms),
    goals: study.goals,
    thingFacts: thingFactsIn(study.things ? presetToFinishWith(study, preset) : preset),
    counting: countingOf(study),
    startless: (preset.start ?? study.start) !== undefined,
    goalsSpecial,
    shapes: true,
    ...columnsFor(rules, facts),
  };
}
