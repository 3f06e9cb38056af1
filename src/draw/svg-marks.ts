import type { Rect } from "../dungeon/dungeon.ts";
import { type Markup, markup } from "./markup.ts";
import type { Point, SceneRoom } from "./scene.ts";

// The marks of a map's picture, in pixels, for the map and its legend alike. Hues are Okabe and Ito's, which
// colour-blind readers can tell apart, and each has a shape or a label besides.
export const INK = {
  ground: "#12151c",
  text: "#e8ebf1",
  faint: "#a3acbc",
  passage: "#4a5262",
  through: "#394050",
  excluded: "#232833",
  start: "#009e73",
  final: "#f0e442",
  special: "#cc79a7",
  path: "#e69f00",
  fault: "#ff6a3d",
};

/** Dark blue for the lowest score, to near white for the highest. */
function scoreColour(brightness: number): string {
  const channels = [
    [31, 200],
    [95, 232],
    [153, 255],
  ].map(([dark, light]) => Math.round(dark + (light - dark) * brightness));
  return `rgb(${channels})`;
}

export function roomColour({ role, brightness = 0 }: Pick<SceneRoom, "role" | "brightness">): string {
  return role === "eligible" ? scoreColour(brightness) : role === "unreachable" ? INK.ground : INK[role];
}

export function roomMark(
  { x, y, width, height }: Rect,
  room: Pick<SceneRoom, "role" | "brightness" | "special">,
): Markup {
  const { role, special } = room;
  const fill = roomColour(room);
  const edge = role === "unreachable" ? INK.fault : role === "excluded" ? "#7c8698" : undefined;
  const outline = (inset: number, style: Markup) =>
    markup`<rect x="${x + inset}" y="${y + inset}" width="${width - 2 * inset}" height="${height - 2 * inset}" ${style}/>`;
  return markup`${[
    outline(0, markup`fill="${fill}"`),
    special
      ? outline(1.25, markup`fill="none" stroke="${INK.special}" stroke-width="2.5"`)
      : edge && outline(0.5, markup`fill="none" stroke="${edge}" stroke-dasharray="3 3"`),
  ]}`;
}

const placed = ({ x, y }: Point, yaw: number) => markup`transform="translate(${x} ${y}) rotate(${yaw})"`;

/** A bar across the doorway, and a tick of one fixed length toward the room. `yaw` is clockwise from north. */
export const doorMark = (centre: Point, yaw: number, width: number): Markup =>
  markup`<path ${placed(centre, yaw)} d="M${-width / 2} 0h${width}M0 0v-10" stroke="#fff" stroke-width="2" fill="none"/>`;

export const entranceMark = (centre: Point, yaw: number): Markup =>
  markup`<path ${placed(centre, yaw)} d="M0 -11l11 14h-6v14h-10v-14h-6z" fill="${INK.path}" stroke="${INK.ground}" stroke-width="2"/>`;

export const sealMark = ({ x, y, width, height }: Rect): Markup =>
  markup`<path d="M${x} ${y}h${width}v${height}h${-width}zl${width} ${height}m0 ${-height}l${-width} ${height}" fill="${INK.ground}" stroke="#fff" stroke-width="1.5"/>`;

export const faultMark = ({ x, y }: Point): Markup =>
  markup`<circle cx="${x}" cy="${y}" r="8" fill="none" stroke="${INK.fault}" stroke-width="2.5"/>`;

export const pathMark = (points: Point[]): Markup =>
  markup`<polyline points="${points.map(({ x, y }) => markup`${x},${y} `)}" fill="none" stroke="${INK.path}" stroke-width="2.5" stroke-linejoin="round"/>`;
