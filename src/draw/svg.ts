import type { Rect } from "../core/base/geometry.ts";
import type { Vec2 } from "./geometry.ts";
import { cellsOf, centreOf, yawOf } from "./geometry.ts";
import { drawLabel, drawLegibly } from "./labels.ts";
import { clip, drawLegend, MARGIN } from "./legend.ts";
import { Markup, markup } from "./markup.ts";
import { describeRoom, type Scene, type SceneRoom } from "./scene.ts";
import {
  areaGlyph,
  doorGlyph,
  editGlyph,
  entranceGlyph,
  faultGlyph,
  featureGlyph,
  INK,
  jumpGlyph,
  panelGlyph,
  pathGlyph,
  roomGlyph,
  sealGlyph,
  terrainGlyph,
  thingGlyph,
} from "./svg-glyphs.ts";
import { badgesOf } from "./things.ts";

const HEADING = 34;
const NARROWEST = 560;
/** In pixels: a thing on its cell, and the badge that counts those in a room. */
const LARGEST_THING = 20;
const BADGE = 14;
// However far a picture is scaled down, a thing keeps so many pixels on the screen, and a lock or a fault that breaks the level this share of its size.
const SMALLEST_THING = 6;
const SMALLEST_KEY_GLYPH = 0.7;

const OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="dungeon-tuner-map" role="img"';

export const isSvgMap = (text: string): boolean => text.startsWith(OPENING) && text.endsWith("</text></g>\n</svg>\n");

const FONT = new Markup("ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace");

/** The share of a cell that a thin wall takes. */
const WALL_SHARE = 0.14;

/** How a scene's cells become pixels. With thin walls every other one is an edge, and is drawn narrow. */
function scaleOf({ bounds, walls }: Scene) {
  const isThin = walls.length > 0;
  const inCells = (at: number) => {
    if (!isThin) return at;
    const whole = Math.floor(at / 2);
    const part = at - 2 * whole;
    return whole + Math.min(part, 1) * (1 - WALL_SHARE) + Math.max(part - 1, 0) * WALL_SHARE;
  };
  // A seal is wider than the outer wall that it stands in.
  const margin = isThin ? WALL_SHARE : 0;
  const [west, north] = [bounds.x, bounds.y].map((first) => inCells(first) - margin);
  const across = inCells(bounds.x + bounds.width) + margin - west;
  const down = inCells(bounds.y + bounds.height) + margin - north;
  const [least, most, whole] = isThin ? [16, 60, 1100] : [11, 30, 800];
  const cell = Math.max(least, Math.min(most, Math.floor(whole / Math.max(across, down))));
  return {
    cell,
    width: Math.ceil(across * cell),
    height: Math.ceil(down * cell),
    pixelsTo: ({ x, y }: Vec2): Vec2 => ({ x: (inCells(x) - west) * cell, y: (inCells(y) - north) * cell }),
  };
}

/** One map with its heading and legend, as a standalone picture. */
export function drawSvg(scene: Scene, title: string): Markup {
  const map = scaleOf(scene);
  const width = Math.max(NARROWEST, map.width + 2 * MARGIN);
  const legend = drawLegend(scene, width, HEADING + 2 * MARGIN + map.height);
  return markup`${new Markup(OPENING)} viewBox="0 0 ${width} ${legend.bottom}" width="${width}" height="${legend.bottom}" font-family="${FONT}" font-size="12">
<title>${title}</title>
<rect width="100%" height="100%" rx="8" fill="${INK.ground}"/>
<text x="${MARGIN}" y="${MARGIN + 10}" font-size="14" font-weight="bold" fill="${INK.text}">${clip(title, Math.floor((width - 2 * MARGIN) / 8.5))}</text>
${drawMap(scene, { x: (width - map.width) / 2, y: HEADING + MARGIN }, drawLabel)}${legend.glyphs}
</svg>
`;
}

/** The map alone, to fit so many pixels, with labels that can be read at that size. With `isReachable` the keyboard reaches its rooms. */
export function drawToFit(
  scene: Scene,
  title: string,
  box: { width: number; height: number },
  isReachable = false,
): Markup {
  const { width, height } = scaleOf(scene);
  const scale = Math.min(box.width / width, box.height / height);
  const label = (room: SceneRoom, rect: Rect) => drawLegibly(room, rect, scale);
  return markup`<svg class="dungeon-tuner-map" role="${isReachable ? "group" : "img"}" viewBox="0 0 ${width} ${height}" width="${Math.floor(width * scale)}" height="${Math.floor(height * scale)}" font-family="${FONT}"><title>${title}</title>${drawMap(scene, { x: 0, y: 0 }, label, { isReachable, scale })}</svg>`;
}

