import type { Gate, Rect } from "./dungeon.ts";
import { type Dungeon, hasGeometry, perRoom } from "./dungeon.ts";
import {
  type Floor,
  LOOSE,
  lowestBit,
  passageAt,
  passageCell,
  positionOf,
  roomAt,
  SOLID,
  stepsAround,
} from "./floor.ts";
import { isShut, paintFloor, touchingRooms, withoutRepeats } from "./paint.ts";

export const FACINGS = ["north", "east", "south", "west"] as const;
export type Facing = (typeof FACINGS)[number];

export const STEP: Record<Facing, { x: number; y: number }> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/** A longest straight run of passage cells along one side of a room, from its north-west cell. */
export interface Doorway {
  room: number;
  passage: number;
  x: number;
  y: number;
  width: number;
  /** Into the room. */
  facing: Facing;
  /** Solid beyond both ends. */
  sound: boolean;
  /** Two ways meet in its cells, or an exit on the way to another room lies there, so a wall could cut something off. */
  thoroughfare: boolean;
  /** The position on the floor of the room's cell next to (x, y). */
  inside: number;
}

/** By room, and then from north-west to south-east: an order that does not depend on how the map was written. */
export const inReadingOrder = (doorways: Doorway[]): Doorway[] =>
  doorways.toSorted((a, b) => a.room - b.room || a.y - b.y || a.x - b.x);

export const runsEastward = ({ facing }: { facing: Facing }): boolean => facing === "north" || facing === "south";

/**
 * How the rooms connect. A junction is whatever joins rooms: a passage (these come first), an opening or a trusted
 * link. Listing rooms by junction, not in pairs, keeps a passage with thousands of rooms linear.
 */
export interface Layout {
  floor: Floor | undefined;
  /** Around each room's true cells. */
  boxes: Rect[];
  doorways: Doorway[];
  /** The rooms on each junction. */
  junctions: number[][];
  /** For each room, the junctions that lead from it to another room. */
  junctionsOf: number[][];
  /** The pairs of rooms that are linked on trust. */
  links: [number, number][];
  /** The links that are secret, or locked and shut. */
  shutLinks: { rooms: [number, number]; gate: Gate }[];
}

export const NO_KEYS: ReadonlySet<string> = new Set();

/** Secret doors are shut, and so is every lock but those that `keys` open. */
export function readLayout(dungeon: Dungeon, keys = NO_KEYS): Layout {
  const { rooms, corridors, tiles } = dungeon;
  const floor = hasGeometry(dungeon)
    ? paintFloor(dungeon, keys, () => readLayout(dungeon, keys).floor as Floor)
    : undefined;
  const doorways: Doorway[] = [];
  const junctions: number[][] = [];
  const shutLinks: Layout["shutLinks"] = [];
  let links: Layout["links"] = [];
  if (floor) {
    findPassages(floor, rooms.length, doorways, junctions);
    for (const opening of floor.openings) junctions.push(opening);
    if (floor.gates.size > 0 || dungeon.exits) markThoroughfares(dungeon, floor, doorways, junctions);
    // A grid of screens.
    if (corridors.length === 0 && !tiles) links = touchingRooms(floor, rooms);
  }
  for (const { from, to, segments, gate } of corridors) {
    if (segments.length > 0 || from === undefined || to === undefined || from === to) continue;
    if (gate && isShut(gate, keys)) shutLinks.push({ rooms: [from, to], gate });
    else links.push([from, to]);
  }
  if (links.length > 1) links = withoutRepeats(links);
  for (const link of links) junctions.push(link);
  const boxes = floor?.shapes.size ? rooms.map((room, at) => floor.shapes.get(at)?.box ?? room) : rooms;
  return { floor, boxes, doorways, junctions, junctionsOf: junctionsByRoom(rooms.length, junctions), links, shutLinks };
}

/** The positions of a doorway's cells. */
export function positionsOf(doorway: Doorway, floor: Floor): number[] {
  const first = positionOf(floor, doorway.x, doorway.y);
  return Array.from({ length: doorway.width }, (_, at) => first + at * (runsEastward(doorway) ? 1 : floor.width));
}

