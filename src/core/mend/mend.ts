import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { openLayout } from "../survey/survey.ts";
import { hasCutOff, joinCutOff } from "./cut-off.ts";
import { diggerIn } from "./digging.ts";
import { addSuspects, mendDoorways, suspectCells } from "./doorways.ts";
import { editsOf, worksOn } from "./works.ts";

/** The layout of the map as a preset mends it, which is the same one if nothing changes. */
export function mendLayout(layout: Layout, mending: string[]): Layout {
  const { start, startCell, rooms, corridors, tiles, origin, gates, doors, exits } = layout.dungeon;
  if (layout.dungeon.edits.length > 0) return layout;
  // Rooms that are only linked have no corridors to mend, and a game that builds those cannot dig one.
  if (mending.length === 0 || (tiles.length === 0 && layout.firstOpening === rooms.length)) return layout;
  const isCutOff = mending.includes("unreachable") && hasCutOff(layout);
  const suspects: int[] = mending.includes("doorways") ? suspectCells(layout) : [];
  if (!isCutOff && suspects.length === 0) return layout;

  const digger = diggerIn(worksOn(layout));
  if (isCutOff) joinCutOff(digger);
  if (mending.includes("doorways")) {
    addSuspects(digger.works, 0, suspects);
    mendDoorways(digger, suspects);
  }
  const edits = editsOf(digger.works);
  if (edits.length === 0) return layout;
  return openLayout({ start, startCell, rooms, corridors, tiles, origin, gates, doors, exits, edits });
}
