import { letsGuards, pickersOf } from "../evaluate/picker.ts";
import type { Condition } from "../level/condition.ts";
import { conditionText, parseCondition, parseConditionOn } from "../level/condition.ts";
import { FACT_NAMES, factNamed } from "../level/facts.ts";
import { isBounded } from "../level/fill-roles.ts";
import { costOf, GOALS, goalsOf } from "../level/goals.ts";
import type { Preset, SettingsBySource } from "../level/preset.ts";
import { factsWithin, isRolesFact, rolesIn } from "../level/roles.ts";
import { neededByTerms, termsOf } from "../level/score.ts";

/** `of` is -1 for a plain fact. Otherwise the fact is a relation to the final room (0) or to a role (from 1). */
export interface CodedCondition extends Condition {
  text: string;
  of: number;
}

/** Negative for a penalty. A fact that is `scaled` is divided by the map's largest. */
export interface CodedTerm {
  fact: string;
  of: number;
  weight: number;
  scaled: boolean;
}

/** A preset with all its text parsed, as the ports hold it. */
export interface CodedPreset {
  special: string[];
  /** All that there are, those that need rectangles, and those of the terms and roles that a map must have. */
  facts: string[];
  needRectangles: string[];
  needed: string[];
  /** Costs are in millionths. */
  goals: (CodedCondition & { cost: number })[];
  /** `names` are the roles that it needs filled, counted as for `of`. */
  roles: {
    name: string;
    count: number;
    opens: number;
    names: number[];
    goals: CodedCondition[];
    prefer: CodedTerm[];
  }[];
  /** The step "goals" has that text and fact. Terms stand in the order of the sum. */
  buckets: {
    name: string;
    minRooms: number;
    guarding: boolean;
    rule: CodedCondition[];
    terms: CodedTerm[];
    settings: SettingsBySource;
  }[];
}

const coded = (text: string, { fact, op, value }: Condition, of = -1): CodedCondition => ({
  text,
  fact,
  of,
  op,
  value,
});

export function codedPreset(preset: Preset): CodedPreset {
  const [terms, goals, pickers] = [termsOf(preset.terms), goalsOf(preset), pickersOf(preset)];
  const rolesFacts = goals.map(({ fact }) => fact).filter(isRolesFact);
  return {
    special: preset.special,
    facts: FACT_NAMES,
    needRectangles: FACT_NAMES.filter((fact) => factNamed(fact).needs),
    needed: [...new Set([...neededByTerms(terms), ...rolesFacts.flatMap(factsWithin)])],
    goals: goals.flatMap((goal) =>
      isRolesFact(goal.fact) ? [] : { ...coded(conditionText(goal), goal), cost: costOf(goal) },
    ),
    roles: rolesFacts.flatMap(rolesIn).map(({ name, count, opens, goals, prefer }) => ({
      ...{ name, count, opens: opens ?? -1 },
      names: [...new Set([...goals, ...prefer, { of: opens }].flatMap(({ of }) => of ?? []))],
      goals: goals.map(({ text, fact, of }) =>
        coded(
          text,
          parseConditionOn(text, () => fact),
          of,
        ),
      ),
      prefer: prefer.map((term) => ({
        fact: term.fact,
        of: term.of ?? -1,
        weight: term.weight,
        scaled: !isBounded(term),
      })),
    })),
    buckets: preset.buckets.map(({ name, minRooms, rule, weights, settings = {} }, at) => ({
      ...{ name, minRooms, settings, guarding: letsGuards(pickers[at].rule) },
      rule: rule.map((text) => coded(text, text === GOALS ? { fact: text, op: "==", value: 0 } : parseCondition(text))),
      terms: terms.map(({ fact, sign }) => ({
        fact,
        of: -1,
        weight: sign * (weights[fact] ?? 0),
        scaled: !factNamed(fact).bounded,
      })),
    })),
  };
}
