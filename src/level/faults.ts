import { quote } from "../base/errors.ts";
import { checkClaims } from "../dungeon/claims.ts";
import type { RoomId } from "../dungeon/dungeon.ts";
import { inReadingOrder, runsEastward } from "../dungeon/layout.ts";
import type { Survey } from "./survey.ts";

/** `corner` and `along-wall` are the two kinds of unsound doorway. */
export type FaultKind = "corner" | "along-wall" | "unwalkable" | "unclosable" | "undeclared";

export interface Fault {
  kind: FaultKind;
  room: RoomId;
  x: number;
  y: number;
  message: string;
}

export function findFaults(map: Survey, final: number | undefined): Fault[] {
  const { dungeon, layout } = map;
  const { rooms } = dungeon;
  const name = (room: number) => `room ${quote(rooms[room].id)}`;
  const faults: Fault[] = [];
  const add = (kind: FaultKind, room: number, { x, y }: { x: number; y: number }, what: string) =>
    faults.push({ kind, room: rooms[room].id, x, y, message: `(${x}, ${y}): ${what}` });

  for (const doorway of inReadingOrder(layout.doorways.filter(({ sound }) => !sound))) {
    const { room, width } = doorway;
    const side = runsEastward(doorway) ? rooms[room].width : rooms[room].height;
    if (width === 1 && side > 1) add("corner", room, doorway, `a corridor takes the corner of ${name(room)}`);
    else add("along-wall", room, doorway, `a corridor runs along the wall of ${name(room)}`);
  }
  const { unwalkable, undeclared } = checkClaims(dungeon, layout);
  for (const index of unwalkable) {
    const { from = 0, to = 0, segments } = dungeon.corridors[index];
    add("unwalkable", from, segments[0], `the corridor from ${name(from)} to ${name(to)} cannot be walked`);
  }
  if (final !== undefined && map.fact("closable")[final] === 0) {
    const gap = inReadingOrder(layout.doorways.filter((d) => d.room === final && (!d.sound || d.thoroughfare)))[0];
    add("unclosable", final, gap ?? rooms[final], `the final ${name(final)} cannot be closed`);
  }
  for (const doorway of inReadingOrder(undeclared)) {
    add("undeclared", doorway.room, doorway, `a corridor between other rooms opens into ${name(doorway.room)}`);
  }
  return faults;
}
