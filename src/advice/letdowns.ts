import { SKIPPABLE } from "../core/facts/facts.ts";
import type { Goal } from "../core/preset/goals.ts";
import { isFactGoal } from "../level/goal-words.ts";
import type { Tally } from "../measure/tally.ts";
import type { Evidence } from "../result/evidence.ts";
import { sum } from "../stats/averages.ts";
import { LETDOWN_BITS } from "../tables/advice-columns.ts";

// What would disappoint a player in a level that meets its goals.

/** `from` is the share of levels at which one is mentioned. It is not mentioned if a goal names one of its `facts`. */
export const LETDOWNS = {
  "near-on-foot": {
    what: "The final room is deep in hops, but near the start on foot",
    remedy: "Hops say little on these maps, so add a goal on the walk",
    goal: "walkShare >= 0.6",
    facts: ["walk", "walkShare", "beeline"],
    from: 0.1,
  },
  skippable: {
    what: "The player can reach an exit without entering the final room",
    remedy: "If the boss is to bar the way, add the goal",
    goal: "skippable == 0",
    facts: [SKIPPABLE],
    from: 0.02,
  },
};

export type Letdown = keyof typeof LETDOWNS;

export const letdownsOpenIn = (goals: Goal[]): Letdown[] =>
  (Object.keys(LETDOWNS) as Letdown[]).filter(
    (kind) => !goals.filter(isFactGoal).some(({ fact }) => LETDOWNS[kind].facts.includes(fact)),
  );

/** The letdowns that are common enough to mention, from a tally of each source. */
export function letdownsIn(tallies: Tally[], goals: Goal[]): Evidence["letdowns"] {
  const levelsWith = (bit: number) =>
    sum(tallies.flatMap(({ letdowns }) => [...letdowns].map(([bits, levels]) => (bits & bit ? levels : 0))));
  const rates = letdownsOpenIn(goals)
    .map((kind) => ({ kind, rate: levelsWith(LETDOWN_BITS[kind]) / levelsWith(LETDOWN_BITS.sampled) }))
    .filter(({ kind, rate }) => rate >= LETDOWNS[kind].from);
  return rates.length > 0 ? rates : undefined;
}
