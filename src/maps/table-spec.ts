import { digest } from "../base/digest.ts";
import { pickersOf } from "../evaluate/judge.ts";
import type { TableSpec } from "../evaluate/table-builder.ts";
import type { Tabulation } from "../execute/tabulate.ts";
import { isGoalsOnly } from "../level/facts.ts";
import type { Preset } from "../level/preset.ts";
import { termsOf } from "../level/score.ts";
import type { RunSplit } from "../sources/requests.ts";
import { pickerOf, type Study, searchesThresholds } from "../study/study.ts";

const baselineRules = (study: Study) => study.buckets.map((_, bucket) => pickerOf(study.baseline, study, bucket).rule);

/** Every split needs the rules' facts. Validation maps also try the goals as conditions, and test maps chart them. */
export function specFor(study: Study, split: RunSplit): TableSpec {
  const { special, terms, goals, rule = [] } = study;
  const ofGoals = goals.filter(({ fact }) => split === "test" || (split === "validation" && !isGoalsOnly(fact)));
  const facts = [...baselineRules(study).flat(), ...rule, ...ofGoals].map(({ fact }) => fact);
  return { special, terms: termsOf(terms), goals, facts };
}

/** Training tables, which may hold millions of maps, keep only what the rules in play could pick. */
export function tablingFor(study: Study, split: RunSplit): Pick<Tabulation, "spec" | "onlyFor"> {
  const spec = specFor(study, split);
  if (split !== "train" || searchesThresholds(study)) return { spec };
  const own = study.rule ? [study.rule.map(({ fact, op, low }) => ({ fact, op, value: low }))] : [];
  return { spec, onlyFor: baselineRules(study).map((rule) => [rule, ...own]) };
}

/** What it takes to pick as a preset does, and to judge that by the study's goals. */
export function specUnder(preset: Preset, study: Study, more: string[] = []): TableSpec {
  const facts = [...pickersOf(preset).flatMap(({ rule }) => rule.map(({ fact }) => fact)), ...more];
  const goalsSpecial = digest(preset.special) === digest(study.special) ? undefined : study.special;
  return { special: preset.special, terms: termsOf(preset.terms), facts, goals: study.goals, goalsSpecial };
}
