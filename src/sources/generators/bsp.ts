import type { Dice } from "../../base/dice.ts";
import type { Dungeon } from "../../core/base/dungeon.ts";
import type { Rect } from "../../core/base/geometry.ts";
import { addLoops, furnish, threshold } from "./fittings.ts";
import { COMMON_SETTINGS, type ValuesOf } from "./settings.ts";
import { Site } from "./site.ts";

export const BSP_SETTINGS = COMMON_SETTINGS;

interface Works {
  site: Site;
  /** The ground that each room was given. */
  plots: Rect[];
  minRoomSide: number;
  maxRoomSide: number;
  dice: Dice;
}

/** Cuts the ground in two until each room has a plot, and joins the halves along the line that was cut. */
export function bsp(rooms: number, settings: ValuesOf<typeof BSP_SETTINGS>, dice: Dice): Dungeon {
  const { minRoomSide } = settings;
  const maxRoomSide = Math.max(minRoomSide, settings.maxRoomSide);
  const pitch = Math.max(maxRoomSide + 2, minRoomSide + 3);
  const columns = Math.ceil(Math.sqrt(rooms * 1.3));
  const site = new Site(columns * pitch, Math.ceil(rooms / columns) * pitch);
  const ground = { x: 0, y: 0, width: site.width, height: site.height };
  divide(ground, rooms, { site, plots: [], minRoomSide, maxRoomSide, dice });
  addLoops(site, settings.loops, dice);
  const start = dice.between(0, rooms - 1);
  furnish(site.rooms, start, settings, dice);
  return site.toDungeon(start);
}

function divide(ground: Rect, rooms: number, works: Works): void {
  if (rooms === 1) {
    build(ground, works);
    return;
  }
  const { x, y, width, height } = ground;
  const upright = width >= height;
  const length = upright ? width : height;
  // The smallest plot is a room, a wall on each side, and the line between it and the next plot.
  const pitch = works.minRoomSide + 3;
  const lanes = (((upright ? height : width) + 1) / pitch) | 0;
  const capacity = (span: number) => lanes * (((span + 1) / pitch) | 0);
  let cut = Math.round(length * (0.35 + 0.3 * works.dice.next()));
  cut = Math.min(length - pitch, Math.max(pitch - 1, cut));
  if (capacity(cut) + capacity(length - cut - 1) < rooms) cut -= (cut + 1) % pitch;
  const rest = length - cut - 1;
  const fair = Math.round((rooms * cut) / (length - 1));
  const near = Math.min(rooms - 1, capacity(cut), Math.max(1, rooms - capacity(rest), fair));

  const first = works.plots.length;
  divide(upright ? { x, y, width: cut, height } : { x, y, width, height: cut }, near, works);
  const far = upright ? { x: x + cut + 1, y, width: rest, height } : { x, y: y + cut + 1, width, height: rest };
  divide(far, rooms - near, works);
  bridge(first, first + near, (upright ? x : y) + cut, upright, works);
}

function build(plot: Rect, { site, plots, minRoomSide, maxRoomSide, dice }: Works): void {
  const width = dice.between(minRoomSide, Math.min(maxRoomSide, plot.width - 2));
  const height = dice.between(minRoomSide, Math.min(maxRoomSide, plot.height - 2));
  const x = plot.x + dice.between(1, plot.width - width - 1);
  site.addRoom(x, plot.y + dice.between(1, plot.height - height - 1), width, height);
  plots.push(plot);
}

/** Joins the two rooms that lie on either side of the line at a random point of it. */
function bridge(first: number, middle: number, line: number, upright: boolean, { site, plots, dice }: Works): void {
  const { x, y } = plots[first];
  const last = plots[plots.length - 1];
  const point = upright ? dice.between(y, last.y + last.height - 1) : dice.between(x, last.x + last.width - 1);
  // A plot also answers for the cut line beyond it.
  const spans = (plot: Rect) =>
    upright ? point >= plot.y && point <= plot.y + plot.height : point >= plot.x && point <= plot.x + plot.width;
  let from = first;
  while (
    !spans(plots[from]) ||
    (upright ? plots[from].x + plots[from].width : plots[from].y + plots[from].height) !== line
  ) {
    from++;
  }
  let to = middle;
  while (!spans(plots[to]) || (upright ? plots[to].x : plots[to].y) !== line + 1) to++;

  const a = threshold(site.rooms[from], upright ? 1 : 2, dice);
  const b = threshold(site.rooms[to], upright ? 3 : 0, dice);
  const segments = upright
    ? [
        { x: a.x + 1, y: a.y, width: line - a.x - 1, height: 1 },
        { x: line, y: Math.min(a.y, b.y), width: 1, height: Math.abs(a.y - b.y) + 1 },
        { x: line + 1, y: b.y, width: b.x - line - 1, height: 1 },
      ]
    : [
        { x: a.x, y: a.y + 1, width: 1, height: line - a.y - 1 },
        { x: Math.min(a.x, b.x), y: line, width: Math.abs(a.x - b.x) + 1, height: 1 },
        { x: b.x, y: line + 1, width: 1, height: b.y - line - 1 },
      ];
  site.addCorridor(from, to, segments);
}
