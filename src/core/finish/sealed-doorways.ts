import { EAST_OF, FACINGS, SOUTH_OF } from "../base/geometry.ts";
import type { LevelCell, PlacedDoorway } from "../base/output.ts";
import { ownCellAt, ownLength, storeyAt } from "../base/own-cells.ts";
import { isEdge, isOwnCell } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import type { int, RoomId } from "../runtime.ts";
import { asRoomId } from "../runtime.ts";
import type { FarSides } from "./rooms-beyond.ts";
import { roomsBeyondGate } from "./rooms-beyond.ts";

/** A sealed doorway, from its north-west cell in the map's own numbers. One that is not sealed begins as such too. */
export function sealedDoorway(room: RoomId, x: int, y: int, width: int, side: int, leadsTo: RoomId[]): PlacedDoorway {
  const cells: LevelCell[] = [{ x, y }];
  for (let at = 1; at < width; at++) cells.push((side & 1) === 0 ? { x: x + at, y } : { x, y: y + at });
  return { room, x, y, width, cells, facing: FACINGS[side], sound: true, state: "sealed", entrance: false, leadsTo };
}

/** The same from its place on the grid, where it has this `length`. The cells of a run of edges are those outside it. */
export function sealedDoorwayAt(
  layout: Layout,
  room: RoomId,
  position: int,
  length: int,
  side: int,
  leadsTo: RoomId[],
): PlacedDoorway {
  const { grid, dungeon } = layout;
  const first = isEdge(grid, position) ? position - EAST_OF[side] - SOUTH_OF[side] * grid.width : position;
  const { x, y } = ownCellAt(dungeon, grid, first);
  const doorway = sealedDoorway(room, x, y, ownLength(grid.stride, length), side, leadsTo);
  if (!dungeon.stack.hasStoreys) return doorway;
  const z = storeyAt(dungeon, grid, first);
  doorway.z = z;
  for (const cell of doorway.cells) cell.z = z;
  return doorway;
}

/** Adds what the game must wall up though it is no doorway of the layout: secret doors into the final room, and unused sockets. */
export function addWalledUp(farSides: FarSides, placed: PlacedDoorway[]): void {
  const { layout } = farSides.survey;
  const { grid } = layout;
  for (const secret of farSides.sealing.secretDoors) {
    const { position, side, gate } = secret;
    if (!isEdge(grid, position) && !isOwnCell(grid, position)) continue;
    const walled = sealedDoorwayAt(
      layout,
      farSides.ids[farSides.final],
      position,
      1,
      side,
      roomsBeyondGate(farSides, gate),
    );
    walled.secret = true;
    placed.push(walled);
  }
  for (const socket of grid.unusedSockets)
    placed.push(
      sealedDoorwayAt(layout, asRoomId(socket.owner), socket.position, 2 * socket.edges - 1, socket.side, []),
    );
}
