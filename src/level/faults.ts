import { quote } from "../base/errors.ts";
import { checkClaims } from "../dungeon/claims.ts";
import type { Doorway } from "../dungeon/doorway.ts";
import { inReadingOrder, runsEastward } from "../dungeon/doorway.ts";
import type { RoomId } from "../dungeon/dungeon.ts";
import { cellAt } from "../dungeon/floor.ts";
import type { Gating } from "../dungeon/gating.ts";
import { roomsOn, UNREACHED } from "../dungeon/graph.ts";
import { stubsOf, twinDoorsOf } from "./measures.ts";
import type { Survey } from "./survey.ts";

/** `corner` and `along-wall` are the two kinds of unsound doorway. */
export type FaultKind = "corner" | "along-wall" | "unwalkable" | "unclosable" | "unsolvable" | Oddity;

/** These get doors like any other doorway, so they are no faults of the level, though a designer may not want them. */
type Oddity = "undeclared" | "stub" | "twin";

export interface Fault {
  kind: FaultKind;
  room: RoomId;
  x: number;
  y: number;
  message: string;
}

export function findFaults(map: Survey, final: number | undefined, oddities = true): Fault[] {
  const { dungeon, layout } = map;
  const { rooms } = dungeon;
  const name = (room: number) => `room ${quote(rooms[room].id)}`;
  const faults: Fault[] = [];
  const add = (kind: FaultKind, room: number, { x, y }: { x: number; y: number }, what: string) =>
    faults.push({ kind, room: rooms[room].id, x, y, message: map.geometry ? `(${x}, ${y}): ${what}` : what });

  for (const doorway of inReadingOrder(layout.doorways.filter(({ sound }) => !sound))) {
    const { room, width } = doorway;
    const side = runsEastward(doorway) ? layout.boxes[room].width : layout.boxes[room].height;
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
  for (const { lock, area } of map.gating?.unsolvable ?? []) {
    const { neighbours, gates } = (map.gating as Gating).areas;
    const [cell] = gates.get(area)?.cells ?? [];
    const beside = neighbours[area]
      .flatMap((next) => (next < rooms.length ? next : neighbours[next]))
      .filter((next) => next < rooms.length)
      .sort((a, b) => a - b);
    const room = beside.find((own) => map.routes.hops[own] !== UNREACHED) ?? beside[0] ?? dungeon.start;
    const place = cell === undefined || !layout.floor ? rooms[room] : cellAt(layout.floor, cell);
    add("unsolvable", room, place, `the key ${quote(lock)} to a lock by ${name(room)} cannot be fetched`);
  }
  if (!oddities) return faults;
  for (const doorway of inReadingOrder(undeclared)) {
    add("undeclared", doorway.room, doorway, `a corridor between other rooms opens into ${name(doorway.room)}`);
  }
  const endsAtGate = ({ passage }: Doorway) =>
    map.gating !== undefined && map.areas.neighbours[rooms.length + passage].some((next) => map.areas.gates.has(next));
  for (const doorway of inReadingOrder(stubsOf(map).filter((stub) => !endsAtGate(stub))))
    add("stub", doorway.room, doorway, `a doorway of ${name(doorway.room)} leads to no other room`);
  for (const doorway of twinDoorsOf(map)) {
    const [a, b] = roomsOn(layout.graph, doorway.passage).sort((own, other) => own - other);
    add("twin", doorway.room, doorway, `one more passage joins ${name(a)} and ${name(b)}`);
  }
  return faults;
}
