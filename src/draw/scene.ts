import type { Rect, RoomId } from "../dungeon/dungeon.ts";
import { centreOf, findEntrances } from "../dungeon/entrances.ts";
import { type Floor, passageCell, positionOf, roomCell } from "../dungeon/floor.ts";
import { UNREACHED } from "../dungeon/graph.ts";
import { type Doorway, STEP } from "../dungeon/layout.ts";
import { choose } from "../level/choose.ts";
import { conditionText } from "../level/condition.ts";
import { type PlacedDoorway, placeDoors } from "../level/doors.ts";
import { type Fault, findFaults } from "../level/faults.ts";
import { GOALS, goalsOf } from "../level/goals.ts";
import type { Preset } from "../level/preset.ts";
import type { Survey } from "../level/survey.ts";

export interface Point {
  x: number;
  y: number;
}

export interface SceneRoom extends Rect {
  id: RoomId;
  role: "start" | "final" | "eligible" | "excluded" | "through" | "unreachable";
  /** Its type, if that is a special one. */
  special?: string;
  depth?: number;
  parent?: number;
  /** For the final room and the eligible: the score, and where it lies from the lowest (0) to the highest (1). */
  score?: number;
  brightness?: number;
  /** For the excluded: the position in `reasons` of the condition that it fails. */
  reason?: number;
}

/** All that a picture of one map shows, in cells. A graph without geometry is laid out as a tree. */
export interface Scene {
  geometry: boolean;
  bounds: Rect;
  rooms: SceneRoom[];
  /** The passages' floor, row by row. */
  passages: Rect[];
  /** Pairs of rooms linked on trust. */
  links: [number, number][];
  /** From the start to the final room. */
  path: Point[];
  doorways: PlacedDoorway[];
  faults: Fault[];
  reasons: string[];
  skipped: string[];
  missed: string[];
}

export function sceneOf(map: Survey, preset: Preset): Scene {
  const { dungeon, layout, routes, geometry } = map;
  const { final, eligible, excluded, skipped, missed, scores, bucket } = choose(map, preset);
  const rects = geometry ? dungeon.rooms : treeLayout(map);
  const steps = bucket.rule.flatMap((step) => (step === GOALS ? goalsOf(preset).map(conditionText) : step));
  const failing = new Set(excluded.values());
  const reasons = [...new Set(steps)].filter((condition) => failing.has(condition));
  const lowest = Math.min(...eligible.map((room) => scores[room]));
  const isEligible = new Set(eligible);

  const rooms = dungeon.rooms.map(({ id, type }, room): SceneRoom => {
    const { x, y, width, height } = rects[room];
    const common = { id, x, y, width, height, special: map.fact("special")[room] ? type : undefined };
    if (routes.hops[room] === UNREACHED) return { ...common, role: "unreachable" };
    if (room === dungeon.start) return { ...common, role: "start", depth: 0 };
    const placed = { ...common, depth: routes.hops[room], parent: routes.parent[room] };
    const failed = excluded.get(room);
    if (failed) return { ...placed, role: "excluded", reason: reasons.indexOf(failed) };
    if (final === undefined || !isEligible.has(room)) return { ...placed, role: "through" };
    const brightness = scores[final] > lowest ? (scores[room] - lowest) / (scores[final] - lowest) : 1;
    return { ...placed, role: room === final ? "final" : "eligible", score: scores[room], brightness };
  });

  const passages = layout.floor ? passageRows(layout.floor) : [];
  return {
    geometry,
    bounds: boundsOf([...rects, ...passages]),
    rooms,
    passages,
    links: layout.links,
    path: final === undefined ? [] : mainPath(map, final, rects),
    doorways: placeDoors(map, final),
    faults: findFaults(map, final),
    reasons,
    skipped,
    missed: missed.map(conditionText),
  };
}

/** With a cell to spare for the walls. */
function boundsOf(rects: Rect[]): Rect {
  const least = (of: (rect: Rect) => number) => rects.reduce((low, rect) => Math.min(low, of(rect)), Infinity);
  const [x, y] = [least((rect) => rect.x) - 1, least((rect) => rect.y) - 1];
  return {
    x,
    y,
    width: 1 - x - least((rect) => -rect.x - rect.width),
    height: 1 - y - least((rect) => -rect.y - rect.height),
  };
}

/** Depth runs east. Each room sits level with its first child, and the unreachable line up below. */
function treeLayout({ dungeon, routes }: Survey): Rect[] {
  const children = dungeon.rooms.map((): number[] => []);
  for (const room of routes.order.slice(1)) children[routes.parent[room]].push(room);
  const rects: Rect[] = [];
  const at = (column: number, row: number) => ({ x: 1 + column * 8, y: 1 + row * 6, width: 5, height: 4 });
  let row = 0;
  for (const open = [dungeon.start]; open.length > 0; ) {
    const room = open.pop() as number;
    rects[room] = at(routes.hops[room], row);
    if (children[room].length === 0) row++;
    open.push(...children[room].reverse());
  }
  const columns = Math.max(4, ...routes.hops);
  let lost = 0;
  for (const room of dungeon.rooms.keys()) {
    if (!rects[room]) rects[room] = at(lost % columns, row + Math.floor(lost++ / columns));
  }
  return rects;
}

function passageRows({ cells, x, y, width, height }: Floor): Rect[] {
  const rows: Rect[] = [];
  for (let here = 0; here < width * height; here++) {
    if (cells[here] >= 0) continue;
    if (cells[here - 1] < 0) rows[rows.length - 1].width++;
    else rows.push({ x: x + (here % width), y: y + Math.floor(here / width), width: 1, height: 1 });
  }
  return rows;
}

function mainPath({ dungeon, layout, routes }: Survey, final: number, rects: Rect[]): Point[] {
  const entrances = findEntrances(dungeon, layout, routes.parent);
  const backwards: Point[][] = [];
  for (let room = final; room >= 0; room = routes.parent[room]) {
    const entrance = entrances[room];
    backwards.push([centreOf(rects[room])]);
    if (entrance && layout.floor) backwards.push(passageBack(entrance, routes.parent[room], layout.floor));
  }
  return backwards.flat().reverse();
}

/** The cells from just inside a room's entrance, along the passage, to just inside its parent. */
function passageBack(entrance: Doorway, parent: number, floor: Floor): Point[] {
  const { cells, width } = floor;
  const first = positionOf(floor, entrance.x, entrance.y);
  const inward = STEP[entrance.facing];
  const cameFrom = new Map([[first, first + inward.y * width + inward.x]]);
  for (const here of cameFrom.keys()) {
    for (const next of [here - width, here + 1, here + width, here - 1]) {
      if (cells[next] === passageCell(entrance.passage) && !cameFrom.has(next)) cameFrom.set(next, here);
      if (cells[next] !== roomCell(parent)) continue;
      const trail = [next];
      for (let cell: number | undefined = here; cell !== undefined; cell = cameFrom.get(cell)) trail.push(cell);
      return trail
        .reverse()
        .map((cell) => ({ x: floor.x + (cell % width) + 0.5, y: floor.y + Math.floor(cell / width) + 0.5 }));
    }
  }
  return [];
}

/** The letter by which a picture refers to a condition. */
export const reasonLetter = (reason: number): string =>
  reason < 26 ? String.fromCharCode(97 + reason) : `z${reason - 25}`;
