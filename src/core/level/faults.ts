import { type Cell, cellAt, NONE, type Room } from "../base/dungeon.ts";
import { quote } from "../base/text.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import type { Gate } from "../layout/gates.ts";
import { listFor } from "../layout/graph.ts";
import { doorwaysOf, inReadingOrder } from "../layout/layout.ts";
import type { Doorway } from "../layout/passages.ts";
import { UNCLOSABLE } from "../preset/soundness.ts";
import { asRoomId, type int, sortedWholes } from "../runtime.ts";
import { unsoundDoorways } from "../survey/measures.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import type { Fault, FaultKind } from "./answer.ts";
import type { Choice } from "./choose.ts";
import { unwalkableCorridors } from "./claims.ts";
import { reachOf } from "./soundness.ts";

export function roomName(survey: Survey, room: int): string {
  return `room ${quote(survey.dungeon.rooms[room].id)}`;
}

/** A message, with the cell that it is about in front where the map has cells. */
export function placedMessage(survey: Survey, x: int, y: int, what: string): string {
  return survey.layout.geometry ? `(${x}, ${y}): ${what}` : what;
}

function faultAt(survey: Survey, kind: FaultKind, room: int, cell: Cell, what: string): Fault {
  const { x, y } = cell;
  return { kind, room: asRoomId(survey.dungeon.rooms[room].id), x, y, message: placedMessage(survey, x, y, what) };
}

/** Allowed or not. */
export function findFaults(choice: Choice, broken: int): Fault[] {
  const { survey, final, placement } = choice;
  const { layout } = survey;
  const faults: Fault[] = [];
  for (const index of inReadingOrder(layout, unsoundDoorways(layout)))
    faults.push(unsoundFault(survey, layout.doorways[index]));
  for (const corridor of unwalkableCorridors(layout)) {
    const { x, y } = corridor.segments[0];
    const ends = `from ${roomName(survey, corridor.from)} to ${roomName(survey, corridor.to)}`;
    faults.push(faultAt(survey, "unwalkable", corridor.from, { x, y }, `the corridor ${ends} cannot be walked`));
  }
  if ((broken & UNCLOSABLE) !== 0) faults.push(unclosableFault(survey, final));
  for (const node of reachOf(survey, placement).unsolvable)
    faults.push(unsolvableFault(survey, layout.gateAt.get(node) as Gate));
  return faults;
}

function unsoundFault(survey: Survey, doorway: Doorway): Fault {
  const { room, x, y } = doorway;
  const box = survey.layout.boxes[room];
  if (doorway.width === 1 && (doorway.along === 1 ? box.width : box.height) > 1)
    return faultAt(survey, "corner", room, { x, y }, `a corridor takes the corner of ${roomName(survey, room)}`);
  return faultAt(survey, "along-wall", room, { x, y }, `a corridor runs along the wall of ${roomName(survey, room)}`);
}

function cornerOf(room: Room): Cell {
  return { x: room.x, y: room.y };
}

function unclosableFault(survey: Survey, final: int): Fault {
  const { layout } = survey;
  let gap = cornerOf(survey.dungeon.rooms[final]);
  let why = "";
  // The last, in reading order.
  let leak = NONE;
  for (const step of layout.diagonals.get(final) ?? NO_DIAGONALS) leak = Math.max(leak, step.to);
  if (leak !== NONE) {
    gap = cellAt(layout.grid, leak);
    why = ", as a diagonal step leads into it";
  }
  for (const index of inReadingOrder(layout, doorwaysOf(layout, final))) {
    const { x, y, sound, thoroughfare } = layout.doorways[index];
    if (sound && !thoroughfare) continue;
    gap = { x, y };
    why = "";
    break;
  }
  return faultAt(survey, "unclosable", final, gap, `the final ${roomName(survey, final)} cannot be closed${why}`);
}

/** It names the first room beside the lock that can be reached, or else the first. */
function unsolvableFault(survey: Survey, gate: Gate): Fault {
  const { graph, grid } = survey.layout;
  const beside: int[] = [];
  for (const side of listFor(graph.back, gate.node)) {
    if (side < graph.rooms) beside.push(side);
    else for (const next of listFor(graph.back, side)) if (next < graph.rooms) beside.push(next);
  }
  const sorted = sortedWholes(beside);
  let room = sorted.length > 0 ? sorted[0] : survey.start;
  for (let at = sorted.length - 1; at >= 0; at--) if (survey.routes.hops[sorted[at]] !== UNREACHED) room = sorted[at];
  const cell = gate.cells.length > 0 ? cellAt(grid, gate.cells[0]) : cornerOf(survey.dungeon.rooms[room]);
  const what = `the key ${quote(gate.lock)} to a lock by ${roomName(survey, room)} cannot be fetched`;
  return faultAt(survey, "unsolvable", room, cell, what);
}
