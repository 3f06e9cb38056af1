import { shortlistsOf } from "../core/final-room/apply-rule.ts";
import type { Choice } from "../core/final-room/choose.ts";
import { meetsGoal } from "../core/final-room/search.ts";
import { brokenWords } from "../core/preset/broken.ts";
import { GOALS } from "../core/preset/goals.ts";
import { wantOf } from "./goal-words.ts";
import { brokenWith } from "./survey-for-tuning.ts";

/** What a level that is broken so fails to have. */
export const LACKED_IF_BROKEN: Record<string, string> = {
  unreachable: "a way to every room",
  unclosable: "a final room that can be shut",
  unsolvable: "a level that can be finished",
  special: "a final room that is not special",
};

/** By choice, since a caller may ask about one room after another. */
const knownShortlists = new WeakMap<Choice, number[][]>();

function shortlistsIn(choice: Choice): number[][] {
  const shortlists = knownShortlists.get(choice) ?? shortlistsOf(choice.search);
  knownShortlists.set(choice, shortlists);
  return shortlists;
}

export const candidateRoomsIn = (choice: Choice): number[] => shortlistsIn(choice)[0];

/** The candidates that passed the rule. */
export const eligibleIn = (choice: Choice): number[] => shortlistsIn(choice).at(-1) ?? [];

/** The condition or goal that removed each of the other candidates. */
export function exclusionsIn(choice: Choice): Map<number, string> {
  const { survey, rules, bucket, search, final } = choice;
  const left = shortlistsIn(choice);
  const excluded = new Map<number, string>();
  left.slice(1).forEach((after, step) => {
    const { text } = bucket.rule[step];
    const met = text === GOALS ? rules.goals.filter((goal) => meetsGoal(search, goal, final)) : [];
    const broken = text === GOALS ? brokenWith(survey, rules.roles, left[step]) : [];
    const stays = new Set(after);
    for (const room of left[step]) {
      if (stays.has(room)) continue;
      const goal = met.find((metByFinal) => !meetsGoal(search, metByFinal, room));
      const [flaw] = brokenWords((broken[room] ?? 0) & ~broken[final] & rules.counted & bucket.counted);
      excluded.set(room, goal ? wantOf(goal) : flaw ? (LACKED_IF_BROKEN[flaw] ?? flaw) : text);
    }
  });
  return excluded;
}
