import type { int } from "../runtime.ts";
import { divide } from "../runtime.ts";
import type { Rect } from "./geometry.ts";
import { NONE } from "./numbers.ts";

// The phases know one flat plane. A map's storeys lie on it one below the other, each as a panel, and so do the pieces of
// a storey that are far apart. A cell on that plane is "flat", and one in the map's numbers is "own".

/** The rectangle is in own cells. Adding the shifts gives flat ones. */
export interface Panel extends Rect {
  z: int;
  shiftX: int;
  shiftY: int;
}

/** A storey is cut into strips from west to east, and into others from north to south. */
export interface StoreyPanels {
  /** Where each strip begins. */
  wests: int[];
  norths: int[];
  /** By `stripKey`: a position in the stack's panels. */
  panels: Map<int, int>;
}

export interface PanelStack {
  /** Whether the map's cells have a `z`. */
  hasStoreys: boolean;
  /** From the lowest storey up. There are none where flat cells are the map's own. */
  panels: Panel[];
  /** By panel: the flat row above its first. Each has one row of rock above it and one below. */
  tops: int[];
  storeys: Map<int, StoreyPanels>;
}

export const NO_PANELS: PanelStack = { hasStoreys: false, panels: [], tops: [], storeys: new Map() };

/** The position of the last of some rising numbers that is at most the `value`, or else 0. */
function lastUpTo(rising: int[], value: int): int {
  let low = 0;
  let high = rising.length - 1;
  while (low < high) {
    const middle = divide(low + high + 1, 2);
    if (rising[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** One number for the two strips in which an own cell lies. */
export function stripKey(storey: StoreyPanels, x: int, y: int): int {
  return lastUpTo(storey.wests, x + 1) * storey.norths.length + lastUpTo(storey.norths, y + 1);
}

/** The position of the panel on which an own cell lies, or within a `margin` of rows. NONE if there is none. */
export function findPanel(stack: PanelStack, x: int, y: int, z: int, margin: int): int {
  if (!stack.storeys.has(z)) return NONE;
  if (stack.panels.length === 1) return 0;
  const storey = stack.storeys.get(z) as StoreyPanels;
  const found = storey.panels.get(stripKey(storey, x, y)) ?? NONE;
  if (found === NONE) return NONE;
  const panel = stack.panels[found];
  return y >= panel.y - margin && y < panel.y + panel.height + margin ? found : NONE;
}

/** The panel of a flat row, in a stack that has panels. */
export function panelOfRow(stack: PanelStack, y: int): Panel {
  return stack.panels[lastUpTo(stack.tops, y)];
}
