import { NONE } from "../base/numbers.ts";
import { scaledFact } from "../facts/facts.ts";
import { relationTo } from "../facts/relations.ts";
import { shareOfLargest } from "../facts/simple-facts.ts";
import type { Preference, Role } from "../preset/roles.ts";
import { divide, type int, numbers, wholes } from "../runtime.ts";
import type { Survey } from "../survey/survey.ts";

/** Some rooms, to be taken best first, and the earliest on a tie. */
export interface Ranking {
  rooms: int[];
  scores: Float64Array;
  /** A tournament tree: entry n has the better of the entries 2n and 2n + 1, and the last half are the rooms. Each is a position in those. */
  winners: Int32Array;
  left: int;
}

/** Ranks rooms by a role's `prefer`. `placed` are the rooms of the roles before it. */
export function rankRooms(survey: Survey, placed: int[][], role: Role, rooms: int[]): Ranking {
  return rankingOf(rooms, preferenceScores(survey, placed, role.prefer, rooms));
}

/** The summed weights of each of some rooms. */
export function preferenceScores(survey: Survey, placed: int[][], prefer: Preference[], rooms: int[]): Float64Array {
  const count = rooms.length;
  const scores = numbers(count, 0);
  for (const preference of prefer) {
    const { fact, about, weight } = preference;
    let column = about === NONE ? scaledFact(survey, fact) : relationTo(survey, fact, placed[about]);
    if (fact === "distance" || fact === "detour") column = shareOfLargest(column);
    for (let at = 0; at < count; at++) scores[at] += column[rooms[at]] * weight;
  }
  return scores;
}

/** Ranks rooms by the `scores` that go with them. The ranking keeps that array, and changes it. */
export function rankingOf(rooms: int[], scores: Float64Array): Ranking {
  const count = rooms.length;
  const ranking: Ranking = { rooms, scores, winners: wholes(2 * count, 0), left: count };
  for (let at = 0; at < count; at++) ranking.winners[count + at] = at;
  for (let entry = count - 1; entry > 0; entry--) playOff(ranking, entry);
  return ranking;
}

export function takeBest(ranking: Ranking): int {
  const best = ranking.winners[1];
  ranking.scores[best] = -Infinity;
  ranking.left--;
  let entry = divide(ranking.rooms.length + best, 2);
  while (entry > 0) {
    playOff(ranking, entry);
    entry = divide(entry, 2);
  }
  return ranking.rooms[best];
}

function playOff(ranking: Ranking, entry: int): void {
  const { scores, winners } = ranking;
  const one = winners[2 * entry];
  const other = winners[2 * entry + 1];
  winners[entry] = scores[one] > scores[other] || (scores[one] === scores[other] && one < other) ? one : other;
}
