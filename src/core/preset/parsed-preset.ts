import { fieldsOrNone, keysOf, oneOrMore } from "../base/fields.ts";
import { MAX_CELLS } from "../base/geometry.ts";
import { checkMapOptions } from "../read/map-options.ts";
import { type Fields, InputError, type int, isAbsent, type Json, whole } from "../runtime.ts";
import { ALL_BROKEN, brokenBut, countedUnder } from "./broken.ts";
import { type Condition, parseCondition } from "./condition.ts";
import { factsBehind, GOALS, type Goal, isAboutGuarding, letsGuard } from "./goals.ts";
import { checkMend } from "./mending.ts";
import { factsWithin, type Role, rolesOf, startRolesOf } from "./roles.ts";
import { factsOfThings, type ThingKind, thingCountsIn, thingKindsOf } from "./things.ts";

/** One part of the score. */
export interface Term {
  fact: string;
  /** 1 for a reward and -1 for a penalty. */
  sign: int;
}

const STANDARD_TERMS: Term[] = [
  { fact: "depthShare", sign: 1 },
  { fact: "leaf", sign: 1 },
  { fact: "turniness", sign: 1 },
  { fact: "areaShare", sign: 1 },
  { fact: "nearSpecial", sign: -1 },
];

/** The score's terms, in the order in which they are summed. A further one may also turn a standard one round. */
export function termsOf(further: Fields): Term[] {
  const signs: Map<string, int> = new Map();
  for (const term of STANDARD_TERMS) signs.set(term.fact, term.sign);
  for (const fact in further) signs.set(fact, (further[fact] as string) === "reward" ? 1 : -1);
  const terms: Term[] = [];
  for (const fact of signs.keys()) terms.push({ fact, sign: signs.get(fact) as int });
  return terms;
}

/** The terms' facts that a map must have. The standard ones score 0 where it lacks them. */
export function neededByTerms(terms: Term[]): string[] {
  const facts: string[] = [];
  for (let at = STANDARD_TERMS.length; at < terms.length; at++) facts.push(terms[at].fact);
  return facts;
}

/** One step of a rule: a condition or, with the text GOALS, the goals. */
export interface RuleStep {
  text: string;
  condition: Condition;
}

/** A range of sizes: the maps from so many rooms up to the next range's. */
export interface SizeRange {
  minRooms: int;
}

/** The position of the range that holds a map with this many rooms. */
export function bucketIndex(ranges: readonly SizeRange[], rooms: int): int {
  let index = ranges.length - 1;
  while (index > 0 && rooms < ranges[index].minRooms) index--;
  return index;
}

/** How the final room is chosen on maps of some sizes. */
export interface Bucket extends SizeRange {
  name: string;
  rule: RuleStep[];
  /** A weight for each of the terms. */
  weights: number[];
  /** Whether a room that guards others may be final. */
  guarding: boolean;
  /** What counts as broken under its rule, if nothing is allowed. */
  counted: int;
  /** The facts that a map must have. */
  needed: string[];
  /** The generator's settings, by source. */
  settings: Fields;
  /** A count for each kind of thing. */
  counts: number[];
}

/** A preset with its texts parsed. */
export interface Rules {
  special: string[];
  terms: Term[];
  /** The goals on facts and then, if there are roles, the goal that they can be filled. */
  goals: Goal[];
  /** Each goal on a fact, as the preset words it. */
  wants: string[];
  roles: Role[];
  things: ThingKind[];
  /** One role where the start is to be chosen, and otherwise none. */
  starts: Role[];
  /** What is not allowed to be broken. */
  counted: int;
  /** What to mend, of the `MENDINGS`. */
  mending: string[];
  /** The `MAP_OPTIONS` for a map that lacks them; or, where those differ, by source. */
  mapOptions: Fields;
  mapOptionsBySource: Fields;
  /** By source, the fewest and the most rooms that it was asked for. */
  sizes: Fields;
  buckets: Bucket[];
  /** How many floors the preset has, and which one a call is for. Either is 0 for none. */
  floors: int;
  floor: int;
  /** A preset with floors, as it is written. Until a call names the floor, the rest of the rules are empty. */
  written: Fields;
}

/** The rules of a preset that has been checked. */
export function rulesOf(preset: Json): Rules {
  const written = preset as Fields;
  if (isAbsent(written.floors)) return plainRulesOf(written);
  const empty = plainRulesOf({ special: [], buckets: [] });
  const floors = whole(written.floors as number);
  return { ...empty, floors, written };
}

