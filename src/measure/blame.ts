import { BROKEN_WORDS } from "../core/preset/broken.ts";
import { conditionText } from "../core/preset/condition.ts";
import type { Goal } from "../core/preset/goals.ts";
import { isRolesGoal } from "../level/goal-words.ts";
import type { AllowGain, Blame, Breakage, Easing, RoleFailure } from "../result/evidence.ts";
import { average, sum } from "../stats/averages.ts";
import { meanOf } from "../stats/mean.ts";
import { signOf } from "../tables/explain-picks.ts";
import { vacanciesOf } from "../tables/roles-column.ts";
import { type Tally, VALUES_KEPT } from "./tally.ts";

// Why maps are bad. Each function takes a tally of each source, recorded with reasons, and weighs the sources equally.

export function blameIn(all: Tally[]): Blame {
  const tallies = all.filter(({ maps }) => maps > 0);
  const guarding = meanOf(tallies.map((tally) => tally.guardingBlame));
  const steps = new Set(tallies.flatMap(({ conditions }) => [...conditions.keys()]));
  return {
    generator: meanOf(tallies.map((tally) => tally.generatorBlame)),
    rule: [
      ...(guarding > 0 ? [{ condition: "it guards no room", loss: guarding }] : []),
      ...[...steps].map((condition) => ({
        condition,
        loss: average(tallies.map(({ conditions, maps }) => (conditions.get(condition)?.blame ?? 0) / maps)),
      })),
    ],
    score: meanOf(tallies.map((tally) => tally.scoreBlame)),
  };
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

/** The ways of being broken that occur, with their rates. */
export const breakagesIn = (tallies: Tally[]): Breakage[] =>
  BROKEN_WORDS.map((what, bit) => ({ what, rate: meanOf(tallies.map(({ broken }) => broken[bit])) })).filter(
    ({ rate }) => rate > 0,
  );

/** Where this share of maps is broken in the same way, making another is no remedy. */
const NEARLY_ALWAYS = 0.75;

export function allowGainIn(all: Tally[]): AllowGain | undefined {
  const tallies = all.filter(({ maps }) => maps > 0);
  const words = breakagesIn(tallies).flatMap(({ what, rate }) =>
    rate >= NEARLY_ALWAYS && !what.startsWith("no ") ? what : [],
  );
  const bits = sum(words.map((word) => 1 << BROKEN_WORDS.indexOf(word)));
  const left = ({ loss, maps, onlyBroken }: Tally) =>
    loss.mean - sum([...onlyBroken].map(([broken, count]) => (broken & ~bits ? 0 : count))) / maps;
  return words.length > 0 ? { words, loss: Math.max(0, average(tallies.map(left))) } : undefined;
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
