import { InputError, matchName } from "../base/errors.ts";
import { perRoom, type Room } from "../dungeon/dungeon.ts";
import { findEntrances } from "../dungeon/entrances.ts";
import { routesFrom, UNREACHED } from "../dungeon/graph.ts";
import { measureWalks } from "../dungeon/walk.ts";
import type { Survey } from "./survey.ts";

/** What a map must have for some facts, and why it may not. */
const NEEDS = {
  rectangles: (map: Survey) => !map.geometry && "the map is a graph whose rooms have no geometry",
  floor: (map: Survey): string | false =>
    NEEDS.rectangles(map) || (map.layout.links.length > 0 && "the map has corridors without segments"),
};

export interface Fact {
  /** Its value for each room. */
  measure(map: Survey): number[];
  needs?: keyof typeof NEEDS;
  /** Set where it runs from 0 to 1, and so enters a score as it is. */
  bounded?: true;
  /** Set where a game cannot know it, so that no pick may depend on it. */
  hidden?: true;
}

/** As `items.map`, but into an array that holds fractions from the start, which spares converting it halfway. */
function each<Item>(items: Item[], value: (item: Item, room: number) => number): number[] {
  const column = new Array<number>(items.length);
  column[0] = 0.5;
  for (let room = 0; room < items.length; room++) column[room] = value(items[room], room);
  return column;
}

/** The one definition of each fact, for the picker and the tuner alike. */
const FACTS: Record<string, Fact> = {
  depth: { measure: (map) => map.routes.hops },
  depthShare: { bounded: true, measure: (map) => shareOfLargest(map.routes.hops) },
  depthPerRoom: { bounded: true, measure: (map) => each(map.routes.hops, (depth) => depth / map.dungeon.rooms.length) },
  leaf: { bounded: true, measure: leaf },
  turns: { needs: "rectangles", measure: turns },
  turniness: { needs: "rectangles", bounded: true, measure: turniness },
  area: { needs: "rectangles", measure: (map) => each(map.dungeon.rooms, (room) => room.width * room.height) },
  areaShare: { needs: "rectangles", bounded: true, measure: (map) => shareOfLargest(map.fact("area")) },
  narrowSide: {
    needs: "rectangles",
    measure: (map) => each(map.dungeon.rooms, (room) => Math.min(room.width, room.height)),
  },
  special: {
    bounded: true,
    measure: (map) => each(map.dungeon.rooms, ({ type }) => (type !== undefined && map.special.includes(type) ? 1 : 0)),
  },
  specialDistance: { measure: specialDistance },
  nearSpecial: {
    bounded: true,
    measure: (map) => each(map.fact("specialDistance"), (hops) => (hops >= 4 ? 0 : hops <= 1 ? 1 : (4 - hops) / 3)),
  },
  closable: { bounded: true, measure: closable },
  beeline: { needs: "rectangles", measure: beeline },
  walk: { needs: "floor", measure: walk },
  walkShare: { needs: "floor", bounded: true, measure: (map) => shareOfLargest(map.fact("walk")) },
  marked: { hidden: true, measure: (map) => each(map.dungeon.rooms, (room) => (room.type === "final" ? 1 : 0)) },
  unreachable: {
    measure: ({ dungeon: { rooms }, routes }) => perRoom(rooms.length, rooms.length - routes.order.length),
  },
  doorFaults: {
    measure: ({ dungeon, layout }) => perRoom(dungeon.rooms.length, layout.doorways.filter((d) => !d.sound).length),
  },
};

export const FACT_NAMES = Object.keys(FACTS);

const VALUE = "values.";
export const isValue = (fact: string): boolean => fact.startsWith(VALUE);
export const valueFact = (name: string): string => VALUE + name;
export const valueName = (fact: string): string => fact.slice(VALUE.length);

/** The proper spelling of a fact that was typed in any letter case. */
export function factName(typed: string): string {
  const lower = typed.toLowerCase();
  if (!isValue(lower)) return matchName("fact", typed, FACT_NAMES);
  if (lower === VALUE) throw new InputError('name the value after the dot, as in "values.danger".');
  return lower;
}

export function factNamed(name: string): Fact {
  if (!isValue(name)) return FACTS[name];
  const key = valueName(name);
  return {
    measure: (map) => each(map.dungeon.rooms, ({ values }) => (values && Object.hasOwn(values, key) ? values[key] : 0)),
  };
}

export function requireKnowable(fact: string): void {
  if (factNamed(fact).hidden)
    throw new InputError(`a game cannot know "${fact}", so it can only be a goal that is not enforced.`);
}

export function lackedBecause(fact: string, map: Survey): string | false {
  const needs = FACTS[fact]?.needs;
  return needs !== undefined && NEEDS[needs](map);
}

/** Divides by the largest finite magnitude, which holds every entry within -1 to 1. Infinity becomes 1. */
export function shareOfLargest(column: number[]): number[] {
  let largest = 0;
  for (let room = 0; room < column.length; room++) {
    if (Math.abs(column[room]) > largest && column[room] !== Infinity) largest = Math.abs(column[room]);
  }
  return each(column, (value) => (value === Infinity ? 1 : largest > 0 ? value / largest : 0));
}

/** Each room's doorways, openings and trusted links. */
export function waysIn({ layout: { doorways, exits, links, floor } }: Survey): number[] {
  const ways = perRoom(exits.length, 0);
  for (const { room } of doorways) ways[room]++;
  for (const pair of links) for (const room of pair) ways[room]++;
  if (floor) for (const pair of floor.openings) for (const room of pair) ways[room]++;
  return ways;
}

function leaf(map: Survey): number[] {
  const { exits, junctions } = map.layout;
  const column = waysIn(map);
  for (let room = 0; room < column.length; room++) {
    const ways = exits[room];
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

const eastward = (from: Room, to: Room) => to.x - from.x + (to.width - from.width) / 2;
const southward = (from: Room, to: Room) => to.y - from.y + (to.height - from.height) / 2;

function turns({ dungeon: { rooms }, routes: { order, parent, hops } }: Survey): number[] {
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

function turniness(map: Survey): number[] {
  const { hops } = map.routes;
  return each(map.fact("turns"), (turns, room) => (hops[room] < 2 ? 0 : turns / (hops[room] - 1)));
}

function beeline({ dungeon: { rooms, start } }: Survey): number[] {
  return each(rooms, (room) => Math.sqrt(eastward(rooms[start], room) ** 2 + southward(rooms[start], room) ** 2));
}

function walk({ dungeon, layout, routes }: Survey): number[] {
  if (!layout.floor) return perRoom(dungeon.rooms.length, 0);
  return measureWalks(dungeon, layout.floor, layout, findEntrances(dungeon, layout, routes.parent));
}

function specialDistance(map: Survey): number[] {
  const special = map.fact("special");
  const origins = map.routes.order.filter((room) => special[room] === 1);
  return each(routesFrom(origins, map.layout).hops, (hops) => (hops === UNREACHED ? Infinity : hops));
}

function closable({ layout: { doorways, exits, floor } }: Survey): number[] {
  const column = perRoom(exits.length, 1);
  for (const { room, sound, thoroughfare } of doorways) if (!sound || thoroughfare) column[room] = 0;
  if (floor) for (const pair of floor.openings) for (const room of pair) column[room] = 0;
  return column;
}
