import type { Rect } from "../dungeon/dungeon.ts";
import { cellsOf, centreOf } from "../dungeon/entrances.ts";
import { YAW } from "../level/doors.ts";
import { Markup, markup } from "./markup.ts";
import { type Point, reasonLetter, type Scene, type SceneRoom } from "./scene.ts";
import { doorMark, entranceMark, faultMark, INK, pathMark, roomColour, roomMark, sealMark } from "./svg-marks.ts";

const MARGIN = 20;
const HEADING = 34;
const LINE = 22;
/** The width of a character of 12-pixel monospace. */
const CHAR = 7.3;
const NARROWEST = 560;

const clip = (text: string, most: number) =>
  [...text].length > most ? `${[...text].slice(0, Math.max(1, most - 1)).join("")}…` : text;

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
  const centre = (room: number) => point(centreOf(scene.rooms[room]));

  const passages = scene.passages.map(box).map(({ x, y, width }) => markup`M${x} ${y}h${width}v${cell}h${-width}z`);
  const links = scene.links.map(([a, b]) => markup`M${centre(a).x} ${centre(a).y}L${centre(b).x} ${centre(b).y}`);
  const doorways = scene.doorways.map((doorway) => {
    const cells = box(cellsOf(doorway));
    if (doorway.state === "sealed") return sealMark(cells);
    return doorway.state === "door" && doorMark(centreOf(cells), YAW[doorway.facing], doorway.width * cell);
  });
  const faults = scene.faults.map(
    ({ x, y, message }) => markup`<g><title>${message}</title>${faultMark(point({ x: x + 0.5, y: y + 0.5 }))}</g>`,
  );
  const entrance = entranceOf(scene);
  // The path ends at the arrow, and leaves the final room clear.
  const path = entrance
    ? [...scene.path.slice(0, scene.doorways.some((d) => d.entrance) ? -2 : -1), entrance.centre]
    : [];

  return markup`${new Markup(OPENING)} viewBox="0 0 ${width} ${legend.bottom}" width="${width}" height="${legend.bottom}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12">
<title>${title}</title>
<rect width="100%" height="100%" rx="8" fill="${INK.ground}"/>
<text x="${MARGIN}" y="${MARGIN + 10}" font-size="14" font-weight="bold" fill="${INK.text}">${clip(title, Math.floor((width - 2 * MARGIN) / 8.5))}</text>
${passages.length > 0 && markup`<path d="${passages}" fill="${INK.passage}"/>`}
${links.length > 0 && markup`<path d="${links}" stroke="${INK.passage}" stroke-width="3"/>`}
${scene.rooms.map((room) => markup`<g><title>${describeRoom(room, scene)}</title>${roomMark(box(room), room)}</g>`)}
${path.length > 0 && pathMark(straighten(path).map(point))}
${doorways}
${scene.rooms.map((room) => drawLabel(room, box(room)))}
${faults}
${entrance && entranceMark(point(entrance.centre), entrance.yaw)}
${legend.marks}
</svg>
`;
}

function straighten(path: Point[]): Point[] {
  const inLine = (a: Point | undefined, b: Point, c: Point | undefined) =>
    a && c && ((a.x === b.x && b.x === c.x) || (a.y === b.y && b.y === c.y));
  return path.filter((here, at) => !inLine(path[at - 1], here, path[at + 1]));
}

/** Where the arrow goes: on the entrance or, across a bare link, where the link meets the final room. */
function entranceOf({ doorways, rooms }: Scene): { centre: Point; yaw: number } | undefined {
  const doorway = doorways.find(({ entrance }) => entrance);
  if (doorway) return { centre: centreOf(cellsOf(doorway)), yaw: YAW[doorway.facing] };
  const final = rooms.find(({ role }) => role === "final");
  if (final?.parent === undefined) return undefined;
  const [from, to] = [centreOf(rooms[final.parent]), centreOf(final)];
  const [east, south] = [to.x - from.x, to.y - from.y];
  const back = Math.min((final.width + 1) / 2 / Math.abs(east), (final.height + 1) / 2 / Math.abs(south));
  return { centre: { x: to.x - east * back, y: to.y - south * back }, yaw: (Math.atan2(east, -south) * 180) / Math.PI };
}

