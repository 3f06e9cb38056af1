import type { Dungeon } from "../base/dungeon.ts";
import { lowerCase } from "../base/letter-case.ts";
import { matchName } from "../base/names.ts";
import { NONE } from "../base/numbers.ts";
import { stubsOf, twinDoorsOf, unsoundDoorways } from "../layout/doorway-flaws.ts";
import { hasCells, type Layout, roomAreas } from "../layout/layout.ts";
import type { TrustedLink } from "../layout/links.ts";
import { InputError, type int, numbers } from "../runtime.ts";
import { UNREACHED } from "../survey/routes.ts";
import { byRoom, columnOf, countUnreachable, type Survey } from "../survey/survey.ts";
import { measureJourneys } from "./journey.ts";
import { luckOfRooms } from "./luck.ts";
import {
  countChokepoints,
  countLoops,
  countTurns,
  greatestDepth,
  hopsToNearest,
  meanOfColumn,
  measureBeelines,
  measureClosable,
  measureLeaves,
  measureNarrowSides,
  nearness,
  ofType,
  roomValues,
  shareOfLargest,
  spreadOfColumn,
  sumOfColumn,
  sumOverReachable,
  turnsPerHop,
} from "./simple-facts.ts";
import { measureSkippable } from "./skippable.ts";
import { measureWalks } from "./walk.ts";

/** Gives a value for each room. It means nothing for a room that cannot be reached. */
export type Measure = (survey: Survey) => Float64Array;

export interface Fact {
  name: string;
  /**
   * A share runs from 0 to 1, and so enters a score as it is. A fact of the map is the same in every room. A game cannot
   * know a hidden one, so no pick may depend on it.
   */
  kind: "amount" | "share" | "map" | "hidden";
  /** What a map must have to tell it. */
  needs: "rooms" | "rectangles" | "floor";
  measure: Measure;
}

/** The one definition of each fact, for the tuner and every export. */
export const FACTS: Fact[] = [
  { name: "depth", kind: "amount", needs: "rooms", measure: (map) => byRoom(map, map.routes.hops, 1) },
  { name: "depthShare", kind: "share", needs: "rooms", measure: (map) => shareOfLargest(factOf(map, "depth")) },
  {
    name: "depthPerRoom",
    kind: "share",
    needs: "rooms",
    measure: (map) => byRoom(map, map.routes.hops, map.dungeon.rooms.length),
  },
  { name: "leaf", kind: "share", needs: "rooms", measure: measureLeaves },
  { name: "guards", kind: "amount", needs: "rooms", measure: (map) => byRoom(map, map.dominators.guards, 1) },
  { name: "chokepoints", kind: "amount", needs: "rooms", measure: countChokepoints },
  { name: "skippable", kind: "share", needs: "rooms", measure: measureSkippable },
  { name: "journey", kind: "amount", needs: "rooms", measure: measureJourneys },
  { name: "turns", kind: "amount", needs: "rectangles", measure: countTurns },
  { name: "turniness", kind: "share", needs: "rectangles", measure: (map) => turnsPerHop(map, factOf(map, "turns")) },
  { name: "area", kind: "amount", needs: "rectangles", measure: (map) => roomAreas(map.layout) },
  { name: "areaShare", kind: "share", needs: "rectangles", measure: (map) => shareOfLargest(factOf(map, "area")) },
  { name: "narrowSide", kind: "amount", needs: "rectangles", measure: measureNarrowSides },
  { name: "special", kind: "share", needs: "rooms", measure: (map) => ofType(map, map.special) },
  {
    name: "specialDistance",
    kind: "amount",
    needs: "rooms",
    measure: (map) => hopsToNearest(map, factOf(map, "special")),
  },
  { name: "nearSpecial", kind: "share", needs: "rooms", measure: (map) => nearness(factOf(map, "specialDistance")) },
  { name: "closable", kind: "share", needs: "rooms", measure: measureClosable },
  { name: "beeline", kind: "amount", needs: "rectangles", measure: measureBeelines },
  { name: "walk", kind: "amount", needs: "floor", measure: measureWalks },
  { name: "walkShare", kind: "share", needs: "floor", measure: (map) => shareOfLargest(factOf(map, "walk")) },
  { name: "luck", kind: "share", needs: "rooms", measure: (map) => luckOfRooms(map.open) },
  { name: "marked", kind: "hidden", needs: "rooms", measure: (map) => ofType(map, ["final"]) },
  { name: "unreachable", kind: "map", needs: "rooms", measure: (map) => columnOf(map, countUnreachable(map)) },
  {
    name: "doorFaults",
    kind: "map",
    needs: "rooms",
    measure: (map) => columnOf(map, unsoundDoorways(map.layout).length),
  },
  { name: "rooms", kind: "map", needs: "rooms", measure: (map) => columnOf(map, map.dungeon.rooms.length) },
  { name: "loops", kind: "map", needs: "rooms", measure: (map) => columnOf(map, countLoops(map)) },
  {
    name: "deadEnds",
    kind: "map",
    needs: "rooms",
    measure: (map) => columnOf(map, sumOverReachable(map, factOf(map, "leaf"))),
  },
  { name: "deepest", kind: "map", needs: "rooms", measure: (map) => columnOf(map, greatestDepth(map)) },
  {
    name: "meanArea",
    kind: "map",
    needs: "rectangles",
    measure: (map) => columnOf(map, meanOfColumn(factOf(map, "area"))),
  },
  {
    name: "areaSpread",
    kind: "map",
    needs: "rectangles",
    measure: (map) => columnOf(map, spreadOfColumn(factOf(map, "area"))),
  },
  {
    name: "specials",
    kind: "map",
    needs: "rooms",
    measure: (map) => columnOf(map, sumOfColumn(factOf(map, "special"))),
  },
  { name: "stubs", kind: "map", needs: "rooms", measure: (map) => columnOf(map, stubsOf(map.layout).length) },
  { name: "twinDoors", kind: "map", needs: "rooms", measure: (map) => columnOf(map, twinDoorsOf(map.layout).length) },
];

