import { NONE } from "../base/dungeon.ts";
import { type Condition, holds, meeting } from "../preset/condition.ts";
import { costOf, GOALS, type Goal } from "../preset/goals.ts";
import { type Role, tooLargeForRoles } from "../preset/roles.ts";
import { type Bucket, bucketFor, type Rules } from "../preset/rules.ts";
import { brokenCost } from "../preset/soundness.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { candidatesOf } from "../survey/candidates.ts";
import { factOf, JOURNEY, lackOf } from "../survey/facts.ts";
import type { Survey } from "../survey/survey.ts";
import { tryRoles } from "./fill-roles.ts";
import { addRolesToJourney, addRolesToJourneys, scoresJourneys } from "./role-journeys.ts";
import { brokenWith } from "./soundness.ts";

const NO_ROOMS: int[] = [];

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
  if (bucket.needed.includes(JOURNEY))
    addRolesToJourneys(survey, rules.roles, scoresJourneys(rules.terms) ? survey.routes.order : NO_ROOMS);
  for (const step of bucket.rule) {
    if (step.text !== GOALS && step.condition.fact === JOURNEY)
      for (const room of eligible) addRolesToJourney(survey, rules.roles, room);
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
  const slow: Goal[] = [];
  for (const goal of rules.goals) {
    const cost = costOf(goal);
    if (goal.kind === "roles" || goal.fact === JOURNEY) {
      slow.push(goal);
      continue;
    }
    for (const room of rooms) costs[room] += cost;
    const condition: Condition = { fact: goal.fact, op: goal.op, value: goal.value };
    for (const room of meeting(rooms, factOf(survey, goal.fact), condition)) costs[room] -= cost;
  }
  if (slow.length > 0) chargeForRoles(survey, rules.roles, slow, rooms, costs);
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

/** These goals take the roles to be placed, so they are tried only for the rooms that could still come first. */
function chargeForRoles(survey: Survey, roles: Role[], goals: Goal[], rooms: int[], costs: Int32Array): void {
  const lowest = leastOf(costs, rooms);
  const inTurn: int[] = [];
  for (const room of rooms) if (costs[room] === lowest) inTurn.push(room);
  for (const room of rooms) if (costs[room] > lowest) inTurn.push(room);
  let least = lowest;
  for (const goal of goals) least += costOf(goal);
  for (const room of inTurn) {
    for (const goal of goals) {
      if (costs[room] > least) break;
      if (goal.kind === "fact") addRolesToJourney(survey, roles, room);
      if (!meetsGoal(survey, goal, room)) costs[room] += costOf(goal);
    }
    least = Math.min(least, costs[room]);
  }
}
