import type { Doorway } from "../dungeon/doorway.ts";
import { inReadingOrder } from "../dungeon/doorway.ts";
import type { Rect } from "../dungeon/dungeon.ts";
import { MAX_ROOMS } from "../dungeon/dungeon.ts";
import { countOn, roomsOn, routesFrom, UNREACHED } from "../dungeon/graph.ts";
import { largestSquare } from "../dungeon/shapes.ts";
import { measureWalks } from "../dungeon/walk.ts";
import { canBeWalled } from "./sealing.ts";
import type { Survey } from "./survey.ts";

// How the facts that take more than a line are measured. Each gives a value for every room.

export function byRoom(map: Survey, value: (room: number) => number): Float64Array {
  const column = map.column();
  for (let room = 0; room < column.length; room++) column[room] = value(room);
  return column;
}

export function leaf(map: Survey): Float64Array {
  const { doorways, links, floor, graph } = map.layout;
  const { rooms, first, next } = graph;
  // First the ways in: doorways, trusted links and openings.
  const column = map.column().fill(0);
  for (const { room } of doorways) column[room]++;
  for (const pair of links) for (const room of pair) column[room]++;
  if (floor) for (const pair of floor.openings) for (const room of pair) column[room]++;
  for (let room = 0; room < rooms; room++) {
    let alone = 1;
    for (let way = first[room]; way < first[room + 1]; way++)
      alone &= +(next[way] < rooms) & +(next[way] === next[first[room]]);
    column[room] = alone | +(column[room] <= 1);
  }
  return column;
}

const eastward = (from: Rect, to: Rect) => to.x - from.x + (to.width - from.width) / 2;
const southward = (from: Rect, to: Rect) => to.y - from.y + (to.height - from.height) / 2;

export function turns(map: Survey): Float64Array {
  const { boxes: rooms } = map.layout;
  const { order, parent, hops } = map.routes;
  const count = map.column().fill(0);
  const heading = map.workspace.wholes(rooms.length);
  for (let next = 1; next < order.length; next++) {
    const room = order[next];
    const from = parent[room];
    const east = eastward(rooms[from], rooms[room]);
    const south = southward(rooms[from], rooms[room]);
    // Clockwise from north, with no branch for the processor to guess.
    const level = +(Math.abs(east) >= Math.abs(south));
    heading[room] = level + 2 * ((level & +(east < 0)) | ((1 - level) & +(south > 0)));
    count[room] = count[from] + (+(hops[room] > 1) & +(heading[room] !== heading[from]));
  }
  return count;
}

export function turniness(map: Survey): Float64Array {
  const [{ hops }, count] = [map.routes, map.fact("turns")];
  return byRoom(map, (room) => (hops[room] < 2 ? 0 : count[room] / (hops[room] - 1)));
}

export function beeline(map: Survey): Float64Array {
  const { boxes: rooms } = map.layout;
  const start = rooms[map.dungeon.start];
  return byRoom(map, (room) => Math.sqrt(eastward(start, rooms[room]) ** 2 + southward(start, rooms[room]) ** 2));
}

export function walk(map: Survey): Float64Array {
  const { dungeon, layout, workspace } = map;
  if (!layout.floor) return map.column().fill(0);
  return measureWalks(dungeon.start, layout.floor, layout, map.entrances, workspace);
}

/** 1 for a room of one of these types. */
export function ofType(map: Survey, types: readonly string[]): Float64Array {
  const { rooms } = map.dungeon;
  return byRoom(map, (room) => +(rooms[room].type !== undefined && types.includes(rooms[room].type)));
}

export function nearSpecial(map: Survey): Float64Array {
  const hops = map.fact("specialDistance");
  return byRoom(map, (room) => Math.max(0, Math.min(3, 4 - hops[room])) / 3);
}