export const FACT_NAMES: string[] = namesOfFacts();
const FACT_NUMBERS: Map<string, int> = numberFacts();
const UNMEASURED: Float64Array[] = emptyColumns();

function namesOfFacts(): string[] {
  const names: string[] = [];
  for (const fact of FACTS) names.push(fact.name);
  return names;
}

function numberFacts(): Map<string, int> {
  const byName: Map<string, int> = new Map();
  for (let at = 0; at < FACTS.length; at++) byName.set(FACTS[at].name, at);
  return byName;
}

function emptyColumns(): Float64Array[] {
  const columns: Float64Array[] = [];
  while (columns.length < FACTS.length) columns.push(numbers(0, 0));
  return columns;
}

/** A fact's position in FACTS. NONE for one that the maps name. */
export function factNumber(fact: string): int {
  return FACT_NUMBERS.get(fact) ?? NONE;
}

// Some facts are named by the maps themselves. They begin with one of these: a room's value, the map's, or a room's type.
const VALUE_PREFIX = "values.";
export const MAP_PREFIX = "map.";
const TYPE_PREFIX = "type.";

export function isMapValue(fact: string): boolean {
  return fact.startsWith(MAP_PREFIX);
}

export function isTypeFact(fact: string): boolean {
  return fact.startsWith(TYPE_PREFIX);
}

export function isNamedFact(fact: string): boolean {
  return fact.startsWith(VALUE_PREFIX) || isMapValue(fact) || isTypeFact(fact);
}

export function nameInFact(fact: string): string {
  return fact.slice(fact.indexOf(".") + 1, fact.length);
}

/** The proper spelling of a fact that was typed in any letter case. */
export function factName(typed: string): string {
  if (FACT_NUMBERS.has(typed)) return typed;
  const lower = lowerCase(typed);
  if (lower === TYPE_PREFIX) throw new InputError('name the type after the dot, as in "type.shop".');
  if (lower === VALUE_PREFIX || lower === MAP_PREFIX)
    throw new InputError(`name the value after the dot, as in "${lower}danger".`);
  if (isNamedFact(lower)) return lower;
  return matchName("fact", typed, FACT_NAMES);
}

export function kindOfFact(fact: string): string {
  const known = factNumber(fact);
  if (known !== NONE) return FACTS[known].kind;
  return isMapValue(fact) ? "map" : isTypeFact(fact) ? "share" : "amount";
}

export function requireKnowable(fact: string): void {
  if (kindOfFact(fact) === "hidden")
    throw new InputError(`a game cannot know "${fact}", so it can only be a goal that is not enforced.`);
}

