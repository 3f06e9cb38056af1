import { pairKey } from "../base/dungeon.ts";
import { NONE } from "../base/numbers.ts";
import { doorwaysJoiningTwo } from "../layout/doorway-flaws.ts";
import { listFor } from "../layout/graph.ts";
import { rankOfWay, wayRanksOn } from "../layout/way-ranks.ts";
import type { int } from "../runtime.ts";
import type { DraftGrid } from "./draft-grid.ts";
import { fillPassages, fixedPassages } from "./fill-passages.ts";

/** Of several passages between the same two rooms, keeps the best and any that must stay. One with a gate stands for no other. */
export function fillTwins(draft: DraftGrid): void {
  const { layout } = draft;
  const { doorways, meetings, junctionOf } = layout;
  const gated: Set<int> = new Set();
  for (const gate of layout.gates) gated.add(junctionOf[gate.node]);

  // A passage is as good as its worst doorway.
  const ranks = wayRanksOn(layout);
  const rankOf: Map<int, int> = new Map();
  const passages: int[] = [];
  for (const index of doorwaysJoiningTwo(layout)) {
    const { passage, room } = doorways[index];
    if (gated.has(passage)) continue;
    const ends = listFor(meetings, passage);
    const rank = rankOfWay(ranks, index, ends[0] + ends[1] - room);
    if (!rankOf.has(passage)) passages.push(passage);
    rankOf.set(passage, Math.min(rank, rankOf.get(passage) ?? rank));
  }

  const bestOfPair: Map<int, int> = new Map();
  const fixed = fixedPassages(draft);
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
  fillPassages(draft, needless);
}
