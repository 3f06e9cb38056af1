import type { Edit } from "../core/base/dungeon.ts";
import type { Rect } from "../core/base/geometry.ts";
import type { Feature } from "./features.ts";
import type { Vec2 } from "./geometry.ts";
import { type Markup, markup } from "./markup.ts";
import type { SceneRoom } from "./scene.ts";
import type { SceneKind } from "./things.ts";

// The glyphs of a map's picture, in pixels, for the map and its legend alike. Hues are Okabe and Ito's, which
// colour-blind readers can tell apart, and each has a shape or a label besides.
export const INK = {
  ground: "#12151c",
  text: "#e8ebf1",
  faint: "#a3acbc",
  passage: "#4a5262",
  wall: "#828da1",
  panel: "#1a1f29",
  through: "#394050",
  excluded: "#232833",
  hidden: "#1b2a33",
  terrain: "#8fd3d0",
  dug: "#7d6bb5",
  walled: "#b0605a",
  secret: "#56b4e9",
  start: "#009e73",
  final: "#f0e442",
  special: "#cc79a7",
  path: "#e69f00",
  fault: "#ff6a3d",
};

/** For the roles in their order, and then round again. */
const ROLE_INKS = ["#b34d00", "#9b30b0", "#5c7a1e", "#b8235a", "#00707a", "#7a5c3d"];

/** Dark blue for the lowest score, to near white for the highest. */
function scoreColour(brightness: number): string {
  const channels = [
    [31, 200],
    [95, 232],
    [153, 255],
  ].map(([dark, light]) => Math.round(dark + (light - dark) * brightness));
  return `rgb(${channels})`;
}

export function roomColour({ role, brightness = 0, given }: Pick<SceneRoom, "role" | "brightness" | "given">): string {
  if (given) return ROLE_INKS[given.at % ROLE_INKS.length];
  return role === "eligible" ? scoreColour(brightness) : role === "unreachable" ? INK.ground : INK[role];
}

export const areaGlyph = (rects: Rect[], fill: string): Markup =>
  markup`<path d="${rects.map(({ x, y, width, height }) => markup`M${x} ${y}h${width}v${height}h${-width}z`)}" fill="${fill}"/>`;

/** The edges of rectangles that lie side by side in rows, without the stretches that two of them share. */
function outlineOf(rects: Rect[]): Markup[] {
  const ends = new Map<number, number[]>();
  for (const { x, y, width, height } of rects) {
    for (const level of [y, y + height]) ends.set(level, [...(ends.get(level) ?? []), x, x + width]);
  }
  const across = [...ends].map(([y, columns]) =>
    columns.sort((a, b) => a - b).map((x, at) => (at % 2 === 0 ? markup`M${x} ${y}` : markup`H${x}`)),
  );
  return [
    ...across.flat(),
    ...rects.map(({ x, y, width, height }) => markup`M${x} ${y}v${height}m${width} 0v${-height}`),
  ];
}

const EDGES: Partial<Record<SceneRoom["role"], string>> = {
  unreachable: INK.fault,
  excluded: "#7c8698",
  hidden: INK.secret,
};

export function roomGlyph(floor: Rect[], room: Pick<SceneRoom, "role" | "brightness" | "special" | "given">): Markup {
  const dashed = !room.given && EDGES[room.role];
  const edge = room.special
    ? markup`stroke="${INK.special}" stroke-width="2.5" stroke-linecap="square"`
    : dashed
      ? markup`stroke="${dashed}" stroke-dasharray="3 3"`
      : markup`stroke="${INK.ground}"`;
  return markup`${areaGlyph(floor, roomColour(room))}<path d="${outlineOf(floor)}" fill="none" ${edge}/>`;
}

const FEATURE_SHAPES = {
  secret: markup`<path d="M0 -8l8 8l-8 8l-8 -8z" fill="${INK.secret}"/><path d="M2.5 -3h-5v3h5v3h-5" fill="none"/>`,
  lock: markup`<circle cy="-0.5" r="10.5" fill="${INK.ground}" stroke="#fff" stroke-width="1.5"/><path d="M-3.5 -2v-2.5a3.5 3.5 0 0 1 7 0v2.5" fill="none" stroke="${INK.final}" stroke-width="2"/><path d="M-6 -2h12v9h-12z" fill="${INK.final}"/><path d="M0 1v3"/>`,
  sealed: markup`<path d="M-6 -6h12v12h-12zl12 12m0 -12l-12 12" fill="${INK.ground}" stroke="#fff" stroke-width="1.5"/>`,
  exit: markup`<path d="M-7 7v-5h4.5v-4.5h4.5v-4.5h5v14z" fill="#fff"/>`,
  oneWay: markup`<path d="M0 -8l7.5 14l-7.5 -4l-7.5 4z" fill="#fff"/>`,
  mark: markup`<circle r="3.2" fill="#fff"/>`,
  up: markup`<circle r="7.5" fill="${INK.secret}"/><path d="M0 -4.5l4.5 7.5h-9z" fill="${INK.ground}" stroke="none"/>`,
  down: markup`<circle r="7" fill="${INK.ground}" stroke="${INK.secret}" stroke-width="1.5"/><path d="M0 4.5l4.5 -7.5h-9z" fill="${INK.secret}" stroke="none"/>`,
  jump: markup`<circle r="7.5" fill="${INK.secret}"/><circle r="3" fill="${INK.ground}"/>`,
};

