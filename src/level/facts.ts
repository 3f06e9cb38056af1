import { InputError, matchName } from "../base/errors.ts";
import { firstFault } from "./fill-roles.ts";
import {
  area,
  beeline,
  byRoom,
  closable,
  deadEnds,
  leaf,
  loops,
  meanArea,
  narrowSide,
  nearSpecial,
  ofType,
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
  measure(map: Survey): Float64Array;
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
  measure: (map) => map.column().fill(measure(map)),
});

function copyOf(map: Survey, numbers: Int32Array): Float64Array {
  return byRoom(map, (room) => numbers[room]);
}

/** The one definition of each fact, for the picker and the tuner alike. */
const FACTS: Record<string, Fact> = {
  depth: { measure: (map) => copyOf(map, map.routes.hops) },
  depthShare: { bounded: true, measure: (map) => shareOfLargest(map.fact("depth"), map.column()) },
  depthPerRoom: {
    bounded: true,
    measure: (map) => byRoom(map, (room) => map.routes.hops[room] / map.dungeon.rooms.length),
  },
  leaf: { bounded: true, measure: leaf },
  guards: { measure: (map) => copyOf(map, map.guards) },
  turns: { needs: "rectangles", measure: turns },
  turniness: { needs: "rectangles", bounded: true, measure: turniness },
  area: { needs: "rectangles", measure: area },
  areaShare: { needs: "rectangles", bounded: true, measure: (map) => shareOfLargest(map.fact("area"), map.column()) },
  narrowSide: { needs: "rectangles", measure: narrowSide },
  special: { bounded: true, measure: (map) => ofType(map, map.special) },
  specialDistance: { measure: specialDistance },
  nearSpecial: { bounded: true, measure: nearSpecial },
  closable: { bounded: true, measure: closable },
  beeline: { needs: "rectangles", measure: beeline },
  walk: { needs: "floor", measure: walk },
  walkShare: { needs: "floor", bounded: true, measure: (map) => shareOfLargest(map.fact("walk"), map.column()) },
  marked: { hidden: true, measure: (map) => ofType(map, ["final"]) },
  unreachable: ofTheMap((map) => map.dungeon.rooms.length - map.routes.order.length - (map.gating?.hidden.size ?? 0)),
  doorFaults: ofTheMap((map) => map.layout.doorways.filter(({ sound }) => !sound).length),
  rooms: ofTheMap((map) => map.dungeon.rooms.length),
  loops: ofTheMap(loops),
  deadEnds: ofTheMap(deadEnds),
  deepest: ofTheMap(({ routes: { hops, order } }) => hops[order[order.length - 1]]),
  meanArea: { ...ofTheMap(meanArea), needs: "rectangles" },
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

/** A survey files a fact's values under its number. */
const NUMBERED = new Map<string, Fact & { number: number }>();

function enter(name: string, { measure, measureRoom, needs, bounded, wholeMap, hidden }: Fact) {
  const fact = { number: NUMBERED.size, measure, measureRoom, needs, bounded, wholeMap, hidden };
  NUMBERED.set(name, fact);
  return fact;
}

for (const name of FACT_NAMES) enter(name, FACTS[name]);

export const factNamed = (name: string): Fact & { number: number } =>
  NUMBERED.get(name) ?? enter(name, isRolesFact(name) ? rolesFault(rolesIn(name)) : ownValue(valueName(name)));

const ownValue = (key: string): Fact => ({
  measure: (map) =>
    byRoom(map, (room) => {
      const { values } = map.dungeon.rooms[room];
      return values && Object.hasOwn(values, key) ? values[key] : 0;
    }),
});

/** 0 if every role can be filled with this room as the final one, and otherwise a number that says why not. */
const rolesFault = (roles: Role[]): Fact => ({
  measure: (map) => map.column().fill(-1),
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
export function shareOfLargest<Shares extends Float64Array | number[]>(
  column: ArrayLike<number>,
  shares: Shares,
): Shares {
  let largest = 0;
  for (let room = 0; room < column.length; room++)
    if (column[room] !== Infinity) largest = Math.max(largest, Math.abs(column[room]));
  for (let room = 0; room < column.length; room++)
    shares[room] = column[room] === Infinity ? 1 : largest > 0 ? column[room] / largest : 0;
  return shares;
}
