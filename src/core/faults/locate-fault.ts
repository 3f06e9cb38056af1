import type { Room } from "../base/dungeon.ts";
import { type Cell, cellAt } from "../base/geometry.ts";
import type { Fault, FaultKind } from "../base/output.ts";
import { cellText, ownCell, storeyOfRow } from "../base/own-cells.ts";
import { quote } from "../base/text.ts";
import type { Gate } from "../layout/gates.ts";
import { listFor } from "../layout/graph.ts";
import { type int, sortedWholes } from "../runtime.ts";
import { UNREACHED } from "../survey/routes.ts";
import { idOf, type Survey } from "../survey/survey.ts";

export function roomName(survey: Survey, room: int): string {
  return `room ${quote(survey.dungeon.rooms[room].id)}`;
}

/** A message, with the cell that it is about in front where the map has cells. */
function placedMessage(survey: Survey, x: int, y: int, what: string): string {
  return survey.layout.geometry ? `${cellText(survey.dungeon, x, y)}: ${what}` : what;
}

export function faultAt(survey: Survey, kind: FaultKind, room: int, cell: Cell, what: string): Fault {
  const { dungeon } = survey;
  const { x, y } = ownCell(dungeon, cell.x, cell.y);
  const fault: Fault = { kind, room: idOf(survey, room), x, y, message: placedMessage(survey, cell.x, cell.y, what) };
  if (dungeon.stack.hasStoreys) fault.z = storeyOfRow(dungeon, cell.y);
  return fault;
}

export function cornerOf(room: Room): Cell {
  return { x: room.x, y: room.y };
}

/** The first room beside a gate that can be reached, or else the first. */
export function roomByGate(survey: Survey, gate: int): int {
  const { graph, meetings, junctionOf } = survey.layout;
  const beside: int[] = [];
  for (const side of listFor(graph.beside, gate)) {
    if (side < graph.rooms) beside.push(side);
    else for (const next of listFor(meetings, junctionOf[side])) beside.push(next);
  }
  const sorted = sortedWholes(beside);
  let room = sorted.length > 0 ? sorted[0] : survey.start;
  for (let at = sorted.length - 1; at >= 0; at--) if (survey.routes.hops[sorted[at]] !== UNREACHED) room = sorted[at];
  return room;
}

/** A gate's first cell. For a link or a room it is the corner of this room. */
export function cellOfNode(survey: Survey, node: int, room: int): Cell {
  const { grid, gateAt, links, passageLinks, firstLink, firstPassageLink } = survey.layout;
  let cells: int[] = [];
  if (node >= firstLink) cells = links[node - firstLink].cells;
  else if (gateAt.has(node))
    cells = node >= firstPassageLink ? passageLinks[node - firstPassageLink].cells : (gateAt.get(node) as Gate).cells;
  return cells.length > 0 ? cellAt(grid, cells[0]) : cornerOf(survey.dungeon.rooms[room]);
}
