import { ReusedMemory } from "../dungeon/reused-memory.ts";
import type { Weights } from "../level/preset.ts";
import { addMoments, copyOf } from "../stats/moments.ts";
import { type Contenders, UNROLLED } from "./contenders.ts";
import type { Totals } from "./picks.ts";
import { weightsInOrder } from "./table.ts";

/** Fetching a contender's terms costs more than scoring them, so each fetch serves this many proposals. */
const AT_ONCE = 3;

const WINNERS = new ReusedMemory();

/** For each proposal and each source, the sums over the rooms that its weights pick. */
export function scoreWeights({ bySource, proposals }: { bySource: Contenders[]; proposals: Weights[] }): Totals[][] {
  const totals = proposals.map((): Totals[] => []);
  for (const contenders of bySource) {
    const { facts, width, first } = contenders;
    const maps = first.length - 1;
    const winners = WINNERS.clear().wholes(AT_ONCE * maps);
    const weights = new Float64Array(AT_ONCE * width);
    for (let done = 0; done < proposals.length; done += AT_ONCE) {
      const some = proposals.slice(done, done + AT_ONCE);
      for (const [at, proposal] of some.entries()) weights.set(weightsInOrder(facts, proposal), at * width);
      if (width === UNROLLED) pickThree(contenders, weights, winners);
      else for (const at of some.keys()) pickOne(contenders, weights.subarray(at * width), winners.subarray(at * maps));
      for (const at of some.keys()) totals[done + at].push(totalsOver(contenders, winners, at * maps));
    }
  }
  return totals;
}

function totalsOver(contenders: Contenders, winners: Int32Array, from: number): Totals {
  const { loss, aimValues } = contenders;
  const to = from + contenders.first.length - 1;
  let total = contenders.settled;
  for (let at = from; at < to; at++) total += loss[winners[at]];
  const moments = copyOf(contenders.moments);
  if (moments.length > 0) for (let at = from; at < to; at++) addMoments(moments, aimValues, winners[at]);
  return { maps: contenders.maps, total, moments };
}

/** `row` if it scores above `top`, without the branch, which a processor would guess wrong half the time. */
const better = (winner: number, top: number, row: number, score: number) =>
  winner ^ ((winner ^ row) & ((0 - +(score > top)) | 0));

/** Notes each map's winning row. */
function pickOne({ first, terms, width }: Contenders, weights: Float64Array, winners: Int32Array): void {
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

/** As `pickOne`, for three sets of five weights at once. Their winners follow each other. */
function pickThree({ first, terms }: Contenders, weights: Float64Array, winners: Int32Array): void {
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