/** A fact's value for each room. The survey caches the column, so no caller may change it. */
export function factOf(survey: Survey, fact: string): Float64Array {
  const known = factNumber(fact);
  if (known !== NONE) return numberedFact(survey, known);
  if (!survey.values.has(fact)) {
    const column = measureNamed(survey, fact);
    survey.values.set(fact, column);
  }
  return survey.values.get(fact) as Float64Array;
}

function measureNamed(survey: Survey, fact: string): Float64Array {
  const name = nameInFact(fact);
  if (isTypeFact(fact)) return ofType(survey, [name]);
  return isMapValue(fact) ? columnOf(survey, survey.dungeon.values.get(name) ?? 0) : roomValues(survey, name);
}

export function numberedFact(survey: Survey, known: int): Float64Array {
  if (survey.facts.length === 0) survey.facts = UNMEASURED.slice();
  const { facts } = survey;
  if (facts[known].length === 0) facts[known] = FACTS[known].measure(survey);
  return facts[known];
}

/** Copies the cached columns of some facts to another survey of the same map. */
export function shareFacts(from: Survey, to: Survey, facts: string[]): void {
  if (from.facts.length === 0) return;
  if (to.facts.length === 0) to.facts = UNMEASURED.slice();
  for (const fact of facts) to.facts[factNumber(fact)] = from.facts[factNumber(fact)];
}

/** A fact as it enters a score. One that comes in some unit is scaled to weigh like the others. */
export function scaledFact(survey: Survey, fact: string): Float64Array {
  return kindOfFact(fact) === "share" ? factOf(survey, fact) : shareOfLargest(factOf(survey, fact));
}

export const JOURNEY = "journey";
export const SKIPPABLE = "skippable";
export const LUCK = "luck";

/** The facts of a cell, by which things are placed. The first three count steps. */
export const CELL_FACTS: string[] = ["steps", "progress", "aside", "seen", "clearance"];
export const STEPS = 0;
export const PROGRESS = 1;
export const ASIDE = 2;
export const SEEN = 3;
export const CLEARANCE = 4;

/** Whether each of these links that is open leads from a cell to a cell. */
function areOnFloor(layout: Layout, links: TrustedLink[]): boolean {
  for (const link of links) if (link.cells.length < 2 && layout.graph.shut[link.node] === 0) return false;
  return true;
}

/** Why one of these facts, of rooms or of cells, cannot be measured on this map. Empty if all can. */
export function lackOf(survey: Survey, facts: string[]): string {
  const { layout } = survey;
  const { geometry, locksOf, links, passageLinks } = layout;
  if (locksOf.size > 0 && facts.includes(JOURNEY) && factOf(survey, JOURNEY)[survey.start] === UNREACHED)
    return `"${JOURNEY}" cannot be measured, because the map's keys can be gathered in too many ways.`;
  const isOnCells = hasCells(layout);
  if (isOnCells && areOnFloor(layout, links) && areOnFloor(layout, passageLinks)) return "";
  for (const fact of facts) {
    const ofCell = CELL_FACTS.indexOf(fact);
    if (ofCell >= 0 && !isOnCells) {
      const wayOut = `Use a room's, such as "${ofCell === PROGRESS ? "progress.final" : "depth"}".`;
      return `"${fact}" is a fact of a cell, and this map has only rooms and links. ${wayOut}`;
    }
    const known = factNumber(fact);
    const needs = ofCell >= 0 && ofCell <= ASIDE ? "floor" : known === NONE ? "rooms" : FACTS[known].needs;
    if (needs === "rooms" || (geometry && needs === "rectangles")) continue;
    if (geometry && areOnFloor(layout, links) && areOnFloor(layout, passageLinks)) continue;
    const reason = geometry ? "the map has links without floor" : "the map is a graph whose rooms have no geometry";
    return `"${fact}" cannot be measured, because ${reason}. Drop that goal or condition for such maps.`;
  }
  return "";
}

/** The values and the types that any room of a map has, as facts. */
export function namedFactsOf(dungeon: Dungeon): string[] {
  const seen: Map<string, boolean> = new Map();
  for (const room of dungeon.rooms) {
    for (const name of room.values.keys()) seen.set(VALUE_PREFIX + name, true);
    if (room.type !== "") seen.set(TYPE_PREFIX + room.type, true);
  }
  const facts: string[] = [];
  for (const fact of seen.keys()) facts.push(fact);
  return facts;
}
