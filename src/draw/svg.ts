import type { Rect } from "../core/base/dungeon.ts";
import { cellsOf, centreOf, yawOf } from "./geometry.ts";
import type { Point } from "./ground.ts";
import { clip, drawLegend, MARGIN } from "./legend.ts";
import { Markup, markup } from "./markup.ts";
import { describeRoom, reasonLetter, type Scene, type SceneRoom } from "./scene.ts";
import {
  areaMark,
  doorMark,
  editMark,
  entranceMark,
  faultMark,
  featureMark,
  INK,
  jumpMark,
  pathMark,
  roomColour,
  roomMark,
  sealMark,
} from "./svg-marks.ts";

const HEADING = 34;
const NARROWEST = 560;

const OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="dungeon-tuner-map" role="img"';

export const isSvgMap = (text: string): boolean => text.startsWith(OPENING) && text.endsWith("</text></g>\n</svg>\n");

/** One map with its heading and legend, as a standalone picture. */
export function drawSvg(scene: Scene, title: string): Markup {
  const { bounds } = scene;
  const cell = Math.max(11, Math.min(30, Math.floor(800 / Math.max(bounds.width, bounds.height))));
  const width = Math.max(NARROWEST, bounds.width * cell + 2 * MARGIN);
  const left = (width - bounds.width * cell) / 2;
  const point = ({ x, y }: Point) => ({ x: left + (x - bounds.x) * cell, y: HEADING + MARGIN + (y - bounds.y) * cell });
  const box = (rect: Rect) => ({ ...point(rect), width: rect.width * cell, height: rect.height * cell });
  const legend = drawLegend(scene, width, HEADING + 2 * MARGIN + bounds.height * cell);

  const links = scene.links.map((line) =>
    line.map(point).map(({ x, y }, at) => markup`${at === 0 ? "M" : "L"}${x} ${y}`),
  );
  const doorways = scene.doorways.map((doorway) => {
    const cells = box(cellsOf(doorway));
    if (doorway.state === "sealed") return sealMark(cells);
    return doorway.state === "door" && doorMark(centreOf(cells), yawOf(doorway), doorway.width * cell);
  });
  const edits = (["floor", "wall"] as const).map((to) => {
    const cells = scene.edits.filter((edit) => edit.to === to).map((edit) => box({ ...edit, width: 1, height: 1 }));
    return cells.length > 0 && editMark(cells, to);
  });
  const titled = (text: string, mark: Markup) => markup`<g><title>${text}</title>${mark}</g>`;
  const entrance = entranceOf(scene);
  // The path ends at the arrow, and leaves the final room clear.
  const path = entrance ? [...scene.path.slice(0, entrance.step), entrance.centre] : [];

  return markup`${new Markup(OPENING)} viewBox="0 0 ${width} ${legend.bottom}" width="${width}" height="${legend.bottom}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12">
<title>${title}</title>
<rect width="100%" height="100%" rx="8" fill="${INK.ground}"/>
<text x="${MARGIN}" y="${MARGIN + 10}" font-size="14" font-weight="bold" fill="${INK.text}">${clip(title, Math.floor((width - 2 * MARGIN) / 8.5))}</text>
${scene.passages.length > 0 && areaMark(scene.passages.map(box), INK.passage)}
${edits}${links.length > 0 && markup`<path d="${links}" fill="none" stroke="${INK.passage}" stroke-width="5"/>`}
${scene.rooms.map((room, at) => markup`<g data-room="${at}"><title>${describeRoom(room, scene)}</title>${roomMark(room.floor.map(box), room)}</g>`)}
${path.length > 0 && pathMark(straighten(path).map(point))}
${scene.jumps.map((line) => jumpMark(line.map(point)))}${doorways}
${scene.rooms.map((room) => drawLabel(room, box(room)))}
${scene.faults.map((fault) => titled(fault.message, faultMark(point(fault))))}
${entrance && entranceMark(point(entrance.centre), entrance.yaw)}
${scene.features.map((feature) => titled(feature.text, featureMark(point(feature), feature.kind, feature.yaw)))}
${legend.marks}
</svg>
`;
}

function straighten(points: Point[]): Point[] {
  const path = points.filter(({ x, y }, at) => x !== points[at - 1]?.x || y !== points[at - 1].y);
  const inLine = (a: Point | undefined, b: Point, c: Point | undefined) =>
    a && c && ((a.x === b.x && b.x === c.x) || (a.y === b.y && b.y === c.y));
  return path.filter((here, at) => !inLine(path[at - 1], here, path[at + 1]));
}

/** Where the arrow goes: on the entrance or else where the path enters the final room. `step` is how much of the path comes before. */
function entranceOf({ doorways, rooms, path }: Scene): { centre: Point; yaw: number; step: number } | undefined {
  const final = rooms.find(({ role }) => role === "final");
  if (!final) return undefined;
  const holds = (point: Point) => (rect: Rect) =>
    point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y && point.y <= rect.y + rect.height;
  const step = path.findLastIndex((point) => !final.floor.some(holds(point))) + 1;
  const doorway = doorways.find(({ entrance }) => entrance);
  if (doorway) return { centre: centreOf(cellsOf(doorway)), yaw: yawOf(doorway), step };
  const [from, to] = [path[step - 1], path[step]];
  const [east, south] = [to.x - from.x, to.y - from.y];
  const back = Math.min(0.5, (final.width + 1) / 2 / Math.abs(east), (final.height + 1) / 2 / Math.abs(south));
  return {
    centre: { x: to.x - east * back, y: to.y - south * back },
    yaw: (Math.atan2(east, -south) * 180) / Math.PI,
    step,
  };
}

function drawLabel(room: SceneRoom, rect: Rect): Markup {
  const { role, score, reason, special, given, brightness = 0 } = room;
  const heading = role === "start" ? "START" : role === "final" ? "FINAL" : (given ?? special);
  const id = `${room.id}${reason === undefined ? "" : ` ×${reasonLetter(reason)}`}`;
  const lines = [heading, ...room.keys.map((key) => `key ${key}`), id, score?.toFixed(2)]
    .filter((line) => line !== undefined)
    .slice(0, Math.max(1, Math.floor(rect.height / 13)));
  const onLight = role === "final" || (role === "eligible" && !given && brightness > 0.35);
  const fill = onLight ? INK.ground : !given && (role === "through" || role === "excluded") ? "#c3cad6" : "#fff";
  const { x, y } = centreOf(rect);
  const rows = lines.map((line, at) => {
    const text = clip(line, Math.max(5, Math.floor(rect.width / 6.4)));
    const size = Math.min(11, Math.max(7, (rect.width - 4) / text.length / 0.61));
    const top = y + 12 * (at - lines.length / 2);
    const width = Math.min(rect.width - 6, text.length * size * 0.61 + 6);
    // A patch of the room's own colour keeps the label legible where the path runs under it.
    const patch =
      width > 0 &&
      rect.height > 18 &&
      markup`<rect x="${x - width / 2}" y="${top}" width="${width}" height="12.5" fill="${roomColour(room)}"/>`;
    return markup`${patch}<text x="${x}" y="${top + 10}" font-size="${size}"${line === heading && markup` font-weight="bold"`}>${text}</text>`;
  });
  return markup`<g text-anchor="middle" fill="${fill}" pointer-events="none">${rows}</g>`;
}
