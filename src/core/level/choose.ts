import { NONE } from "../base/dungeon.ts";
import { type Condition, holds, meeting } from "../preset/condition.ts";
import { costOf, GOALS, type Goal } from "../preset/goals.ts";
import { tooLargeForRoles } from "../preset/roles.ts";
import { type Bucket, bucketFor, type Rules, type Term } from "../preset/rules.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { factOf, lackOf, scaledFact } from "../survey/facts.ts";
import { columnOf } from "../survey/measures.ts";
import { candidatesOf } from "../survey/sealing.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles, type Placement, tryRoles } from "./fill-roles.ts";

/** The final room of one map, and the roles around it. */
export interface Choice {
  survey: Survey;
  rules: Rules;
  bucket: Bucket;
  /** The candidates, and then those that are left after each step of the rule. The last are the eligible rooms. */
  left: int[][];
  skipped: string[];
  scores: Float64Array;
  /** NONE when the start reaches no room. */
  final: int;
  placement: Placement;
}

/** The rule, then the score, then the roles. The tuner's tables must agree with it. */
export function choose(survey: Survey, rules: Rules): Choice {
  const { rooms } = survey.layout.graph;
  const bucket = bucketFor(rules, rooms);
  let lack = rules.roles.length > 0 ? tooLargeForRoles(rooms) : "";
  if (lack === "") lack = lackOf(survey, bucket.needed);
  if (lack !== "") throw new InputError(lack);

  let eligible = candidatesOf(survey, bucket.guarding);
  const left: int[][] = [eligible];
  const skipped: string[] = [];
  for (const step of bucket.rule) {
    if (eligible.length === 0) break;
    const passing =
      step.text === GOALS
        ? cheapest(survey, rules.goals, eligible)
        : meeting(eligible, factOf(survey, step.condition.fact), step.condition);
    if (passing.length > 0) eligible = passing;
    else skipped.push(step.text);
    left.push(eligible);
  }
  const scores = scoreRooms(survey, rules.terms, bucket.weights);
  let final = NONE;
  for (const room of eligible) if (final === NONE || scores[room] > scores[final]) final = room;
  return { survey, rules, bucket, left, skipped, scores, final, placement: fillRoles(survey, rules.roles, final) };
}

export function meetsGoal(survey: Survey, goal: Goal, final: int): boolean {
  if (goal.kind === "roles") return tryRoles(survey, goal.roles, final).vacant === NONE;
  return holds(factOf(survey, goal.fact)[final], { fact: goal.fact, op: goal.op, value: goal.value });
}

/** The rooms whose missed goals cost least. The sum has no cap, so a near miss beats an absurd room. */
function cheapest(survey: Survey, goals: Goal[], rooms: int[]): int[] {
  const costs = wholes(survey.layout.graph.rooms, 0);
  for (const goal of goals) {
    const cost = costOf(goal);
    if (goal.kind === "roles") {
      chargeForRoles(survey, goal, rooms, costs);
      continue;
    }
    for (const room of rooms) costs[room] += cost;
    const condition: Condition = { fact: goal.fact, op: goal.op, value: goal.value };
    for (const room of meeting(rooms, factOf(survey, goal.fact), condition)) costs[room] -= cost;
  }
  const least = leastOf(costs, rooms);
  const best: int[] = [];
  for (const room of rooms) if (costs[room] === least) best.push(room);
  return best;
}

function leastOf(costs: Int32Array, rooms: int[]): int {
  let least = costs[rooms[0]];
  for (const room of rooms) if (costs[room] < least) least = costs[room];
  return least;
}

/** Trying the roles takes time, so it is done only for the rooms that could still come first. */
function chargeForRoles(survey: Survey, goal: Goal, rooms: int[], costs: Int32Array): void {
  const lowest = leastOf(costs, rooms);
  const dearer: int[] = [];
  let least = lowest + costOf(goal);
  for (const room of rooms) {
    if (costs[room] > lowest) dearer.push(room);
    else if (meetsGoal(survey, goal, room)) least = lowest;
    else costs[room] += costOf(goal);
  }
  for (const room of dearer) if (costs[room] <= least && !meetsGoal(survey, goal, room)) costs[room] += costOf(goal);
}

function scoreRooms(survey: Survey, terms: Term[], weights: number[]): Float64Array {
  const scores = columnOf(survey, 0);
  for (let at = 0; at < terms.length; at++) {
    const weight = terms[at].sign * weights[at];
    if (weight === 0) continue;
    const column = scaledFact(survey, terms[at].fact);
    for (let room = 0; room < scores.length; room++) scores[room] += column[room] * weight;
  }
  return scores;
}