/** Exits and secret doors are ways too. */
function markThoroughfares({ exits = [] }: Dungeon, floor: Floor, doorways: Doorway[], junctions: number[][]): void {
  const stairs = new Set(exits.map(({ x, y }) => positionOf(floor, x, y)));
  for (const doorway of doorways) {
    const cells = positionsOf(doorway, floor);
    const [along, outward] = [runsEastward(doorway) ? 1 : floor.width, cells[0] - doorway.inside];
    const beside = [
      cells[0] - along,
      cells[0] + doorway.width * along,
      ...(doorway.width > 1 ? cells.map((here) => here + outward) : []),
    ];
    const leadsOn =
      junctions[doorway.passage].length > 1 ||
      cells.some((here) => floor.cells[here + outward] !== SOLID || floor.gates.has(here + outward));
    if (beside.some((here) => floor.gates.has(here)) || (leadsOn && cells.some((here) => stairs.has(here))))
      doorway.thoroughfare = true;
  }
}

/** Counted first, because a list that grows by pushing allocates far more than a room needs. */
function junctionsByRoom(rooms: number, junctions: number[][]): number[][] {
  const count = perRoom(rooms, 0);
  for (const joined of junctions) if (joined.length > 1) for (let at = 0; at < joined.length; at++) count[joined[at]]++;
  const lists = new Array<number[]>(rooms);
  for (let room = 0; room < rooms; room++) lists[room] = new Array<number>(count[room]);
  for (let junction = junctions.length - 1; junction >= 0; junction--) {
    const joined = junctions[junction];
    if (joined.length > 1) for (let at = 0; at < joined.length; at++) lists[joined[at]][--count[joined[at]]] = junction;
  }
  return lists;
}

/** 1 for a room's cell or loose floor. */
const isNews = (cell: number) => +(cell > 0) | +(cell === LOOSE);

/** Floods each passage, and notes its doorways as the flood meets rooms. */
function findPassages(floor: Floor, rooms: number, doorways: Doorway[], junctions: number[][]): void {
  const { cells, loose, width: stride } = floor;
  const around = stepsAround(floor);
  const lastPassage = perRoom(rooms, -1);
  const met = perRoom(rooms, 0);
  const frontier = perRoom(loose.length, 0);
  for (let source = 0; source < loose.length; source++) {
    if (cells[loose[source]] !== LOOSE) continue;
    const passage = junctions.length;
    let roomsMet = 0;
    let waiting = 0;
    cells[loose[source]] = passageCell(passage);
    frontier[waiting++] = loose[source];
    while (waiting > 0) {
      const here = frontier[--waiting];
      let sides = isNews(cells[here - stride]) | (isNews(cells[here + 1]) << 1);
      sides |= (isNews(cells[here + stride]) << 2) | (isNews(cells[here - 1]) << 3);
      for (; sides !== 0; sides &= sides - 1) {
        const side = lowestBit(sides);
        const step = around[side];
        const next = cells[here + step];
        if (next === LOOSE) {
          cells[here + step] = passageCell(passage);
          frontier[waiting++] = here + step;
        } else {
          const along = around[1 + (side & 1)];
          // A doorway is noted at its first cell only.
          if (cells[here - along] < 0 && cells[here - along + step] === next) continue;
          doorways.push(measureDoorway(floor, here, step, along, FACINGS[side]));
          if (lastPassage[roomAt(next)] !== passage) met[roomsMet++] = roomAt(next);
          lastPassage[roomAt(next)] = passage;
        }
      }
    }
    junctions.push(roomsMet === 2 ? [met[0], met[1]] : met.slice(0, roomsMet));
  }
}

function measureDoorway(floor: Floor, first: number, inward: number, along: number, facing: Facing): Doorway {
  const { cells } = floor;
  const room = cells[first + inward];
  let width = 0;
  let waysBehind = 0;
  let end = first;
  for (let before = SOLID; cells[end] < 0 && cells[end + inward] === room; end += along, width++) {
    const behind = cells[end - inward];
    const throughWall = behind > 0 && before > 0 && behind !== before;
    if (behind !== SOLID && (before === SOLID || throughWall)) waysBehind++;
    before = behind;
  }
  const row = (first / floor.width) | 0;
  return {
    room: roomAt(room),
    passage: passageAt(cells[first]),
    x: floor.x + first - row * floor.width,
    y: floor.y + row,
    width,
    facing,
    sound: cells[first - along] === SOLID && cells[end] === SOLID,
    thoroughfare: waysBehind > 1,
    inside: first + inward,
  };
}
