import { pairKey } from "../base/dungeon.ts";
import type { int } from "../runtime.ts";
import { countFor, listFor } from "./graph.ts";
import { inReadingOrder, type Layout } from "./layout.ts";

// The doorways that a designer may not want. Each function gives positions in the layout's doorways.

export function unsoundDoorways(layout: Layout): int[] {
  const { doorways } = layout;
  const unsound: int[] = [];
  for (let index = 0; index < doorways.length; index++) if (!doorways[index].sound) unsound.push(index);
  return unsound;
}

/** The doorways that lead to no other room, no exit and no other mark. */
export function stubsOf(layout: Layout): int[] {
  const stubs: int[] = [];
  for (let index = 0; index < layout.doorways.length; index++) {
    const { passage } = layout.doorways[index];
    if (countFor(layout.meetings, passage) === 1 && !layout.marked.has(passage)) stubs.push(index);
  }
  return stubs;
}

/** The doorways of the passages that join just two rooms, in reading order. */
export function doorwaysJoiningTwo(layout: Layout): int[] {
  const { doorways, meetings } = layout;
  const joiningTwo: int[] = [];
  for (let index = 0; index < doorways.length; index++)
    if (countFor(meetings, doorways[index].passage) === 2) joiningTwo.push(index);
  return inReadingOrder(layout, joiningTwo);
}

/** A doorway of each passage, beyond the first, that joins the same two rooms. */
export function twinDoorsOf(layout: Layout): int[] {
  const { doorways, meetings } = layout;
  const passages: Set<int> = new Set();
  const pairs: Set<int> = new Set();
  const twins: int[] = [];
  for (const index of doorwaysJoiningTwo(layout)) {
    const { passage } = doorways[index];
    if (passages.has(passage)) continue;
    passages.add(passage);
    const ends = listFor(meetings, passage);
    if (pairs.has(pairKey(ends[0], ends[1]))) twins.push(index);
    pairs.add(pairKey(ends[0], ends[1]));
  }
  return twins;
}