export const featureGlyph = ({ x, y }: Vec2, kind: Feature["kind"], yaw?: number, size = 1): Markup =>
  markup`<g transform="translate(${x} ${y})${yaw !== undefined && ` rotate(${Math.round(yaw)})`}${size !== 1 && ` scale(${size.toFixed(2)})`}" stroke="${INK.ground}" stroke-width="1.2">${FEATURE_SHAPES[kind]}</g>`;

/** For the kinds of thing in their order, and then round again. */
const THING_INKS = [
  "#ff8a65",
  "#7ee0a3",
  "#d9b38c",
  "#e3a6ff",
  "#7fd0ff",
  "#ffe27a",
  "#f2f2f2",
  "#ff9ec7",
  "#b8d94a",
  "#a9b0ff",
];

/** A kind's letter on a disc of this size, or on a square if it is solid. A `count` above 1 follows the letter. */
export function thingGlyph(
  { x, y }: Vec2,
  { at, letter, isSolid }: Pick<SceneKind, "at" | "letter" | "isSolid">,
  size: number,
  count = 1,
): Markup {
  const text = count > 1 ? `${letter}${count}` : letter;
  const width = size * (1 + 0.4 * (text.length - 1));
  return markup`<rect x="${x - width / 2}" y="${y - size / 2}" width="${width}" height="${size}" rx="${isSolid ? 0 : size / 2}" fill="${THING_INKS[at % THING_INKS.length]}" stroke="${INK.ground}"/><text x="${x}" y="${y + 0.28 * size}" font-size="${0.78 * size}" font-weight="bold" text-anchor="middle" fill="${INK.ground}">${text}</text>`;
}

const placed = ({ x, y }: Vec2, yaw: number) => markup`transform="translate(${x} ${y}) rotate(${yaw})"`;

/** A bar across the doorway, and a tick of one fixed length toward the room. `yaw` is clockwise from north. */
export const doorGlyph = (centre: Vec2, yaw: number, width: number): Markup =>
  markup`<path ${placed(centre, yaw)} d="M${-width / 2} 0h${width}M0 0v-10" stroke="#fff" stroke-width="2" fill="none"/>`;

/** An arrow into the final room. Where a lock of `lockSize` stands in the doorway, the arrow moves on from under it. */
export const entranceGlyph = (centre: Vec2, yaw: number, lockSize = 0): Markup =>
  markup`<path ${placed(centre, yaw)} d="M0 ${-11 - Math.round(14 * lockSize)}l11 14h-6v14h-10v-14h-6z" fill="${INK.path}" stroke="${INK.ground}" stroke-width="2"/>`;

/** In pixels. A thin wall is too narrow for the cross. */
const NARROWEST_SEAL = 7;

export function sealGlyph(sealed: Rect): Markup {
  const [width, height] = [sealed.width, sealed.height].map((side) => Math.max(side, NARROWEST_SEAL));
  const [x, y] = [sealed.x + (sealed.width - width) / 2, sealed.y + (sealed.height - height) / 2];
  return markup`<path d="M${x} ${y}h${width}v${height}h${-width}zl${width} ${height}m0 ${-height}l${-width} ${height}" fill="${INK.ground}" stroke="#fff" stroke-width="1.5"/>`;
}

export const panelGlyph = ({ x, y, width, height }: Rect, title: string): Markup =>
  markup`<rect x="${x - 4}" y="${y - 4}" width="${width + 8}" height="${height + 8}" rx="4" fill="${INK.panel}"/><text x="${x}" y="${y - 9}" font-size="13" fill="${INK.faint}">${title}</text>`;

/** A ripple in each cell, over whatever colour its room has. */
export function terrainGlyph(rects: Rect[], cell: number): Markup {
  const ripple = markup`q${cell / 4} ${-cell / 3} ${cell / 2} 0t${cell / 2} 0`;
  const lines = rects.flatMap(({ x, y, width, height }) =>
    Array.from({ length: Math.round(height / cell) }, (_, row) => [
      markup`M${x} ${y + (row + 0.5) * cell}`,
      new Array<Markup>(Math.round(width / cell)).fill(ripple),
    ]),
  );
  return markup`<g pointer-events="none">${areaGlyph(rects, "#0007")}<path d="${lines}" fill="none" stroke="${INK.terrain}"/></g>`;
}

export const faultGlyph = ({ x, y }: Vec2, size = 1): Markup =>
  markup`<circle cx="${x}" cy="${y}" r="${8 * size}" fill="none" stroke="${INK.fault}" stroke-width="${2.5 * size}"/>`;

export const jumpGlyph = ([from, to]: Vec2[]): Markup =>
  markup`<path d="M${from.x} ${from.y}L${to.x} ${to.y}" stroke="${INK.secret}" stroke-width="2.5" stroke-dasharray="5 5"/>`;

export const pathGlyph = (points: Vec2[]): Markup =>
  markup`<polyline points="${points.map(({ x, y }) => markup`${x},${y} `)}" fill="none" stroke="${INK.path}" stroke-width="2.5" stroke-linejoin="round"/>`;

/** Dug cells are tinted floor, and walled ones a faint cross on the rock. */
export function editGlyph(cells: Rect[], to: Edit["to"]): Markup {
  if (to === "floor") return areaGlyph(cells, INK.dug);
  const crosses = cells.map(
    ({ x, y, width, height }) =>
      markup`M${x + width / 4} ${y + height / 4}l${width / 2} ${height / 2}m0 ${-height / 2}l${-width / 2} ${height / 2}`,
  );
  return markup`<path d="${crosses}" fill="none" stroke="${INK.walled}" stroke-width="1.5"/>`;
}