export function describeRoom({ id, role, special, score, reason = 0 }: SceneRoom, { reasons }: Scene): string {
  const what = {
    start: "the start",
    final: `the final room, score ${score?.toFixed(3)}`,
    eligible: `score ${score?.toFixed(3)}`,
    excluded: `fails ${reasons[reason]}`,
    through: "leads on to other rooms",
    unreachable: "unreachable",
  }[role];
  return `${id}${special ? ` (${special})` : ""}: ${what}`;
}

function drawLabel(room: SceneRoom, rect: Rect): Markup {
  const { role, score, reason, special, brightness = 0 } = room;
  const heading = role === "start" ? "START" : role === "final" ? "FINAL" : special;
  const id = `${room.id}${reason === undefined ? "" : ` ×${reasonLetter(reason)}`}`;
  const lines = [heading, id, score?.toFixed(2)]
    .filter((line) => line !== undefined)
    .slice(0, Math.max(1, Math.floor(rect.height / 13)));
  const onLight = role === "final" || (role === "eligible" && brightness > 0.35);
  const fill = onLight ? INK.ground : role === "through" || role === "excluded" ? "#c3cad6" : "#fff";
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

const FAULTS_LISTED = 4;

function drawLegend(scene: Scene, width: number, top: number): { marks: Markup[]; bottom: number } {
  const has = (role: SceneRoom["role"]) => scene.rooms.some((room) => room.role === role);
  const square = { x: 0, y: -7, width: 18, height: 14 };
  const middle = { x: 9, y: 0 };
  const ramp = [0, 0.5, 1].map((brightness, at) =>
    roomMark({ ...square, x: 6 * at, width: 6 }, { role: "eligible", brightness }),
  );
  const entries: (false | [Markup, string])[] = [
    [roomMark(square, { role: "start" }), "start"],
    has("final") && [roomMark(square, { role: "final" }), "final room"],
    has("eligible") && [markup`${ramp}`, "candidate, brighter by score"],
    has("through") && [roomMark(square, { role: "through" }), "leads on to other rooms"],
    scene.rooms.some((room) => room.special) && [roomMark(square, { role: "through", special: "special" }), "special"],
    has("unreachable") && [roomMark(square, { role: "unreachable" }), "unreachable"],
    has("final") && [
      pathMark([
        { x: 0, y: 0 },
        { x: 18, y: 0 },
      ]),
      "main path",
    ],
    has("final") && [
      markup`<g transform="translate(9 0) scale(0.7)">${entranceMark({ x: 0, y: 0 }, 90)}</g>`,
      "entrance",
    ],
    scene.doorways.some(({ state }) => state === "door") && [
      doorMark({ x: 5, y: 0 }, 90, 12),
      "door, tick into its room",
    ],
    scene.doorways.some(({ state }) => state === "sealed") && [
      sealMark({ x: 4, y: -5, width: 10, height: 10 }),
      "sealed",
    ],
    ...scene.reasons.map((reason, at): [Markup, string] => [
      roomMark(square, { role: "excluded" }),
      `×${reasonLetter(at)} fails ${reason}`,
    ]),
    ...scene.missed.map((goal): [Markup, string] => [roomMark(square, { role: "final" }), `misses the goal ${goal}`]),
    ...scene.skipped.map((condition): [Markup, string] => [new Markup(""), `skipped, as no room met it: ${condition}`]),
    ...scene.faults.slice(0, FAULTS_LISTED).map(({ message }): [Markup, string] => [faultMark(middle), message]),
    scene.faults.length > FAULTS_LISTED && [
      faultMark(middle),
      `and ${scene.faults.length - FAULTS_LISTED} more faults`,
    ],
  ];
  let [x, y] = [MARGIN, top];
  const marks = entries
    .filter((entry) => entry !== false)
    .map(([mark, words]) => {
      const text = clip(words, Math.floor((width - 2 * MARGIN - 26) / CHAR));
      const length = 26 + text.length * CHAR;
      if (x > MARGIN && x + length > width - MARGIN) [x, y] = [MARGIN, y + LINE];
      const entry = markup`<g transform="translate(${x} ${y})">${mark}<text x="26" y="4" fill="${INK.faint}">${text}</text></g>`;
      x += length + 20;
      return entry;
    });
  return { marks, bottom: y + MARGIN + 4 };
}
