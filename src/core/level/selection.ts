import { NONE } from "../base/dungeon.ts";
import { type Condition, holds, meeting } from "../preset/condition.ts";
import { costOf, GOALS, type Goal } from "../preset/goals.ts";
import type { Bucket, Rules } from "../preset/rules.ts";
import { brokenCost } from "../preset/soundness.ts";
import { type int, wholes } from "../runtime.ts";
import { canBeSealed, likelyCandidates } from "../survey/candidates.ts";
import { factOf, JOURNEY } from "../survey/facts.ts";
import type { Survey } from "../survey/survey.ts";
import { tryRoles } from "./fill-roles.ts";
import { addRolesToJourney, addRolesToJourneys, scoresJourneys } from "./role-journeys.ts";
import { brokenAtLeast, brokenIfFinal, type Inspection, inspectionOf } from "./soundness.ts";

// What each candidate would cost as the final room. Some of that takes a search of the map for each room. So at first
// every room is hoped to pass those tests, and only one that would then win is examined.

const NO_ROOMS: int[] = [];

// What is known of a room.
const UNEXAMINED = 0;
const EXAMINED = 1;
const IS_NO_CANDIDATE = 2;

export interface Selection {
  survey: Survey;
  rules: Rules;
  bucket: Bucket;
  /** In the map's order. Examining a room may show that it is none. */
  candidates: int[];
  hasGoalsStep: boolean;
  inspection: Inspection;
  /** By room: what is known of it, and the least that the step "goals" can charge it, in millionths. That is exact once it is examined. */
  states: Int32Array;
  costs: Int32Array;
  /** The rooms whose `journey` has the roles' keys in it. */
  journeyed: Set<int>;
}

export function beginSelection(survey: Survey, rules: Rules, bucket: Bucket): Selection {
  const { rooms } = survey.layout.graph;
  let hasGoalsStep = false;
  for (const step of bucket.rule) if (step.text === GOALS) hasGoalsStep = true;
  const selection: Selection = {
    survey,
    rules,
    bucket,
    candidates: likelyCandidates(survey, bucket.guarding),
    hasGoalsStep,
    inspection: inspectionOf(survey, rules.roles),
    states: wholes(rooms, UNEXAMINED),
    costs: wholes(rooms, 0),
    journeyed: new Set(),
  };
  if (selection.candidates.length === 0) return selection;
  if (bucket.needed.includes(JOURNEY))
    addRolesToJourneys(survey, rules.roles, scoresJourneys(rules.terms) ? survey.routes.order : NO_ROOMS);
  if (hasGoalsStep) chargeWhatIsKnown(selection);
  return selection;
}

function takesSearch(goal: Goal): boolean {
  return goal.kind === "roles" || goal.fact === JOURNEY;
}

function brokenCostIn(selection: Selection, broken: int): int {
  return brokenCost(broken & selection.rules.counted & selection.bucket.counted);
}

function chargeWhatIsKnown(selection: Selection): void {
  const { survey, candidates, costs } = selection;
  let most = brokenCostIn(selection, brokenAtLeast(selection.inspection));
  for (const goal of selection.rules.goals) {
    if (goal.kind === "roles" || takesSearch(goal)) continue;
    const cost = costOf(goal);
    most += cost;
    const condition: Condition = { fact: goal.fact, op: goal.op, value: goal.value };
    for (const room of meeting(candidates, factOf(survey, goal.fact), condition)) costs[room] -= cost;
  }
  for (const room of candidates) costs[room] += most;
}

export function measureJourney(selection: Selection, room: int): void {
  if (selection.journeyed.has(room)) return;
  selection.journeyed.add(room);
  addRolesToJourney(selection.survey, selection.rules.roles, room);
}

export function meetsGoal(survey: Survey, goal: Goal, final: int): boolean {
  if (goal.kind === "roles") return tryRoles(survey, goal.roles, final).vacant === NONE;
  return holds(factOf(survey, goal.fact)[final], { fact: goal.fact, op: goal.op, value: goal.value });
}

/** Whether it is a candidate. */
export function confirmCandidate(selection: Selection, room: int): boolean {
  const { states } = selection;
  if (states[room] === UNEXAMINED && !canBeSealed(selection.survey, room)) states[room] = IS_NO_CANDIDATE;
  return states[room] !== IS_NO_CANDIDATE;
}

/** Makes a room's cost exact. Returns whether it is as good as was hoped. */
export function examine(selection: Selection, room: int): boolean {
  const { survey, states, costs, inspection } = selection;
  if (!confirmCandidate(selection, room)) return false;
  if (states[room] === EXAMINED || !selection.hasGoalsStep) return true;
  states[room] = EXAMINED;
  const broken = brokenIfFinal(inspection, room);
  let more = brokenCostIn(selection, broken) - brokenCostIn(selection, brokenAtLeast(inspection));
  for (const goal of selection.rules.goals) {
    if (!takesSearch(goal)) continue;
    if (goal.kind === "fact") measureJourney(selection, room);
    if (!meetsGoal(survey, goal, room)) more += costOf(goal);
  }
  costs[room] += more;
  return more === 0;
}

export function remainingCandidates(selection: Selection): int[] {
  const { states } = selection;
  const remaining: int[] = [];
  for (const room of selection.candidates) if (states[room] !== IS_NO_CANDIDATE) remaining.push(room);
  return remaining;
}
