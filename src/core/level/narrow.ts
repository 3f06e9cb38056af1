import { NONE } from "../base/dungeon.ts";
import { type Condition, holds, meeting } from "../preset/condition.ts";
import { costOf, GOALS, type Goal } from "../preset/goals.ts";
import { tooLargeForRoles } from "../preset/roles.ts";
import { type Bucket, bucketFor, type Rules } from "../preset/rules.ts";
import { brokenCost } from "../preset/soundness.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { candidatesOf } from "../survey/candidates.ts";
import { factOf, JOURNEY, lackOf } from "../survey/facts.ts";
import type { Survey } from "../survey/survey.ts";
import { tryRoles } from "./fill-roles.ts";
import { addRolesToJourneys } from "./role-journeys.ts";
import { brokenWith } from "./soundness.ts";

/** What a rule leaves of a map's candidates. */
export interface Narrowing {
  bucket: Bucket;
  /** The candidates, and then those that are left after each step of the rule. The last are the eligible rooms. */
  left: int[][];
  skipped: string[];
  /** What the step "goals" charges each of those, in millionths. Infinite with no candidate. */
  cost: number;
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

export function narrow(survey: Survey, rules: Rules, bucket: Bucket): Narrowing {
  let eligible = candidatesOf(survey, bucket.guarding);
  const narrowing: Narrowing = { bucket, left: [eligible], skipped: [], cost: Infinity };
  if (eligible.length === 0) return narrowing;
  if (bucket.needed.includes(JOURNEY)) addRolesToJourneys(survey, rules.roles);
  for (const step of bucket.rule) {
    const passing =
      step.text === GOALS
        ? cheapest(survey, rules, eligible, narrowing)
        : meeting(eligible, factOf(survey, step.condition.fact), step.condition);
    if (passing.length > 0) eligible = passing;
    else narrowing.skipped.push(step.text);
    narrowing.left.push(eligible);
  }
  return narrowing;
}

export function meetsGoal(survey: Survey, goal: Goal, final: int): boolean {
  if (goal.kind === "roles") return tryRoles(survey, goal.roles, final).vacant === NONE;
  return holds(factOf(survey, goal.fact)[final], { fact: goal.fact, op: goal.op, value: goal.value });
}

/** The rooms whose levels would miss least. The sum has no cap, so a near miss beats an absurd room. */
function cheapest(survey: Survey, rules: Rules, rooms: int[], narrowing: Narrowing): int[] {
  const costs = wholes(survey.layout.graph.rooms, 0);
  const counted = rules.counted & narrowing.bucket.counted;
  const broken = brokenWith(survey, rules.roles, rooms);
  for (const room of rooms) if (broken[room] !== 0) costs[room] = brokenCost(broken[room] & counted);
  for (const goal of rules.goals) {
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
  narrowing.cost = least;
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
