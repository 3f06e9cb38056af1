import type { Bucket, Rules, Term } from "../preset/parsed-preset.ts";
import { fillRoles } from "../roles/fill-roles.ts";
import type { Placement } from "../roles/placement.ts";
import type { int } from "../runtime.ts";
import { columnOf, type Survey } from "../survey/survey.ts";
import { bucketOfMap, findWinner } from "./apply-rule.ts";
import { beginFinalRoomSearch, type FinalRoomSearch, scoredFact } from "./search.ts";

/** The final room of one map, and the roles around it. */
export interface Choice {
  survey: Survey;
  rules: Rules;
  bucket: Bucket;
  search: FinalRoomSearch;
  skipped: string[];
  scores: Float64Array;
  /** NONE when the start reaches no room. */
  final: int;
  placement: Placement;
}

/** The rule, then the score, then the roles. The tuner's tables must agree with it. */
export function choose(survey: Survey, rules: Rules): Choice {
  const bucket = bucketOfMap(survey, rules);
  const search = beginFinalRoomSearch(survey, rules, bucket);
  const scores = scoreRooms(search, rules.terms, bucket.weights);
  const winner = findWinner(search, scores);
  const final = winner.room;
  const placement = fillRoles(survey, rules.roles, final);
  return { survey, rules, bucket, search, skipped: winner.skipped, scores, final, placement };
}

function scoreRooms(search: FinalRoomSearch, terms: Term[], weights: number[]): Float64Array {
  const scores = columnOf(search.survey, 0);
  for (let at = 0; at < terms.length; at++) {
    const weight = terms[at].sign * weights[at];
    if (weight === 0) continue;
    const column = scoredFact(search, terms[at].fact);
    for (let room = 0; room < scores.length; room++) scores[room] += column[room] * weight;
  }
  return scores;
}
