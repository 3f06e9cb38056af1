import type { Goal } from "../core/preset/goals.ts";
import { factOf, lackOf, SKIPPABLE } from "../core/survey/facts.ts";
import type { Survey } from "../core/survey/survey.ts";
import { isFactGoal } from "../level/goals.ts";
import { sum } from "./statistics.ts";
import type { Tally } from "./tally.ts";

// What would disappoint a player in a level that meets its goals. A final room's letdowns are one number, with a bit for each.

/** Set for every room of a map that was looked at. */
export const LOOKED_AT = 1;
export const FAR_ON_FOOT = 2;

/** `from` is the share of levels from which it is worth a word. A goal on one of its `facts` shows that the study has thought of it. */
export const LETDOWNS = {
  "near-on-foot": {
    bit: 4,
    what: "The final room is deep in hops, but near the start on foot",
    remedy: "Hops say little on these maps, so add a goal on the walk",
    goal: "walkShare >= 0.6",
    facts: ["walk", "walkShare", "beeline"],
    from: 0.1,
  },
  skippable: {
    bit: 8,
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

/** Returns the function that gives those of a room. */
export function letdownsOn(map: Survey): (final: number) => number {
  const walks = lackOf(map, ["walkShare"]) ? undefined : factOf(map, "walkShare");
  const [depths, skippable] = ["depthShare", SKIPPABLE].map((fact) => factOf(map, fact));
  const onFoot = (final: number) => {
    if (!walks) return 0;
    if (walks[final] >= 0.5) return FAR_ON_FOOT;
    return depths[final] >= 0.5 ? LETDOWNS["near-on-foot"].bit : 0;
  };
  return (final) => LOOKED_AT | onFoot(final) | (skippable[final] * LETDOWNS.skippable.bit);
}

export interface LetdownRate {
  kind: Letdown;
  /** Among the levels that players get. */
  rate: number;
}

/** Those that are worth a word. It takes a tally of each source. */
export function letdownsIn(tallies: Tally[], goals: Goal[]): LetdownRate[] | undefined {
  const levelsWith = (bit: number) =>
    sum(tallies.flatMap(({ letdowns }) => [...letdowns].map(([bits, levels]) => (bits & bit ? levels : 0))));
  const rates = letdownsOpenIn(goals)
    .map((kind) => ({ kind, rate: levelsWith(LETDOWNS[kind].bit) / levelsWith(LOOKED_AT) }))
    .filter(({ kind, rate }) => rate >= LETDOWNS[kind].from);
  return rates.length > 0 ? rates : undefined;
}
