import { conditionText } from "../core/preset/condition.ts";
import type { Goal } from "../core/preset/goals.ts";
import { BROKEN_WORDS } from "../core/preset/soundness.ts";
import { isRolesGoal } from "../level/goals.ts";
import { signOf } from "./explain.ts";
import { average, meanOf, sum } from "./statistics.ts";
import { type Tally, VALUES_KEPT } from "./tally.ts";
import { type Vacancy, vacanciesOf } from "./vacancies.ts";

// These take a tally of each source, made with reasons, and weigh the sources equally.

/** Whose fault the loss is. The parts add up to it. */
export interface Blame {
  /** No candidate is better. */
  generator: number;
  /** Each step's, by removing better rooms than any that it leaves. */
  rule: { condition: string; loss: number }[];
  /** It passes over a better room among the eligible. */
  score: number;
}

export function blameIn(all: Tally[]): Blame {
  const tallies = all.filter(({ maps }) => maps > 0);
  const guarding = meanOf(tallies.map((tally) => tally.guarding));
  const steps = new Set(tallies.flatMap(({ conditions }) => [...conditions.keys()]));
  return {
    generator: meanOf(tallies.map(({ generator }) => generator)),
    rule: [
      ...(guarding > 0 ? [{ condition: "it guards no room", loss: guarding }] : []),
      ...[...steps].map((condition) => ({
        condition,
        loss: average(tallies.map(({ conditions, maps }) => (conditions.get(condition)?.blame ?? 0) / maps)),
      })),
    ],
    score: meanOf(tallies.map(({ score }) => score)),
  };
}

/** The share of maps on which a role is the first to stay empty, and what left it without rooms. */
export interface RoleFailure extends Vacancy {
  rate: number;
}

/** The commonest first. Undefined where the goals have no roles. */
export function roleFailuresIn(all: Tally[], goals: Goal[]): RoleFailure[] | undefined {
  const tallies = all.filter(({ maps }) => maps > 0);
  const goal = goals.find(isRolesGoal);
  const faults = [...new Set(tallies.flatMap(({ roleFaults }) => [...roleFaults.keys()]))].sort((a, b) => a - b);
  return (
    goal &&
    faults
      .map((fault) => ({
        ...vacanciesOf(goal.roles)[fault - 1],
        rate: average(tallies.map(({ roleFaults, maps }) => (roleFaults.get(fault) ?? 0) / maps)),
      }))
      .sort((a, b) => b.rate - a.rate)
  );
}

/** The share of maps whose level has one thing broken. */
export interface Breakage {
  what: string;
  rate: number;
}

/** Only those that occur. */
export const breakagesIn = (tallies: Tally[]): Breakage[] =>
  BROKEN_WORDS.map((what, bit) => ({ what, rate: meanOf(tallies.map(({ broken }) => broken[bit])) })).filter(
    ({ rate }) => rate > 0,
  );

/** The words that most levels are broken as, and the most loss that would be left if they were allowed. */
export interface Allowing {
  words: string[];
  loss: number;
}

/** The share of maps from which making another is no remedy. */
const NEARLY_ALWAYS = 0.75;

export function allowingIn(all: Tally[]): Allowing | undefined {
  const tallies = all.filter(({ maps }) => maps > 0);
  const words = breakagesIn(tallies).flatMap(({ what, rate }) =>
    rate >= NEARLY_ALWAYS && !what.startsWith("no ") ? what : [],
  );
  const bits = sum(words.map((word) => 1 << BROKEN_WORDS.indexOf(word)));
  const left = ({ loss, maps, onlyBroken }: Tally) =>
    loss.mean - sum([...onlyBroken].map(([broken, count]) => (broken & ~bits ? 0 : count))) / maps;
  return words.length > 0 ? { words, loss: Math.max(0, average(tallies.map(left))) } : undefined;
}

/** What easing one goal would do, with the others and the weights held. */
export interface Easing {
  /** The loss saved by dropping it. */
  saving: number;
  /** The goal with the strictest threshold that would halve the bad maps; null if none would. */
  halving: string | null;
}

export function easingOf(all: Tally[], goal: Goal, at: number): Easing {
  const tallies = all.filter(({ maps }) => maps > 0);
  const saving = meanOf(tallies.map(({ goals }) => goals[at].saving));
  if (goal.kind === "roles") return { saving, halving: null };
  const weightOf = ({ maps }: Tally) => 1 / Math.min(maps, VALUES_KEPT);
  const sign = signOf(goal);
  const mended = tallies
    .flatMap((tally) => tally.goals[at].needed.map((value) => ({ value, weight: weightOf(tally) })))
    .filter(({ value }) => Number.isFinite(value))
    .sort((a, b) => sign * (a.value - b.value));
  let left = sum(tallies.map((tally) => tally.badKept * weightOf(tally))) / 2;
  for (const { value, weight } of mended) {
    left -= weight;
    if (left < 1e-9)
      return { saving, halving: conditionText({ ...goal, op: sign > 0 ? "<=" : ">=", value: eased(value, sign) }) };
  }
  return { saving, halving: null };
}

/** Rounded toward the lenient side, to two digits or a whole number. */
function eased(value: number, sign: number): number {
  const scale = 10 ** Math.max(0, 1 - Math.floor(Math.log10(Math.abs(value) || 1)));
  const nearest = Math.round(value * scale);
  return (sign * (nearest / scale - value) >= 0 ? nearest : nearest + sign) / scale;
}
