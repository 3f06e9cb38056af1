import { type Doorway, positionsOf, runsEastward } from "./doorway.ts";
import type { Gate, Rect } from "./dungeon.ts";
import { type Dungeon, hasGeometry } from "./dungeon.ts";
import { type Floor, positionOf, SOLID } from "./floor.ts";
import { countOn, type Graph, graphOf } from "./graph.ts";
import { touchingRooms, withoutRepeats } from "./openings.ts";
import { isShut, paintFloor } from "./paint.ts";
import { findPassages } from "./passages.ts";
import type { Workspace } from "./workspace.ts";

/** What a map's rooms and corridors come to. */
export interface Layout {
  floor: Floor | undefined;
  /** Around each room's true cells. */
  boxes: Rect[];
  /** Passage by passage. */
  doorways: Doorway[];
  graph: Graph;
  /** The pairs of rooms that are linked on trust. */
  links: [number, number][];
  /** The links that are secret, or locked and shut. */
  shutLinks: { rooms: [number, number]; gate: Gate }[];
}

export const NO_KEYS: ReadonlySet<string> = new Set();

/** Secret doors are shut, and so is every lock but those that `keys` open. */
export function readLayout(dungeon: Dungeon, workspace: Workspace, keys = NO_KEYS): Layout {
  const { rooms, corridors, tiles } = dungeon;
  const floor = hasGeometry(dungeon) ? paintFloor(dungeon, keys, workspace) : undefined;
  const doorways: Doorway[] = [];
  const passages = floor ? findPassages(floor, doorways) : 0;
  const shutLinks: Layout["shutLinks"] = [];
  // A grid of screens.
  let links = floor && corridors.length === 0 && !tiles ? touchingRooms(floor) : [];
  for (const { from, to, segments, gate } of corridors) {
    if (segments.length > 0 || from === undefined || to === undefined || from === to) continue;
    if (gate && isShut(gate, keys)) shutLinks.push({ rooms: [from, to], gate });
    else links.push([from, to]);
  }
  if (links.length > 1) links = withoutRepeats(links);
  const pairs = floor?.openings.length ? floor.openings.concat(links) : links;
  const graph = graphOf(rooms.length, passages, doorways, pairs, workspace);
  if (floor && (floor.gates.size > 0 || dungeon.exits)) markThoroughfares(dungeon, floor, doorways, graph);
  const boxes = floor?.shapes.size ? rooms.map((room, at) => floor.shapes.get(at)?.box ?? room) : rooms;
  return { floor, boxes, doorways, graph, links, shutLinks };
}

/** Exits and secret doors are ways too. */
function markThoroughfares({ exits = [] }: Dungeon, floor: Floor, doorways: Doorway[], graph: Graph): void {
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
      countOn(graph, doorway.passage) > 1 ||
      cells.some((here) => floor.cells[here + outward] !== SOLID || floor.gates.has(here + outward));
    if (beside.some((here) => floor.gates.has(here)) || (leadsOn && cells.some((here) => stairs.has(here))))
      doorway.thoroughfare = true;
  }
}