function drawMap(
  scene: Scene,
  corner: Vec2,
  label: (room: SceneRoom, rect: Rect) => Markup,
  { isReachable = false, scale = 1 } = {},
): Markup {
  const { cell, pixelsTo } = scaleOf(scene);
  const keyGlyphSize = Math.max(1, SMALLEST_KEY_GLYPH / scale);
  const toPixels = (point: Vec2) => {
    const { x, y } = pixelsTo(point);
    return { x: corner.x + x, y: corner.y + y };
  };
  const box = (rect: Rect) => {
    const [from, to] = [rect, { x: rect.x + rect.width, y: rect.y + rect.height }].map(toPixels);
    return { ...from, width: to.x - from.x, height: to.y - from.y };
  };
  const links = scene.links.map((line) =>
    line.map(toPixels).map(({ x, y }, at) => markup`${at === 0 ? "M" : "L"}${x} ${y}`),
  );
  const doorways = scene.doorways.map((doorway) => {
    const cells = box(cellsOf(doorway));
    if (doorway.state === "sealed") return sealGlyph(cells);
    return doorway.state === "door" && doorGlyph(centreOf(cells), yawOf(doorway), Math.max(cells.width, cells.height));
  });
  const edits = (["floor", "wall"] as const).map((to) => {
    const cells = scene.edits.filter((edit) => edit.to === to).map((edit) => box({ ...edit, width: 1, height: 1 }));
    return cells.length > 0 && editGlyph(cells, to);
  });
  const titled = (text: string, glyph: Markup) => markup`<g><title>${text}</title>${glyph}</g>`;
  const { things: kinds = [] } = scene;
  const things = [
    kinds.map((kind) => {
      const glyphs = kind.cells.map((middle) =>
        thingGlyph(toPixels(middle), kind, Math.max(Math.min(cell, LARGEST_THING), SMALLEST_THING / scale)),
      );
      return glyphs.length > 0 && titled(kind.kind, markup`${glyphs}`);
    }),
    badgesOf(kinds, scene.rooms).map(({ kind, count, ...middle }) =>
      titled(
        `${kind.kind}: ${count}`,
        thingGlyph(toPixels(middle), kind, Math.max(BADGE, SMALLEST_THING / scale), count),
      ),
    ),
  ];
  const entrance = entranceOf(scene);
  const isLocked = scene.doorways.some((doorway) => doorway.entrance && doorway.lock !== undefined);
  // The path ends at the arrow, and leaves the final room clear.
  const legs: Vec2[][] = [];
  for (const vertex of entrance ? scene.path.slice(0, entrance.step) : []) {
    if (legs.length === 0 || vertex.isApart) legs.push([]);
    legs[legs.length - 1].push(vertex);
  }
  if (entrance && !scene.path[entrance.step]?.isApart) legs.at(-1)?.push(entrance.centre);
  // In a graph it goes under the rooms, whose names it would strike through.
  const mainPath = legs.map((leg) => pathGlyph(straighten(leg).map(toPixels)));

  return markup`${scene.panels.map((panel) => panelGlyph(box(panel), panel.title))}${scene.passages.length > 0 && areaGlyph(scene.passages.map(box), INK.passage)}
${edits}${links.length > 0 && markup`<path d="${links}" fill="none" stroke="${INK.passage}" stroke-width="5"/>`}${!scene.geometry && mainPath}
${scene.rooms.map((room, at) => markup`<g data-room="${at}"${isReachable && markup` tabindex="0" role="button"`}><title>${describeRoom(room, scene)}</title>${roomGlyph(room.floor.map(box), room)}</g>`)}
${scene.terrain.length > 0 && terrainGlyph(scene.terrain.map(box), cell)}${scene.walls.length > 0 && areaGlyph(scene.walls.map(box), INK.wall)}${scene.geometry && mainPath}
${scene.jumps.map((line) => jumpGlyph(line.map(toPixels)))}${doorways}
${scene.rooms.map((room) => [room, ...room.upperLabels].map((rect) => label(room, box(rect))))}
${things}${scene.faults.map((fault) => titled(fault.message, faultGlyph(toPixels(fault), fault.breaksLevel ? 1.5 * keyGlyphSize : 1)))}
${entrance && entranceGlyph(toPixels(entrance.centre), entrance.yaw, isLocked ? keyGlyphSize : 0)}
${scene.features.map((feature) => titled(feature.text, featureGlyph(toPixels(feature), feature.kind, feature.yaw, feature.kind === "lock" ? keyGlyphSize : 1)))}
`;
}

function straighten(points: Vec2[]): Vec2[] {
  const path = points.filter(({ x, y }, at) => x !== points[at - 1]?.x || y !== points[at - 1].y);
  const inLine = (a: Vec2 | undefined, b: Vec2, c: Vec2 | undefined) =>
    a && c && ((a.x === b.x && b.x === c.x) || (a.y === b.y && b.y === c.y));
  return path.filter((here, at) => !inLine(path[at - 1], here, path[at + 1]));
}

/** Where the arrow goes: on the entrance or else where the path enters the final room. `step` is how much of the path comes before. */
function entranceOf({
  doorways,
  rooms,
  path,
  geometry,
}: Scene): { centre: Vec2; yaw: number; step: number } | undefined {
  const final = rooms.find(({ role }) => role === "final");
  if (!final) return undefined;
  const holds = (point: Vec2) => (rect: Rect) =>
    point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y && point.y <= rect.y + rect.height;
  const step = path.findLastIndex((point) => !final.floor.some(holds(point))) + 1;
  const doorway = doorways.find(({ entrance }) => entrance);
  if (doorway) return { centre: centreOf(cellsOf(doorway)), yaw: yawOf(doorway), step };
  // In a graph, a link's last stretch ends on the room's edge, and only then leads to its middle.
  const end = geometry ? step : Math.max(1, path.length - 2);
  const [from, to] = [path[end - 1], path[end]];
  const [east, south] = [to.x - from.x, to.y - from.y];
  const back = geometry
    ? Math.min(0.5, (final.width + 1) / 2 / Math.abs(east), (final.height + 1) / 2 / Math.abs(south))
    : 1 / Math.hypot(east, south);
  return {
    centre: { x: to.x - east * back, y: to.y - south * back },
    yaw: (Math.atan2(east, -south) * 180) / Math.PI,
    step: end,
  };
}
