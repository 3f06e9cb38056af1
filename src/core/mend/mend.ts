import { withEdits } from "../base/dungeon.ts";
import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { twinDoorsOf } from "../survey/measures.ts";
import { openLayout } from "../survey/survey.ts";
import { hasCutOff, joinCutOff } from "./cut-off.ts";
import { fillDeadEnds } from "./dead-ends.ts";
import { diggerIn } from "./digging.ts";
import { addSuspects, mendDoorways, suspectCells } from "./doorways.ts";
import { fillTwins } from "./twins.ts";
import { editsOf, MOST_ROUNDS, worksOn } from "./works.ts";

/** The layout of the map as a preset mends it, which is the same one if nothing changes. */
export function mendLayout(layout: Layout, mending: string[]): Layout {
  const { rooms, tiles } = layout.dungeon;
  if (layout.dungeon.edits.length > 0) return layout;
  // Rooms that are only linked have no corridors to mend, and a game that builds those cannot dig one.
  if (mending.length === 0 || (tiles.length === 0 && layout.firstOpening === rooms.length)) return layout;
  let mended = layout;
  // What is walled or dug may let more be mended.
  for (let round = 0; round < MOST_ROUNDS * mending.length; round++) {
    const isCutOff = mending.includes("unreachable") && hasCutOff(mended);
    const suspects: int[] = mending.includes("doorways") ? suspectCells(mended) : [];
    const hasTwins = mending.includes("twins") && twinDoorsOf(mended).length > 0;
    if (!isCutOff && suspects.length === 0 && !hasTwins && !mending.includes("deadEnds")) return mended;
    const works = worksOn(mended);
    if (isCutOff || suspects.length > 0) {
      const digger = diggerIn(works);
      if (isCutOff) joinCutOff(digger);
      if (mending.includes("doorways")) {
        addSuspects(works, 0, suspects);
        mendDoorways(digger, suspects);
      }
    }
    // Filling goes by the layout, so it waits for a round that has changed nothing. A new way may use such a corridor, too.
    if (works.changes.length === 0 && hasTwins) fillTwins(works);
    if (works.changes.length === 0 && mending.includes("deadEnds")) fillDeadEnds(works);
    if (works.changes.length === 0) return mended;
    mended = openLayout(withEdits(layout.dungeon, editsOf(works, layout.grid)));
  }
  return mended;
}
