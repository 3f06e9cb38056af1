import { NONE } from "../base/dungeon.ts";
import type { Bucket, Rules, Term } from "../preset/rules.ts";
import type { int } from "../runtime.ts";
import { JOURNEY, scaledFact } from "../survey/facts.ts";
import { columnOf } from "../survey/measures.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { bucketOfMap, narrow } from "./narrow.ts";
import type { Placement } from "./placement.ts";
import { addRolesToJourney } from "./role-journeys.ts";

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
  const bucket = bucketOfMap(survey, rules);
  const { left, skipped } = narrow(survey, rules, bucket);
  const scores = scoreRooms(survey, rules.terms, bucket.weights);
  let final = NONE;
  for (const room of left[left.length - 1]) if (final === NONE || scores[room] > scores[final]) final = room;
  if (final !== NONE && bucket.needed.includes(JOURNEY)) addRolesToJourney(survey, rules.roles, final);
  return { survey, rules, bucket, left, skipped, scores, final, placement: fillRoles(survey, rules.roles, final) };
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
