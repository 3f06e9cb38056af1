import { NONE } from "../base/dungeon.ts";
import { meeting } from "../preset/condition.ts";
import { GOALS } from "../preset/goals.ts";
import { tooLargeForRoles } from "../preset/roles.ts";
import { type Bucket, bucketFor, type Rules } from "../preset/rules.ts";
import { InputError, type int, numbers } from "../runtime.ts";
import { factOf, JOURNEY, lackOf } from "../survey/facts.ts";
import { columnOf } from "../survey/measures.ts";
import type { Survey } from "../survey/survey.ts";
import { rankingOf, takeBest } from "./ranking.ts";
import { confirmCandidate, examine, measureJourney, remainingCandidates, type Selection } from "./selection.ts";

/** What a rule leaves of a map's candidates. */
interface Narrowing {
  /** The candidates, and then those that are left after each step of the rule. The last are the eligible rooms. */
  left: int[][];
  skipped: string[];
}

/** Refuses a map that lacks what the preset goes by. */
export function bucketOfMap(survey: Survey, rules: Rules): Bucket {
  const { rooms } = survey.layout.graph;
  const bucket = bucketFor(rules, rooms);
  let lack = rules.roles.length > 0 ? tooLargeForRoles(rooms) : "";
  if (lack === "") lack = lackOf(survey, bucket.needed);
  if (lack !== "") throw new InputError(lack);
  return bucket;
}

/** By the costs as they are known so far. */
function narrow(selection: Selection): Narrowing {
  let eligible = remainingCandidates(selection);
  const narrowing: Narrowing = { left: [eligible], skipped: [] };
  if (eligible.length === 0) return narrowing;
  for (const step of selection.bucket.rule) {
    if (step.condition.fact === JOURNEY) for (const room of eligible) measureJourney(selection, room);
    const passing =
      step.text === GOALS
        ? cheapest(eligible, selection.costs)
        : meeting(eligible, factOf(selection.survey, step.condition.fact), step.condition);
    if (passing.length > 0) eligible = passing;
    else narrowing.skipped.push(step.text);
    narrowing.left.push(eligible);
  }
  return narrowing;
}

/** The rooms whose levels would miss least. The sum has no cap, so a near miss beats an absurd room. */
function cheapest(rooms: int[], costs: Int32Array): int[] {
  let least = costs[rooms[0]];
  for (const room of rooms) if (costs[room] < least) least = costs[room];
  const best: int[] = [];
  for (const room of rooms) if (costs[room] === least) best.push(room);
  return best;
}

export interface Winner {
  /** NONE if there is no candidate. */
  room: int;
  /** The rule's conditions that would have left no room. */
  skipped: string[];
}

/** The eligible room with the highest of the `scores`. A room that turns out worse than was hoped gives way to the next. */
export function findWinner(selection: Selection, scores: Float64Array): Winner {
  const winner: Winner = { room: NONE, skipped: [] };
  while (winner.room === NONE) {
    const { left, skipped } = narrow(selection);
    const eligible = left[left.length - 1];
    winner.skipped = skipped;
    if (eligible.length === 0) break;
    const ranked = numbers(eligible.length, 0);
    for (let at = 0; at < eligible.length; at++) ranked[at] = scores[eligible[at]];
    const ranking = rankingOf(eligible, ranked);
    while (ranking.left > 0 && winner.room === NONE) {
      const room = takeBest(ranking);
      if (examine(selection, room)) winner.room = room;
    }
  }
  return winner;
}

/** What the step "goals" charges the final room, whatever the weights, in millionths. Infinite with no candidate. */
export function leastCostAmong(selection: Selection): number {
  const { room } = findWinner(selection, columnOf(selection.survey, 0));
  return room === NONE ? Infinity : selection.costs[room];
}

/** The candidates, and then all that are left after each step of the rule. The last are the eligible rooms. */
export function shortlistsOf(selection: Selection): int[][] {
  for (const candidate of selection.candidates) confirmCandidate(selection, candidate);
  const { rule } = selection.bucket;
  let { left } = narrow(selection);
  let isExact = false;
  while (!isExact && left.length > 1) {
    isExact = true;
    for (let step = 0; step < rule.length; step++)
      if (rule[step].text === GOALS) for (const room of left[step + 1]) if (!examine(selection, room)) isExact = false;
    left = narrow(selection).left;
  }
  return left;
}
