import { type Dungeon, hasGeometry, perRoom } from "./dungeon.ts";
import { type Floor, LOOSE, paintFloor, passageAt, passageCell, roomAt, SOLID } from "./floor.ts";

export type Facing = "north" | "east" | "south" | "west";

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
  /** Two ways meet in its cells, so a wall there could cut other rooms apart. */
  thoroughfare: boolean;
}

export const runsEastward = ({ facing }: { facing: Facing }): boolean => facing === "north" || facing === "south";

/**
 * How the rooms connect. A junction is whatever joins rooms: a passage (these come first), an opening or a trusted
 * link. Listing rooms by junction, not in pairs, keeps a passage with thousands of rooms linear.
 */
export interface Layout {
  floor: Floor | undefined;
  doorways: Doorway[];
  /** The rooms on each junction. */
  junctions: number[][];
  /** For each room, the junctions that lead from it to another room. */
  exits: number[][];
  /** The pairs of rooms that are linked on trust. */
  links: [number, number][];
}

export function readLayout(dungeon: Dungeon): Layout {
  const floor = hasGeometry(dungeon) ? paintFloor(dungeon) : undefined;
  const layout: Layout = { floor, doorways: [], junctions: [], exits: dungeon.rooms.map(() => []), links: [] };
  const { junctions, exits, links } = layout;
  if (floor) {
    findPassages(floor, layout);
    for (const opening of floor.openings) junctions.push(opening);
  }
  for (const { from, to, segments } of dungeon.corridors) {
    if (segments.length === 0 && from !== undefined && to !== undefined && from !== to) links.push([from, to]);
  }
  for (const link of links) junctions.push(link);
  for (let junction = 0; junction < junctions.length; junction++) {
    if (junctions[junction].length > 1) for (const room of junctions[junction]) exits[room].push(junction);
  }
  return layout;
}

/** Floods each passage, and notes its doorways as the flood meets rooms. */
function findPassages(floor: Floor, { doorways, junctions, exits }: Layout): void {
  const { cells, width: stride } = floor;
  const lastPassage = perRoom(exits.length, -1);
  const frontier: number[] = [];
  let label = 0;
  const visit = (here: number, step: number, along: number, facing: Facing) => {
    const next = cells[here + step];
    if (next === LOOSE) {
      cells[here + step] = label;
      frontier.push(here + step);
    } else if (next > 0 && !(cells[here - along] < 0 && cells[here - along + step] === next)) {
      doorways.push(measureDoorway(floor, here, step, along, facing));
    }
  };
  for (const source of floor.loose) {
    if (cells[source] !== LOOSE) continue;
    const passage = junctions.length;
    const known = doorways.length;
    label = passageCell(passage);
    cells[source] = label;
    for (let here: number | undefined = source; here !== undefined; here = frontier.pop()) {
      visit(here, -stride, 1, "north");
      visit(here, 1, stride, "east");
      visit(here, stride, 1, "south");
      visit(here, -1, stride, "west");
    }
    const rooms: number[] = [];
    for (let index = known; index < doorways.length; index++) {
      const { room } = doorways[index];
      if (lastPassage[room] !== passage) rooms.push(room);
      lastPassage[room] = passage;
    }
    junctions.push(rooms);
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
  };
}