export function specialDistance(map: Survey): Float64Array {
  const special = map.fact("special");
  const origins: number[] = [];
  for (let room = 0; room < special.length; room++)
    if (special[room] === 1 && map.routes.hops[room] !== UNREACHED) origins.push(room);
  const { hops } = routesFrom(origins, map.layout.graph, map.workspace);
  return byRoom(map, (room) => (hops[room] === UNREACHED ? Infinity : hops[room]));
}

export function closable(map: Survey): Float64Array {
  const { doorways, floor } = map.layout;
  const column = map.column().fill(1);
  for (const { room, sound, thoroughfare } of doorways) if (!sound || thoroughfare) column[room] = 0;
  if (floor) for (const pair of floor.openings) for (const room of pair) column[room] = 0;
  if (!floor || floor.gates.size === 0) return column;
  // A secret door that cannot be walled up may lead into a room, into a passage of its own, or into what it guards.
  const { neighbours, gates } = map.areas;
  const roomsIn = (area: number) =>
    area < column.length ? [area] : neighbours[area].filter((next) => next < column.length);
  for (const gate of gates.keys()) {
    for (const rooms of canBeWalled(map.areas, gate) ? [] : neighbours[gate].map(roomsIn)) {
      for (let room = rooms[0] ?? -1; room >= 0 && room !== map.dungeon.start; room = map.routes.parent[room]) {
        if (rooms.every((own) => map.behind([room])[own])) column[room] = 0;
      }
    }
  }
  return column;
}

export function area(map: Survey): Float64Array {
  const { rooms } = map.dungeon;
  const { floor } = map.layout;
  const column = byRoom(map, (room) => rooms[room].width * rooms[room].height);
  if (floor?.shapes.size) for (const [room, { cells }] of floor.shapes) column[room] = cells.length;
  return column;
}

export function narrowSide(map: Survey): Float64Array {
  const { rooms } = map.dungeon;
  const { floor } = map.layout;
  const column = byRoom(map, (room) => Math.min(rooms[room].width, rooms[room].height));
  if (floor) for (const [room, { cells }] of floor.shapes) column[room] = largestSquare(cells, floor).width;
  return column;
}

export function meanArea(map: Survey): number {
  const areas = map.fact("area");
  let cells = 0;
  for (let room = 0; room < areas.length; room++) cells += areas[room];
  return cells / areas.length;
}

/** Independent cycles among the rooms that can be reached. */
export function loops({ layout: { graph }, routes: { hops, order } }: Survey): number {
  let joins = 0;
  for (let junction = 0; junction < graph.junctions; junction++) {
    const count = countOn(graph, junction);
    if (count > 1 && hops[graph.next[graph.first[graph.rooms + junction]]] !== UNREACHED) joins += count - 1;
  }
  return joins - order.length + 1;
}

export function deadEnds(map: Survey): number {
  const [leaves, { order }] = [map.fact("leaf"), map.routes];
  let count = 0;
  for (let at = 0; at < order.length; at++) count += leaves[order[at]];
  return count;
}

/** The doorways that lead to no other room and to no exit. */
export function stubsOf(map: Survey): Doorway[] {
  const { dungeon, layout } = map;
  const toExit = (passage: number) =>
    dungeon.exits !== undefined && map.areas.exits.has(dungeon.rooms.length + passage);
  return layout.doorways.filter(({ passage }) => countOn(layout.graph, passage) === 1 && !toExit(passage));
}

/** A doorway of each passage, beyond the first, that joins the same two rooms. */
export function twinDoorsOf({ layout: { doorways, graph } }: Survey): Doorway[] {
  const passages = new Set<number>();
  const pairs = new Set<number>();
  return inReadingOrder(doorways).filter(({ passage }) => {
    if (countOn(graph, passage) !== 2 || passages.has(passage)) return false;
    const [a, b] = roomsOn(graph, passage);
    passages.add(passage);
    return pairs.size === pairs.add(Math.min(a, b) * MAX_ROOMS + Math.max(a, b)).size;
  });
}
