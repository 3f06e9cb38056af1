import { InputError, matchName } from "../base/errors.ts";
import { perRoom } from "../dungeon/dungeon.ts";
import { firstFault } from "./fill-roles.ts";
import {
  area,
  beeline,
  closable,
  deadEnds,
  each,
  leaf,
  loops,
  narrowSide,
  specialDistance,
  stubsOf,
  turniness,
  turns,
  twinDoorsOf,
  walk,
} from "./measures.ts";
import type { Role } from "./roles.ts";
import { isRolesFact, rolesIn } from "./roles.ts";
import type { Survey } from "./survey.ts";

/** What a map must have for some facts, and why it may not. */
const NEEDS = {
  rectangles: (map: Survey) => !map.geometry && "the map is a graph whose rooms have no geometry",
  floor: (map: Survey): string | false =>
    NEEDS.rectangles(map) || (map.layout.links.length > 0 && "the map has links without floor"),
};

export interface Fact {
  /** Its value for each room. */
  measure(map: Survey): number[];
  /** For a costly fact, whose `measure` gives -1 everywhere: its value for one room. */
  measureRoom?(map: Survey, room: number): number;
  needs?: keyof typeof NEEDS;
  /** Set where it runs from 0 to 1, and so enters a score as it is. */
  bounded?: true;
  /** Set where it is a fact of the map, and so the same in every room. */
  wholeMap?: true;
  /** Set where a game cannot know it, so that no pick may depend on it. */
  hidden?: true;
}

const ofTheMap = (measure: (map: Survey) => number): Fact => ({
  wholeMap: true,
  measure: (map) => perRoom(map.dungeon.rooms.length, measure(map)),
});

/** The one definition of each fact, for the picker and the tuner alike. */
const FACTS: Record<string, Fact> = {
  depth: { measure: (map) => map.routes.hops },
  depthShare: { bounded: true, measure: (map) => shareOfLargest(map.routes.hops) },
  depthPerRoom: { bounded: true, measure: (map) => each(map.routes.hops, (depth) => depth / map.dungeon.rooms.length) },
  leaf: { bounded: true, measure: leaf },
  guards: { measure: (map) => map.guards },
  turns: { needs: "rectangles", measure: turns },
  turniness: { needs: "rectangles", bounded: true, measure: turniness },
  area: { needs: "rectangles", measure: area },
  areaShare: { needs: "rectangles", bounded: true, measure: (map) => shareOfLargest(map.fact("area")) },
  narrowSide: { needs: "rectangles", measure: narrowSide },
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
  unreachable: ofTheMap((map) => map.dungeon.rooms.length - map.routes.order.length - (map.gating?.hidden.size ?? 0)),
  doorFaults: ofTheMap((map) => map.layout.doorways.filter(({ sound }) => !sound).length),
  rooms: ofTheMap((map) => map.dungeon.rooms.length),
  loops: ofTheMap(loops),
  deadEnds: ofTheMap(deadEnds),
  deepest: ofTheMap(({ routes: { hops, order } }) => hops[order[order.length - 1]]),
  meanArea: {
    ...ofTheMap((map) => map.fact("area").reduce((a, b) => a + b) / map.dungeon.rooms.length),
    needs: "rectangles",
  },
  stubs: ofTheMap((map) => stubsOf(map).length),
  twinDoors: ofTheMap((map) => twinDoorsOf(map).length),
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

const MADE = new Map<string, Fact>();

export function factNamed(name: string): Fact {
  const known = FACTS[name] ?? MADE.get(name);
  if (known) return known;
  MADE.set(name, isRolesFact(name) ? rolesFault(rolesIn(name)) : ownValue(valueName(name)));
  return factNamed(name);
}

const ownValue = (key: string): Fact => ({
  measure: (map) => each(map.dungeon.rooms, ({ values }) => (values && Object.hasOwn(values, key) ? values[key] : 0)),
});

/** 0 if every role can be filled with this room as the final one, and otherwise a number that says why not. */
const rolesFault = (roles: Role[]): Fact => ({
  measure: (map) => perRoom(map.dungeon.rooms.length, -1),
  measureRoom: (map, final) => firstFault(map, roles, final),
});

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
