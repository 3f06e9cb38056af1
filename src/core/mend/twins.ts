import { NONE, pairKey } from "../base/dungeon.ts";
import { countFor, listFor } from "../layout/graph.ts";
import { inReadingOrder } from "../layout/layout.ts";
import { rankOfWay, wayRanksOn } from "../layout/way-ranks.ts";
import type { int } from "../runtime.ts";
import { fillPassages, fixedPassages } from "./fill.ts";
import type { Works } from "./works.ts";

/** Of several passages between the same two rooms, keeps the best and any that must stay. One with a gate stands for no other. */
export function fillTwins(works: Works): void {
  const { layout } = works;
  const { doorways, meetings, junctionOf } = layout;
  const gated: Set<int> = new Set();
  for (const gate of layout.gates) gated.add(junctionOf[gate.node]);
  const joiningTwo: int[] = [];
  for (let index = 0; index < doorways.length; index++) {
    const { passage } = doorways[index];
    if (countFor(meetings, passage) === 2 && !gated.has(passage)) joiningTwo.push(index);
  }

  // A passage is as good as its worst doorway.
  const ranks = wayRanksOn(layout);
  const rankOf: Map<int, int> = new Map();
  const passages: int[] = [];
  for (const index of inReadingOrder(layout, joiningTwo)) {
    const { passage, room } = doorways[index];
    const ends = listFor(meetings, passage);
    const rank = rankOfWay(ranks, index, ends[0] + ends[1] - room);
    if (!rankOf.has(passage)) passages.push(passage);
    rankOf.set(passage, Math.min(rank, rankOf.get(passage) ?? rank));
  }

  const bestOfPair: Map<int, int> = new Map();
  const fixed = fixedPassages(works);
  const needless: Set<int> = new Set();
  for (const passage of passages) {
    const ends = listFor(meetings, passage);
    const pair = pairKey(ends[0], ends[1]);
    const rival = bestOfPair.get(pair) ?? NONE;
    const isBetter = rival === NONE || (rankOf.get(passage) as int) > (rankOf.get(rival) as int);
    if (isBetter) bestOfPair.set(pair, passage);
    const worse = isBetter ? rival : passage;
    if (worse !== NONE && !fixed.has(worse)) needless.add(worse);
  }
  fillPassages(works, needless);
}