function plainRulesOf(preset: Fields): Rules {
  const { special, terms, goals, roles, things, start, allow, rooms, sources, buckets } = preset;
  const rules: Rules = {
    special: [],
    terms: termsOf(fieldsOrNone(terms)),
    goals: [],
    wants: [],
    roles: rolesOf(fieldsOrNone(roles)),
    things: [],
    starts: startRolesOf(start),
    counted: brokenBut(oneOrMore(allow)),
    mending: [],
    mapOptions: checkMapOptions(preset),
    mapOptionsBySource: fieldsOrNone(sources),
    sizes: fieldsOrNone(rooms),
    buckets: [],
    floors: 0,
    floor: 0,
    written: {},
  };
  for (const type of special as Json[]) rules.special.push(type as string);
  for (const word of checkMend(preset.mend)) rules.mending.push(word as string);
  for (const goal of oneOrMore(goals)) {
    const { want, cost } = goal as Fields;
    const { fact, op, value } = parseCondition(want as string);
    rules.goals.push({ kind: "fact", cost: cost as number, fact, op, value });
    rules.wants.push(want as string);
  }
  if (rules.roles.length > 0) rules.goals.push({ kind: "roles", cost: 1, roles: rules.roles });
  for (const bucket of buckets as Json[]) rules.buckets.push(bucketOf(bucket as Fields, rules));
  if (isAbsent(things)) return rules;
  rules.things = thingKindsOf(things as Fields, rules.roles);
  const facts = factsOfThings(rules.things);
  for (const parsed of rules.buckets) {
    parsed.counts = thingCountsIn(things as Fields, parsed.name);
    for (const needed of facts) parsed.needed.push(needed);
  }
  return rules;
}

function bucketOf(given: Fields, rules: Rules): Bucket {
  const bucket: Bucket = {
    minRooms: whole(Math.min(given.minRooms as number, MAX_CELLS)),
    name: given.name as string,
    rule: [],
    weights: [],
    guarding: false,
    counted: 0,
    needed: factsWithin(rules.starts),
    settings: fieldsOrNone(given.settings),
    counts: [],
  };
  const texts: string[] = [];
  for (const step of given.rule as Json[]) texts.push(step as string);
  // A start is judged by its best room, so that room must be the one that is picked.
  if (rules.starts.length + rules.mending.length > 0 && !texts.includes(GOALS)) texts.push(GOALS);
  const conditions: Condition[] = [];
  for (const text of texts) {
    if (text === GOALS) {
      bucket.rule.push({ text, condition: { fact: GOALS, op: "==", value: 0 } });
      for (const goal of rules.goals) if (letsGuard(goal)) bucket.guarding = true;
      continue;
    }
    const condition = parseCondition(text);
    bucket.rule.push({ text, condition });
    conditions.push(condition);
    bucket.needed.push(condition.fact);
    if (isAboutGuarding(condition.fact)) bucket.guarding = true;
  }
  bucket.counted = countedUnder(conditions, ALL_BROKEN);
  for (const goal of rules.goals) for (const fact of factsBehind(goal)) bucket.needed.push(fact);
  for (const fact of neededByTerms(rules.terms)) bucket.needed.push(fact);
  const weights = given.weights as Fields;
  for (const term of rules.terms)
    bucket.weights.push(isAbsent(weights[term.fact]) ? 0 : (weights[term.fact] as number));
  return bucket;
}

export function bucketFor(rules: Rules, rooms: int): Bucket {
  const ranges: SizeRange[] = [];
  for (const bucket of rules.buckets) ranges.push(bucket);
  return rules.buckets[bucketIndex(ranges, rooms)];
}

/** How a map is read. Refuses to guess between sources that would read them differently. */
export function mapOptionsIn(rules: Rules, hasTiles: boolean): Fields {
  const bySource = rules.mapOptionsBySource;
  for (const source in bySource) {
    const { diagonals, thinWalls, passages } = bySource[source] as Fields;
    if (!hasTiles && isAbsent(diagonals) && isAbsent(thinWalls) && isAbsent(passages)) continue;
    throw new InputError(`the sources' maps are read differently, so name the source: ${keysOf(bySource).join(", ")}.`);
  }
  return rules.mapOptions;
}
