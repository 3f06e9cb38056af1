import type { EdgeDoor, Gated } from "../base/dungeon.ts";
import { edgeAlong, isGated, UNGATED } from "../base/dungeon.ts";
import { cellAt, positionOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import { quote } from "../base/text.ts";
import { nodeIn, SOLID, stepAlong } from "../layout/grid.ts";
import { placeKey } from "../layout/layout.ts";
import type { int, Json } from "../runtime.ts";
import { InputError } from "../runtime.ts";
import type { Doubling } from "./doubling.ts";
import { doubledText, positionOfEdge } from "./doubling.ts";
import { openDoor, UNLISTED_DOOR } from "./open-door.ts";

/** Opens the doors that a map lists, on edges and on cells, and notes those that are unused sockets. */
export function openListedDoors(doubling: Doubling): void {
  const { flat } = doubling;
  const unused: Set<int> = new Set();
  for (let at = 0; at < flat.edgeDoors.length; at++) openEdgeDoor(doubling, flat.edgeDoors[at], at, unused);
  const gateCells: Set<int> = new Set();
  for (const gate of flat.gates) {
    gateCells.add(positionOf(doubling.own, gate.x, gate.y));
    openCellDoor(doubling, gate.x, gate.y, gate, unused);
  }
  for (const door of flat.doors)
    if (!gateCells.has(positionOf(doubling.own, door.x, door.y)))
      openCellDoor(doubling, door.x, door.y, UNGATED, unused);
}

function addMapDoor(doubling: Doubling, position: int): void {
  const { grid } = doubling;
  if (!grid.doors.has(position)) doubling.doors.push(cellAt(grid, position));
  grid.doors.add(position);
}

/** `unused` has the `placeKey` of each socket so far. */
function openEdgeDoor(doubling: Doubling, door: EdgeDoor, doorNumber: int, unused: Set<int>): void {
  const { grid, steps, walls } = doubling;
  const { cells } = grid;
  const { side } = door;
  for (let at = 0; at < door.width; at++) {
    const given = edgeAlong(door.x, door.y, side, at);
    const edge = positionOfEdge(doubling, given);
    const near = edge === NONE ? SOLID : cells[edge - steps[side]];
    const far = edge === NONE ? SOLID : cells[edge + steps[side]];
    if (near === SOLID && far === SOLID)
      throw new InputError(`the door at ${cellText(doubling.flat, given.x, given.y)} has no floor on either side.`);
    // Only an exit opens onto no floor.
    const isUnused = near === SOLID || far === SOLID ? door.type !== "exit" : walls.has(edge);
    if (isUnused) addUnusedSocket(doubling, edge, near === SOLID ? side : side ^ 2, at > 0, unused);
    else if (near > 0 && near === far) noteDoorWithinRoom(doubling, door, edge);
    else if (near > 0 || far > 0 || isGated(door) || door.type !== "") {
      openDoor(doubling, edge, side, doorNumber, door);
      if (door.type === "exit") doubling.exits.push(cellAt(grid, edge));
      else if (!isGated(door) || door.type === "door") addMapDoor(doubling, edge);
    } else if (cells[edge] === SOLID) {
      // Between two pieces of passage a plain door is only a gap in their walls.
      openDoor(doubling, edge, side, doorNumber, UNGATED);
    }
  }
}

/** Such an edge is open anyway, so only an exit adds anything. */
function noteDoorWithinRoom(doubling: Doubling, door: EdgeDoor, edge: int): void {
  if (door.type === "exit") doubling.exits.push(cellAt(doubling.grid, edge - doubling.steps[door.side]));
  if (!isGated(door)) return;
  const room = quote(doubling.flat.rooms[nodeIn(doubling.grid.cells[edge])].id);
  throw new InputError(
    `the door at ${doubledText(doubling, edge - doubling.steps[door.side])} lies within room ${room}, so it shuts nothing. List each side as a room.`,
  );
}

/** Notes an edge whose floor lies on this `side`. One that `goesOn` from the edge before widens that one's socket. */
function addUnusedSocket(doubling: Doubling, edge: int, side: int, goesOn: boolean, unused: Set<int>): void {
  const { grid, pieceAt } = doubling;
  const inside = edge + doubling.steps[side];
  const label = grid.cells[inside];
  // A corridor that is no piece has no id to give, and the level's walls say it all.
  if (unused.has(placeKey(edge, side)) || (label < 0 && !pieceAt.has(inside))) return;
  unused.add(placeKey(edge, side));
  const owner: Json = label > 0 ? doubling.flat.rooms[nodeIn(label)].id : doubling.pieceIds[pieceAt.get(inside) as int];
  const sockets = grid.unusedSockets;
  if (goesOn && sockets.length > 0) {
    const last = sockets[sockets.length - 1];
    const along = stepAlong(grid, side);
    if (last.side === side && last.position + 2 * last.edges * along === edge && grid.cells[inside - along] !== SOLID) {
      last.edges++;
      return;
    }
  }
  sockets.push({ owner, position: edge, edges: 1, side });
}

/** A door without a side stands on the edge where its cell meets a room, or where its room meets other floor. */
function openCellDoor(doubling: Doubling, x: int, y: int, gate: Gated, unused: Set<int>): void {
  const { grid, steps } = doubling;
  const { cells } = grid;
  const here = positionOf(grid, 2 * x, 2 * y);
  const isInRoom = cells[here] > 0;
  const leading: int[] = [];
  const blind: int[] = [];
  for (let side = 0; side < 4; side++) {
    const beyond = cells[here + 2 * steps[side]];
    if (beyond === cells[here] || (gate.oneWay !== NONE && (gate.oneWay & 1) !== (side & 1))) continue;
    if (beyond === SOLID || doubling.walls.has(here + steps[side])) blind.push(side);
    else leading.push(side);
  }
  if (isInRoom && leading.length === 0 && blind.length > 0) {
    addUnusedSocket(doubling, here + steps[blind[0]], blind[0] ^ 2, false, unused);
    return;
  }
  if (isInRoom && leading.length !== 1)
    throw new InputError(
      `the walls are thin, so the door at ${cellText(doubling.flat, x, y)} needs the "side" on which it stands.`,
    );
  // In the middle of a corridor the whole cell is the door.
  if (leading.length === 0) {
    if (isGated(gate)) grid.gated.set(here, gate);
    else addMapDoor(doubling, here);
    return;
  }
  for (const open of leading)
    openDoor(doubling, here + steps[open], open, UNLISTED_DOOR, open === leading[0] ? gate : UNGATED);
  if (!isGated(gate)) addMapDoor(doubling, here + steps[leading[0]]);
}
