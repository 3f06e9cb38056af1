import { digest } from "../base/digest.ts";
import { NONE } from "../core/base/dungeon.ts";
import { MAX_CONDITIONS } from "../core/preset/check-roles.ts";
import { parseCondition } from "../core/preset/condition.ts";
import { FINAL_ROLE } from "../core/preset/roles.ts";
import { termsOf } from "../core/preset/rules.ts";
import { needsPlays, statisticsOf } from "../evaluate/aims.ts";
import { PLAYABLE } from "../evaluate/level-facts.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { goalsStepOf, isGoalsStep, letsGuards, pickersOf } from "../evaluate/picker.ts";
import { factsFor } from "../evaluate/statistic.ts";
import type { TableSpec } from "../evaluate/table-spec.ts";
import { conditionOf } from "../evaluate/vacancies.ts";
import { type Advising, GUARDING_GOAL, MAPS_IN_SAMPLE } from "../evaluate/what-ifs.ts";
import type { Tabulation } from "../execute/tabulate.ts";
import { isRolesGoal } from "../level/goals.ts";
import type { Preset } from "../level/preset.ts";
import { presets } from "../level/preset.ts";
import type { RunSplit } from "../sources/requests.ts";
import type { OpenStep } from "../study/pickers.ts";
import {
  countingOf,
  enforcedGoals,
  enforces,
  openRule,
  pickerOf,
  ruleAlone,
  untunedPicker,
  untunedPreset,
} from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { searchesSettings, searchesThresholds } from "../study/study.ts";

/** The columns that some rules need. */
function columnsFor(rules: (Step | OpenStep)[][], more: string[]): Pick<TableSpec, "facts" | "enforced" | "guarding"> {
  const steps = rules.flat();
  return {
    facts: [...steps.flatMap((step) => (isGoalsStep(step) ? [] : step.fact)), ...more],
    enforced: steps.filter(isGoalsStep),
    guarding: letsGuards(steps),
  };
}

/** For a study that judges so many of a generator's maps. */
export function advisingFor(study: Study, maps: number): Advising {
  const whatIfs: Advising["whatIfs"] = {};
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
  const models = split !== "test" && needsPlays(study);
  const [tests, searches] = [split === "test" || split === "files", split !== "test"];
  const rules = buckets.flatMap((_, bucket) => [
    openRule(study, bucket),
    ...(tests
      ? [study.baseline, presets["leaf-first"]].map((preset) => pickerOf(preset, study, bucket).rule)
      : [ruleAlone(study, bucket)]),
  ]);
  return {
    special,
    terms: termsOf(terms),
    goals,
    counting: countingOf(study),
    startless: study.start !== undefined,
    advising: tests ? advisingFor(study, study.maps.test) : undefined,
    aims:
      searches && (statistics.length > 0 || study.maxAttempts) ? { statistics, kept: enforcedGoals(study) } : undefined,
    shapes: tests || searchesSettings(study),
    ...columnsFor(rules, tests ? [...goals.map((goal) => conditionOf(goal).fact), ...factsFor(statistics)] : []),
    clues: models ? [PLAYABLE, ...cluesOf(study)] : undefined,
  };
}

/** Tables that are only scored, and may hold millions of maps, keep only what the rules in play could pick. */
export function tablingFor(study: Study, split: RunSplit): Pick<Tabulation, "spec" | "onlyFor" | "passing"> {
  const own = { spec: specFor(study, split), passing: split !== "train" };
  if (split === "test" || searchesThresholds(study) || needsPlays(study) || (study.taught && study.objective))
    return own;
  return {
    ...own,
    onlyFor: study.buckets.map((_, bucket) => [ruleAlone(study, bucket), untunedPicker(study, bucket).rule]),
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
    counting: countingOf(study),
    startless: (preset.start ?? study.start) !== undefined,
    goalsSpecial,
    shapes: true,
    ...columnsFor(rules, facts),
  };
}
