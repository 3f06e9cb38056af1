import type { Choice } from "../core/level/choose.ts";
import { shortlistsOf } from "../core/level/narrow.ts";
import { measureJourney, meetsGoal } from "../core/level/selection.ts";
import { GOALS } from "../core/preset/goals.ts";
import { brokenWords } from "../core/preset/soundness.ts";
import { JOURNEY } from "../core/survey/facts.ts";
import { wantOf } from "./goals.ts";
import { brokenWith } from "./survey.ts";

/** What a level that is broken so fails to have. */
export const SOUND_INSTEAD: Record<string, string> = {
  unreachable: "a way to every room",
  unclosable: "a final room that can be shut",
  unsolvable: "a level that can be finished",
  special: "a final room that is not special",
};

export const candidatesIn = ({ selection }: Choice): number[] => shortlistsOf(selection)[0];

/** The candidates that passed the rule. */
export const eligibleIn = ({ selection }: Choice): number[] => shortlistsOf(selection).at(-1) ?? [];

/** A choice measures `journey` only for the rooms that might win. This does it for others. */
export function addJourneys({ selection, bucket }: Choice, rooms: number[]): void {
  if (bucket.needed.includes(JOURNEY)) for (const room of rooms) measureJourney(selection, room);
}

/** The condition or goal that removed each of the other candidates. */
export function exclusionsIn(choice: Choice): Map<number, string> {
  const { survey, rules, bucket, selection, final } = choice;
  const left = shortlistsOf(selection);
  addJourneys(choice, left[0]);
  const excluded = new Map<number, string>();
  left.slice(1).forEach((after, step) => {
    const { text } = bucket.rule[step];
    const met = text === GOALS ? rules.goals.filter((goal) => meetsGoal(survey, goal, final)) : [];
    const broken = text === GOALS ? brokenWith(survey, rules.roles, left[step]) : [];
    const stays = new Set(after);
    for (const room of left[step].filter((own) => !stays.has(own))) {
      const goal = met.find((own) => !meetsGoal(survey, own, room));
      const [flaw] = brokenWords((broken[room] ?? 0) & ~broken[final] & rules.counted & bucket.counted);
      excluded.set(room, goal ? wantOf(goal) : flaw ? (SOUND_INSTEAD[flaw] ?? flaw) : text);
    }
  });
  return excluded;
}
