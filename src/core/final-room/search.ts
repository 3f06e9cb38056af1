import { NONE } from "../base/numbers.ts";
import { factOf, JOURNEY, scaledFact } from "../facts/facts.ts";
import { shareOfLargest } from "../facts/simple-facts.ts";
import { brokenCost } from "../preset/broken.ts";
import { type Condition, holds, roomsMeeting } from "../preset/condition.ts";
import { costOf, GOALS, type Goal } from "../preset/goals.ts";
import type { Bucket, Rules } from "../preset/parsed-preset.ts";
import { tryRoles } from "../roles/fill-roles.ts";
import { journeysAsFinal } from "../roles/role-journeys.ts";
import { type int, wholes } from "../runtime.ts";
import { canBeSealed, likelyCandidateRooms } from "../sealing/candidate-rooms.ts";
import type { Survey } from "../survey/survey.ts";
import { type BreakageCheck, breakageCheckFor, brokenAtLeast, brokenIfFinal } from "./breakage.ts";

// What each candidate would cost as the final room. Some of that takes a search of the map for each room. So at first
// every room is hoped to pass those tests, and only one that would then win is examined.

// What is known of a room.
const UNEXAMINED = 0;
const EXAMINED = 1;
const IS_NO_CANDIDATE = 2;

export interface FinalRoomSearch {
  survey: Survey;
  rules: Rules;
  bucket: Bucket;
  /** The rooms that could be final, in the map's order. Examining one may show that it cannot. */
  candidateRooms: int[];
  hasGoalsStep: boolean;
  breakage: BreakageCheck;
  /** By room: what is known of it, and the least that the step "goals" can charge it, in millionths. That is exact once it is examined. */
  states: Int32Array;
  costs: Int32Array;
  /** By room, for those that have been asked for: its `journey` as the final room. */
  journeys: Map<int, number>;
}

export function beginFinalRoomSearch(survey: Survey, rules: Rules, bucket: Bucket): FinalRoomSearch {
  const { rooms } = survey.layout.graph;
  let hasGoalsStep = false;
  for (const step of bucket.rule) if (step.text === GOALS) hasGoalsStep = true;
  const search: FinalRoomSearch = {
    survey,
    rules,
    bucket,
    candidateRooms: likelyCandidateRooms(survey, bucket.guarding),
    hasGoalsStep,
    breakage: breakageCheckFor(survey, rules.roles),
    states: wholes(rooms, UNEXAMINED),
    costs: wholes(rooms, 0),
    journeys: new Map(),
  };
  if (hasGoalsStep && search.candidateRooms.length > 0) chargeWhatIsKnown(search);
  return search;
}

function takesSearch(goal: Goal): boolean {
  return goal.kind === "roles" || goal.fact === JOURNEY;
}

function brokenCostIn(search: FinalRoomSearch, broken: int): int {
  return brokenCost(broken & search.rules.counted & search.bucket.counted);
}

function chargeWhatIsKnown(search: FinalRoomSearch): void {
  const { survey, candidateRooms, costs } = search;
  let most = brokenCostIn(search, brokenAtLeast(search.breakage));
  for (const goal of search.rules.goals) {
    if (goal.kind === "roles" || takesSearch(goal)) continue;
    const cost = costOf(goal);
    most += cost;
    const condition: Condition = { fact: goal.fact, op: goal.op, value: goal.value };
    for (const room of roomsMeeting(candidateRooms, factOf(survey, goal.fact), condition)) costs[room] -= cost;
  }
  for (const room of candidateRooms) costs[room] += most;
}

/** A fact by room, as a level has it whose final room is one of the `finals`. Only `journey` depends on that. */
export function factAsFinal(search: FinalRoomSearch, fact: string, finals: int[]): Float64Array {
  const { survey, rules, journeys } = search;
  return fact === JOURNEY ? journeysAsFinal(survey, rules.roles, finals, journeys) : factOf(survey, fact);
}

/** A fact as it enters the score. It is scaled by its largest value, and so needs every room's. */
export function scoredFact(search: FinalRoomSearch, fact: string): Float64Array {
  const { survey } = search;
  return fact === JOURNEY ? shareOfLargest(factAsFinal(search, fact, survey.routes.order)) : scaledFact(survey, fact);
}

export function meetsGoal(search: FinalRoomSearch, goal: Goal, final: int): boolean {
  if (goal.kind === "roles") return tryRoles(search.survey, goal.roles, final).vacant === NONE;
  const column = factAsFinal(search, goal.fact, [final]);
  return holds(column[final], { fact: goal.fact, op: goal.op, value: goal.value });
}

/** Whether a room can be final, now that its sealing has been tried. */
export function confirmCandidate(search: FinalRoomSearch, room: int): boolean {
  const { states } = search;
  if (states[room] === UNEXAMINED && !canBeSealed(search.survey, room)) states[room] = IS_NO_CANDIDATE;
  return states[room] !== IS_NO_CANDIDATE;
}

/** Makes a room's cost exact. Returns whether it is as good as was hoped. */
export function examine(search: FinalRoomSearch, room: int): boolean {
  const { states, costs, breakage } = search;
  if (!confirmCandidate(search, room)) return false;
  if (states[room] === EXAMINED || !search.hasGoalsStep) return true;
  states[room] = EXAMINED;
  const broken = brokenIfFinal(breakage, room);
  let more = brokenCostIn(search, broken) - brokenCostIn(search, brokenAtLeast(breakage));
  for (const goal of search.rules.goals) if (takesSearch(goal) && !meetsGoal(search, goal, room)) more += costOf(goal);
  costs[room] += more;
  return more === 0;
}

export function remainingRooms(search: FinalRoomSearch): int[] {
  const { states } = search;
  const remaining: int[] = [];
  for (const room of search.candidateRooms) if (states[room] !== IS_NO_CANDIDATE) remaining.push(room);
  return remaining;
}
