import { groupBy, present } from "../base/collections.ts";
import type { Dungeon } from "../core/base/dungeon.ts";
import type { Cell, Rect } from "../core/base/geometry.ts";
import { shiftedRect } from "../core/base/geometry.ts";
import type { Panel } from "../core/base/panels.ts";
import { panelOfRow } from "../core/base/panels.ts";
import type { Vec2 } from "./geometry.ts";
import { boundingBox } from "./geometry.ts";

/** A storey's place in a picture, or that of one far-off piece of it. The rectangle holds its floor and a cell around that. */
export interface PicturePanel extends Rect {
  title: string;
}

/** Where the grid's panels go in a picture. All is in the picture's cells, of which `scale` make one of the grid's. */
export interface PanelArrangement {
  /** None for a map that is one piece. */
  panels: PicturePanel[];
  /** From its place on the grid, where one panel lies below another, to its place in the picture. */
  move<Place extends Cell>(place: Place): Place;
}

/** Own cells between two panels, which leave room for a title. */
const GAP = 3;

/** Sets the panels that have `floor` side by side, in rows. Whole storeys get the same frame, so that stairs line up. */
export function arrangePanels(dungeon: Dungeon, floor: Rect[], scale: number): PanelArrangement {
  const { stack, stride } = dungeon;
  if (stack.panels.length === 0) return { panels: [], move: (place) => place };
  const unit = stride * scale;
  const panelAt = ({ y }: Cell) => panelOfRow(stack, Math.floor(y / unit));
  const used = groupBy(floor, panelAt)
    .map((rects) => {
      const [panel, box] = [panelAt(rects[0]), boundingBox(rects)];
      return { panel, box: shiftedRect(box, -unit * panel.shiftX, -unit * panel.shiftY) };
    })
    .sort((a, b) => stack.panels.indexOf(a.panel) - stack.panels.indexOf(b.panel));
  const largest = (side: "width" | "height", rects: Rect[]) => Math.max(...rects.map((rect) => rect[side]));
  const boxes = used.map(({ box }) => box);
  const all = boundingBox(boxes);
  const linesUp =
    stack.storeys.size === stack.panels.length &&
    all.width * all.height <= 4 * largest("width", boxes) * largest("height", boxes);
  const frames = linesUp ? boxes.map(() => all) : boxes;
  const [across, down] = (["width", "height"] as const).map(
    (side) => unit * (Math.ceil(largest(side, frames) / unit) + GAP),
  );
  const rows = Math.max(1, Math.floor(Math.sqrt((used.length * across) / down) + 0.25));
  const columns = Math.ceil(used.length / rows);
  const shifts = new Map<Panel, Cell>();
  const panels = used.map(({ panel }, at): PicturePanel => {
    const [x, y] = [across * (at % columns), down * Math.floor(at / columns)];
    const frame = frames[at];
    shifts.set(panel, { x: x - frame.x - unit * panel.shiftX, y: y - frame.y - unit * panel.shiftY });
    const names = [stack.hasStoreys && `storey ${panel.z}`, !linesUp && `from (${frame.x / unit}, ${frame.y / unit})`];
    return { x: x - 1, y: y - 1, width: frame.width + 2, height: frame.height + 2, title: present(names).join(", ") };
  });
  return {
    panels,
    move(place) {
      const shift = shifts.get(panelAt(place)) ?? { x: 0, y: 0 };
      return { ...place, x: place.x + shift.x, y: place.y + shift.y };
    },
  };
}

/** Whether two points of a picture lie on different panels. */
export function areApart(panels: PicturePanel[], ...points: [Vec2, Vec2]): boolean {
  const [one, other] = points.map(({ x, y }) =>
    panels.find((panel) => x >= panel.x && y >= panel.y && x <= panel.x + panel.width && y <= panel.y + panel.height),
  );
  return one !== other;
}
