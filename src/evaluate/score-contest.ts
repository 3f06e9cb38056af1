import { ReusedMemory } from "../dungeon/reused-memory.ts";
import type { Weights } from "../level/preset.ts";
import { type Contest, UNROLLED } from "./contest.ts";
import type { Totals } from "./judge.ts";
import { addMoments, copyOf } from "./moments.ts";
import { weightsInOrder } from "./table.ts";

/** Fetching a contender's terms costs more than scoring them, so each fetch serves this many proposals. */
const AT_ONCE = 3;

const WINNERS = new ReusedMemory();

/** For each proposal and each source, the sums over the rooms that its weights pick. */
export function scoreWeights({ contests, proposals }: { contests: Contest[]; proposals: Weights[] }): Totals[][] {
  const totals = proposals.map((): Totals[] => []);
  for (const contest of contests) {
    const { facts, width, first } = contest;
    const maps = first.length - 1;
    const winners = WINNERS.clear().wholes(AT_ONCE * maps);
    const weights = new Float64Array(AT_ONCE * width);
    for (let done = 0; done < proposals.length; done += AT_ONCE) {
      const some = proposals.slice(done, done + AT_ONCE);
      for (const [at, own] of some.entries()) weights.set(weightsInOrder(facts, own), at * width);
      if (width === UNROLLED) pickThree(contest, weights, winners);
      else for (const at of some.keys()) pickOne(contest, weights.subarray(at * width), winners.subarray(at * maps));
      for (const at of some.keys()) totals[done + at].push(totalsOver(contest, winners, at * maps));
    }
  }
  return totals;
}

function totalsOver(contest: Contest, winners: Int32Array, from: number): Totals {
  const { loss, measured } = contest;
  const to = from + contest.first.length - 1;
  let total = contest.settled;
  for (let at = from; at < to; at++) total += loss[winners[at]];
  const moments = copyOf(contest.moments);
  if (moments.length > 0) for (let at = from; at < to; at++) addMoments(moments, measured, winners[at]);
  return { maps: contest.maps, total, moments };
}

/** `row` if it scores above `top`, without the branch, which a processor would guess wrong half the time. */
const better = (winner: number, top: number, row: number, score: number) =>
  winner ^ ((winner ^ row) & ((0 - +(score > top)) | 0));

/** Notes each map's winning row. */
function pickOne({ first, terms, width }: Contest, weights: Float64Array, winners: Int32Array): void {
  for (let map = 0, row = 0, at = 0; map < first.length - 1; map++) {
    let top = -Infinity;
    let winner = row;
    for (const end = first[map + 1]; row < end; row++) {
      let score = 0;
      for (let term = 0; term < width; term++) score += terms[at++] * weights[term];
      winner = better(winner, top, row, score);
      top = Math.max(top, score);
    }
    winners[map] = winner;
  }
}

/** The same for the five weights of each of three proposals, A, B and C, whose winners follow each other. */
function pickThree({ first, terms }: Contest, weights: Float64Array, winners: Int32Array): void {
  const { 0: a0, 1: a1, 2: a2, 3: a3, 4: a4 } = weights;
  const { 5: b0, 6: b1, 7: b2, 8: b3, 9: b4 } = weights;
  const { 10: c0, 11: c1, 12: c2, 13: c3, 14: c4 } = weights;
  const maps = first.length - 1;
  for (let map = 0, row = 0, at = 0; map < maps; map++) {
    let topA = -Infinity;
    let topB = -Infinity;
    let topC = -Infinity;
    let winnerA = row;
    let winnerB = row;
    let winnerC = row;
    for (const end = first[map + 1]; row < end; row++, at += UNROLLED) {
      const t0 = terms[at];
      const t1 = terms[at + 1];
      const t2 = terms[at + 2];
      const t3 = terms[at + 3];
      const t4 = terms[at + 4];
      const scoreA = t0 * a0 + t1 * a1 + t2 * a2 + t3 * a3 + t4 * a4;
      const scoreB = t0 * b0 + t1 * b1 + t2 * b2 + t3 * b3 + t4 * b4;
      const scoreC = t0 * c0 + t1 * c1 + t2 * c2 + t3 * c3 + t4 * c4;
      winnerA = better(winnerA, topA, row, scoreA);
      winnerB = better(winnerB, topB, row, scoreB);
      winnerC = better(winnerC, topC, row, scoreC);
      topA = Math.max(topA, scoreA);
      topB = Math.max(topB, scoreB);
      topC = Math.max(topC, scoreC);
    }
    winners[map] = winnerA;
    winners[maps + map] = winnerB;
    winners[2 * maps + map] = winnerC;
  }
}
