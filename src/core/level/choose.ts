import { NONE } from "../base/dungeon.ts";
import type { Bucket, Rules, Term } from "../preset/rules.ts";
import type { int } from "../runtime.ts";
import { JOURNEY, scaledFact } from "../survey/facts.ts";
import { columnOf } from "../survey/measures.ts";
import type { Survey } from "../survey/survey.ts";
import { fillRoles } from "./fill-roles.ts";
import { bucketOfMap, findWinner } from "./narrow.ts";
import type { Placement } from "./placement.ts";
import { beginSelection, measureJourney, type Selection } from "./selection.ts";

/** The final room of one map, and the roles around it. */
export interface Choice {
  survey: Survey;
  rules: Rules;
  bucket: Bucket;
  selection: Selection;
  skipped: string[];
  scores: Float64Array;
  /** NONE when the start reaches no room. */
  final: int;
  placement: Placement;
}

/** The rule, then the score, then the roles. The tuner's tables must agree with it. */
export function choose(survey: Survey, rules: Rules): Choice {
  const bucket = bucketOfMap(survey, rules);
  const selection = beginSelection(survey, rules, bucket);
  const scores = scoreRooms(survey, rules.terms, bucket.weights);
  const winner = findWinner(selection, scores);
  const final = winner.room;
  if (final !== NONE && bucket.needed.includes(JOURNEY)) measureJourney(selection, final);
  const placement = fillRoles(survey, rules.roles, final);
  return { survey, rules, bucket, selection, skipped: winner.skipped, scores, final, placement };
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
