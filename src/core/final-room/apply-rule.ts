import { NONE } from "../base/numbers.ts";
import { lackOf } from "../facts/facts.ts";
import { roomsMeeting } from "../preset/condition.ts";
import { GOALS } from "../preset/goals.ts";
import { type Bucket, bucketFor, type Rules } from "../preset/parsed-preset.ts";
import { tooLargeForRoles } from "../preset/roles.ts";
import { rankingOf, takeBest } from "../roles/ranking.ts";
import { InputError, type int, numbers } from "../runtime.ts";
import { columnOf, type Survey } from "../survey/survey.ts";
import { confirmCandidate, examine, type FinalRoomSearch, factAsFinal, remainingRooms } from "./search.ts";

/** What a rule leaves of a map's candidates. */
interface Shortlists {
  /** The candidates, and then those that are left after each step of the rule. The last are the eligible rooms. */
  left: int[][];
  skipped: string[];
}

/** The bucket for a map's size. Refuses a map that lacks a fact that the preset goes by. */
export function bucketOfMap(survey: Survey, rules: Rules): Bucket {
  const { rooms } = survey.layout.graph;
  const bucket = bucketFor(rules, rooms);
  let lack = rules.roles.length > 0 ? tooLargeForRoles(rooms) : "";
  if (lack === "") lack = lackOf(survey, bucket.needed);
  if (lack !== "") throw new InputError(lack);
  return bucket;
}

/** Applies the rule's steps in turn, by the costs as they are known so far. */
function applyRule(search: FinalRoomSearch): Shortlists {
  let eligible = remainingRooms(search);
  const shortlists: Shortlists = { left: [eligible], skipped: [] };
  if (eligible.length === 0) return shortlists;
  for (const step of search.bucket.rule) {
    const passing =
      step.text === GOALS
        ? cheapest(eligible, search.costs)
        : roomsMeeting(eligible, factAsFinal(search, step.condition.fact, eligible), step.condition);
    if (passing.length > 0) eligible = passing;
    else shortlists.skipped.push(step.text);
    shortlists.left.push(eligible);
  }
  return shortlists;
}

/** The rooms whose levels would miss least. The sum has no cap, so a near miss beats an absurd room. */
function cheapest(rooms: int[], costs: Int32Array): int[] {
  let least = costs[rooms[0]];
  for (const room of rooms) if (costs[room] < least) least = costs[room];
  const best: int[] = [];
  for (const room of rooms) if (costs[room] === least) best.push(room);
  return best;
}

export interface BestRoom {
  /** NONE if there is no candidate. */
  room: int;
  /** The rule's conditions that would have left no room. */
  skipped: string[];
}

/** The eligible room with the highest of the `scores`. A room that turns out worse than was hoped gives way to the next. */
export function findWinner(search: FinalRoomSearch, scores: Float64Array): BestRoom {
  const winner: BestRoom = { room: NONE, skipped: [] };
  while (winner.room === NONE) {
    const { left, skipped } = applyRule(search);
    const eligible = left[left.length - 1];
    winner.skipped = skipped;
    if (eligible.length === 0) break;
    const ranked = numbers(eligible.length, 0);
    for (let at = 0; at < eligible.length; at++) ranked[at] = scores[eligible[at]];
    const ranking = rankingOf(eligible, ranked);
    while (ranking.left > 0 && winner.room === NONE) {
      const room = takeBest(ranking);
      if (examine(search, room)) winner.room = room;
    }
  }
  return winner;
}

/** What the step "goals" charges the final room, whatever the weights, in millionths. Infinite with no candidate. */
export function leastCostAmong(search: FinalRoomSearch): number {
  const { room } = findWinner(search, columnOf(search.survey, 0));
  return room === NONE ? Infinity : search.costs[room];
}

/** The candidates, and then all that are left after each step of the rule. The last are the eligible rooms. */
export function shortlistsOf(search: FinalRoomSearch): int[][] {
  for (const candidate of search.candidateRooms) confirmCandidate(search, candidate);
  const { rule } = search.bucket;
  let { left } = applyRule(search);
  let isExact = false;
  while (!isExact && left.length > 1) {
    isExact = true;
    for (let step = 0; step < rule.length; step++)
      if (rule[step].text === GOALS) for (const room of left[step + 1]) if (!examine(search, room)) isExact = false;
    left = applyRule(search).left;
  }
  return left;
}
