import { openLayout } from "../layout/build-layout.ts";
import { twinDoorsOf } from "../layout/doorway-flaws.ts";
import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { hasCutOff, joinCutOff } from "./cut-off.ts";
import { fillDeadEnds } from "./dead-ends.ts";
import { diggerIn } from "./digging.ts";
import { draftGridOf, editsOf, MOST_ROUNDS } from "./draft-grid.ts";
import { fillTwins } from "./twin-passages.ts";
import { addSuspects, mendDoorways, suspectCells } from "./unsound-doorways.ts";

/** The layout of the map as a preset mends it, which is the same one if nothing changes. */
export function mendLayout(layout: Layout, mending: string[]): Layout {
  const { dungeon } = layout;
  const { rooms, tiles } = dungeon;
  if (dungeon.edits.length > 0) return layout;
  // Rooms that are only linked have no corridors to mend, and a game that builds those cannot dig one.
  const isOnlyLinked = tiles.length === 0 && layout.firstOpening === rooms.length && !dungeon.thinWalls;
  if (mending.length === 0 || isOnlyLinked) return layout;
  // With thin walls every doorway is sound.
  const mendsDoorways = mending.includes("doorways") && !dungeon.thinWalls;
  let mended = layout;
  // What is walled or dug may let more be mended.
  for (let round = 0; round < MOST_ROUNDS * mending.length; round++) {
    const isCutOff = mending.includes("unreachable") && hasCutOff(mended);
    const suspects: int[] = mendsDoorways ? suspectCells(mended) : [];
    const hasTwins = mending.includes("twins") && twinDoorsOf(mended).length > 0;
    if (!isCutOff && suspects.length === 0 && !hasTwins && !mending.includes("deadEnds")) return mended;
    const draft = draftGridOf(mended);
    if (isCutOff || suspects.length > 0) {
      const digger = diggerIn(draft);
      if (isCutOff) joinCutOff(digger);
      if (mendsDoorways) {
        addSuspects(draft, 0, suspects);
        mendDoorways(digger, suspects);
      }
    }
    // Filling goes by the layout, so it waits for a round that has changed nothing. A new way may use such a corridor, too.
    if (draft.changes.length === 0 && hasTwins) fillTwins(draft);
    if (draft.changes.length === 0 && mending.includes("deadEnds")) fillDeadEnds(draft);
    if (draft.changes.length === 0) return mended;
    const edits = editsOf(draft, layout.grid);
    mended = openLayout({ ...dungeon, edits });
  }
  return mended;
}
