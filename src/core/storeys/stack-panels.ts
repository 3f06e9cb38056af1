import type { Cell, Rect } from "../base/geometry.ts";
import { boxAroundRects, MAX_CELLS } from "../base/geometry.ts";
import type { PanelStack, StoreyPanels } from "../base/panels.ts";
import { NO_PANELS, stripKey } from "../base/panels.ts";
import type { int } from "../runtime.ts";
import { InputError, real, sortedWholes } from "../runtime.ts";

// Where each panel goes on the flat plane.

/** Pieces of a storey with more blank rows or columns between them get a panel each. */
const WIDEST_GAP = 64;
const MOST_STRIPS = 20_000;

/** A footprint says where a map has floor: by storey, rectangles of its own cells. */
export function addToFootprint(footprint: Map<int, Rect[]>, z: int, rect: Rect): void {
  if (!footprint.has(z)) footprint.set(z, []);
  (footprint.get(z) as Rect[]).push(rect);
}

export function sortedKeysOf(footprint: Map<int, Rect[]>): int[] {
  const keys: int[] = [];
  for (const key of footprint.keys()) keys.push(key);
  return sortedWholes(keys);
}

/** The panels for some floor, each no larger than its piece of it. */
export function stackAround(footprint: Map<int, Rect[]>, hasStoreys: boolean): PanelStack {
  const stack: PanelStack = { hasStoreys, panels: [], tops: [], storeys: new Map() };
  for (const z of sortedKeysOf(footprint)) addStorey(stack, z, footprint.get(z) as Rect[]);
  if (stack.panels.length === 1) return hasStoreys ? stack : NO_PANELS;
  let width = 0;
  for (const panel of stack.panels) {
    panel.shiftX = 0 - panel.x;
    width = Math.max(width, panel.width);
  }
  layOneBelowAnother(stack, width);
  return stack;
}

/** A panel for each layer of tiles, of so many `rows`. The first lies on the `lowest` storey. */
export function stackOfLayers(rows: int[], origin: Cell, lowest: int): PanelStack {
  const stack: PanelStack = { hasStoreys: true, panels: [], tops: [], storeys: new Map() };
  const layers = rows.length;
  for (let at = 0; at < layers; at++)
    addStorey(stack, lowest + at, [{ x: origin.x, y: origin.y, width: 1, height: rows[at] }]);
  layOneBelowAnother(stack, 1);
  return stack;
}

function addStorey(stack: PanelStack, z: int, rects: Rect[]): void {
  const storey: StoreyPanels = { wests: stripsOf(rects, true), norths: stripsOf(rects, false), panels: new Map() };
  const pieces: Map<int, Rect[]> = new Map();
  if (storey.wests.length + storey.norths.length === 2) pieces.set(0, rects);
  else for (const rect of rects) addToFootprint(pieces, stripKey(storey, rect.x, rect.y), rect);
  for (const key of sortedKeysOf(pieces)) {
    const { x, y, width, height } = boxAroundRects(pieces.get(key) as Rect[]);
    storey.panels.set(key, stack.panels.length);
    stack.panels.push({ x, y, width, height, z, shiftX: 0, shiftY: 0 });
    stack.tops.push(y - 1);
  }
  stack.storeys.set(z, storey);
}

/** The columns, or else the rows, at which the rectangles begin after a wide gap. */
function stripsOf(rects: Rect[], ofColumns: boolean): int[] {
  const firsts: int[] = [];
  const ends: int[] = [];
  for (const rect of rects) {
    firsts.push(ofColumns ? rect.x : rect.y);
    ends.push(ofColumns ? rect.x + rect.width : rect.y + rect.height);
  }
  const begun = sortedWholes(firsts);
  const ended = sortedWholes(ends);
  const strips: int[] = [begun[0]];
  for (let at = 1; at < begun.length; at++) if (begun[at] > ended[at - 1] + WIDEST_GAP) strips.push(begun[at]);
  if (strips.length > MOST_STRIPS) throw new InputError("a storey lies in more pieces than the limit of 20,000.");
  return strips;
}

/** The first panel's rows keep their numbers. */
function layOneBelowAnother(stack: PanelStack, width: int): void {
  const { panels, tops } = stack;
  for (let at = 1; at < panels.length; at++) {
    tops[at] = tops[at - 1] + panels[at - 1].height + 2;
    panels[at].shiftY = tops[at] + 1 - panels[at].y;
    if (real(width) * (tops[at] - tops[0] + panels[at].height) > MAX_CELLS)
      throw new InputError("laid side by side, the map's storeys span more than the limit of 16 million cells.");
  }
}
