import { withEdits } from "../base/dungeon.ts";
import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { openLayout } from "../survey/survey.ts";
import { hasCutOff, joinCutOff } from "./cut-off.ts";
import { diggerIn } from "./digging.ts";
import { addSuspects, mendDoorways, suspectCells } from "./doorways.ts";
import { editsOf, MOST_ROUNDS, worksOn } from "./works.ts";

/** The layout of the map as a preset mends it, which is the same one if nothing changes. */
export function mendLayout(layout: Layout, mending: string[]): Layout {
  const { rooms, tiles } = layout.dungeon;
  if (layout.dungeon.edits.length > 0) return layout;
  // Rooms that are only linked have no corridors to mend, and a game that builds those cannot dig one.
  if (mending.length === 0 || (tiles.length === 0 && layout.firstOpening === rooms.length)) return layout;
  let mended = layout;
  // What is walled or dug may let more be mended.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const isCutOff = mending.includes("unreachable") && hasCutOff(mended);
    const suspects: int[] = mending.includes("doorways") ? suspectCells(mended) : [];
    if (!isCutOff && suspects.length === 0) return mended;
    const digger = diggerIn(worksOn(mended));
    if (isCutOff) joinCutOff(digger);
    if (mending.includes("doorways")) {
      addSuspects(digger.works, 0, suspects);
      mendDoorways(digger, suspects);
    }
    if (digger.works.changes.length === 0) return mended;
    mended = openLayout(withEdits(layout.dungeon, editsOf(digger.works, layout.grid)));
  }
  return mended;
}
