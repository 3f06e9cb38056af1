import type { Rect } from "../dungeon/dungeon.ts";
import { MAX_ROOMS, perRoom } from "../dungeon/dungeon.ts";
import { routesFrom, UNREACHED } from "../dungeon/graph.ts";
import type { Doorway } from "../dungeon/layout.ts";
import { inReadingOrder } from "../dungeon/layout.ts";
import { largestSquare } from "../dungeon/shapes.ts";
import { measureWalks } from "../dungeon/walk.ts";
import { canBeWalled } from "./sealing.ts";
import type { Survey } from "./survey.ts";

// How the facts that take more than a line are measured. Each gives a value for every room.

/** As `items.map`, but into an array that holds fractions from the start, which spares converting it halfway. */
export function each<Item>(items: Item[], value: (item: Item, room: number) => number): number[] {
  const column = new Array<number>(items.length);
  column[0] = 0.5;
  for (let room = 0; room < items.length; room++) column[room] = value(items[room], room);
  return column;
}

/** Each room's doorways, openings and trusted links. */
export function waysIn({ layout: { doorways, junctionsOf, links, floor } }: Survey): number[] {
  const ways = perRoom(junctionsOf.length, 0);
  for (const { room } of doorways) ways[room]++;
  for (const pair of links) for (const room of pair) ways[room]++;
  if (floor) for (const pair of floor.openings) for (const room of pair) ways[room]++;
  return ways;
}

export function leaf(map: Survey): number[] {
  const { junctionsOf, junctions } = map.layout;
  const column = waysIn(map);
  for (let room = 0; room < column.length; room++) {
    const ways = junctionsOf[room];
    let neighbour = -1;
    let alone = true;
    for (let way = 0; way < ways.length && alone; way++) {
      const joined = junctions[ways[way]];
      const other = joined[0] + joined[1] - room;
      alone = joined.length === 2 && (neighbour < 0 || other === neighbour);
      neighbour = other;
    }
    column[room] = alone || column[room] <= 1 ? 1 : 0;
  }
  return column;
}

const eastward = (from: Rect, to: Rect) => to.x - from.x + (to.width - from.width) / 2;
const southward = (from: Rect, to: Rect) => to.y - from.y + (to.height - from.height) / 2;

export function turns({ layout: { boxes: rooms }, routes: { order, parent, hops } }: Survey): number[] {
  const count = perRoom(rooms.length, 0);
  const heading = perRoom(rooms.length, 0);
  for (let next = 1; next < order.length; next++) {
    const room = order[next];
    const from = parent[room];
    const east = eastward(rooms[from], rooms[room]);
    const south = southward(rooms[from], rooms[room]);
    // Clockwise from north.
    heading[room] = Math.abs(east) >= Math.abs(south) ? (east >= 0 ? 1 : 3) : south > 0 ? 2 : 0;
    count[room] = count[from] + (hops[room] > 1 && heading[room] !== heading[from] ? 1 : 0);
  }
  return count;
}

export function turniness(map: Survey): number[] {
  const { hops } = map.routes;
  return each(map.fact("turns"), (turns, room) => (hops[room] < 2 ? 0 : turns / (hops[room] - 1)));
}

export function beeline({ dungeon: { start }, layout: { boxes: rooms } }: Survey): number[] {
  return each(rooms, (room) => Math.sqrt(eastward(rooms[start], room) ** 2 + southward(rooms[start], room) ** 2));
}

export function walk({ dungeon, layout, entrances }: Survey): number[] {
  if (!layout.floor) return perRoom(dungeon.rooms.length, 0);
  return measureWalks(dungeon, layout.floor, layout, entrances);
}

export function specialDistance(map: Survey): number[] {
  const special = map.fact("special");
  const origins = map.routes.order.filter((room) => special[room] === 1);
  return each(routesFrom(origins, map.layout).hops, (hops) => (hops === UNREACHED ? Infinity : hops));
}

export function closable(map: Survey): number[] {
  const { doorways, junctionsOf, floor } = map.layout;
  const column = perRoom(junctionsOf.length, 1);
  for (const { room, sound, thoroughfare } of doorways) if (!sound || thoroughfare) column[room] = 0;
  if (floor) for (const pair of floor.openings) for (const room of pair) column[room] = 0;
  if (!floor || floor.gates.size === 0) return column;
  // A secret door that cannot be walled up may lead into a room, into a passage of its own, or into what it guards.
  const { neighbours, gates } = map.areas;
  const roomsOn = (area: number) =>
    area < column.length ? [area] : neighbours[area].filter((next) => next < column.length);
  for (const gate of gates.keys()) {
    for (const rooms of canBeWalled(map.areas, gate) ? [] : neighbours[gate].map(roomsOn)) {
      for (let room = rooms[0] ?? -1; room >= 0 && room !== map.dungeon.start; room = map.routes.parent[room]) {
        if (rooms.every((own) => map.behind([room])[own])) column[room] = 0;
      }
    }
  }
  return column;
}

export function area({ dungeon, layout: { floor } }: Survey): number[] {
  const column = each(dungeon.rooms, (room) => room.width * room.height);
  for (const [room, { cells }] of floor?.shapes ?? []) column[room] = cells.length;
  return column;
}

export function narrowSide({ dungeon, layout: { floor } }: Survey): number[] {
  const column = each(dungeon.rooms, (room) => Math.min(room.width, room.height));
  if (floor) for (const [room, { cells }] of floor.shapes) column[room] = largestSquare(cells, floor).width;
  return column;
}

/** Independent cycles among the rooms that can be reached. */
export function loops({ layout, routes: { hops, order } }: Survey): number {
  let joins = 0;
  for (const joined of layout.junctions)
    if (joined.length > 1 && hops[joined[0]] !== UNREACHED) joins += joined.length - 1;
  return joins - order.length + 1;
}

export function deadEnds(map: Survey): number {
  const leaves = map.fact("leaf");
  return map.routes.order.reduce((count, room) => count + leaves[room], 0);
}

/** The doorways that lead to no other room and to no exit. */
export function stubsOf(map: Survey): Doorway[] {
  const { dungeon, layout } = map;
  const toExit = (passage: number) =>
    dungeon.exits !== undefined && map.areas.exits.has(dungeon.rooms.length + passage);
  return layout.doorways.filter(({ passage }) => layout.junctions[passage].length === 1 && !toExit(passage));
}

/** A doorway of each passage, beyond the first, that joins the same two rooms. */
export function twinDoorsOf({ layout: { doorways, junctions } }: Survey): Doorway[] {
  const passages = new Set<number>();
  const pairs = new Set<number>();
  return inReadingOrder(doorways).filter(({ passage }) => {
    const [a, b, third] = junctions[passage];
    if (b === undefined || third !== undefined || passages.has(passage)) return false;
    passages.add(passage);
    return pairs.size === pairs.add(Math.min(a, b) * MAX_ROOMS + Math.max(a, b)).size;
  });
}
