import { field, fieldsOrNone, keysOf, oneOrMore, refuseUnknownKeys, requireShallow } from "../base/fields.ts";
import { isSameName, lowerCase } from "../base/letter-case.ts";
import { matchName } from "../base/names.ts";
import { roundedTo } from "../base/numbers.ts";
import { isFiniteNumber, quote, textOf, trimmed } from "../base/text.ts";
import { factName, requireKnowable } from "../facts/facts.ts";
import { checkMapOptions, MAP_OPTIONS } from "../read/map-options.ts";
import type { int } from "../runtime.ts";
import {
  type Fields,
  InputError,
  isAbsent,
  isList,
  isNumber,
  isObject,
  isText,
  isWhole,
  type Json,
  numberText,
  refusalIn,
  whole,
} from "../runtime.ts";
import { checkAllow } from "./broken.ts";
import { checkFloorCount, FLOORS, presetOfFloor } from "./by-floor.ts";
import { checkRoles, checkStart, MAX_CONDITIONS } from "./check-roles.ts";
import { checkThings, type ThingScope } from "./check-things.ts";
import { conditionText, parseCondition } from "./condition.ts";
import { GOALS } from "./goals.ts";
import { checkMend } from "./mending.ts";
import { type Term, termsOf } from "./parsed-preset.ts";
import { isRoomCount } from "./requests.ts";

export const PRESET_VERSION = 4;

export const USUAL_SPECIAL: string[] = ["shop", "reward"];

const KEYS_BY_FLOOR: string[] = ["goals", "roles", "things", "rooms", "buckets"];

/** A parsed preset file in its proper spelling, with its defaults filled in. */
export function checkPreset(given: Json): Fields {
  const fields = fieldsOrNone(given);
  const stated = field(fields, "version");
  const version: number = isNumber(stated) ? (stated as number) : 0;
  if (version > PRESET_VERSION) {
    const newer = `this preset has format version ${numberText(version)}, from a newer dungeon-tuner.`;
    throw new InputError(`${newer} Upgrade to read it.`);
  }
  const buckets = field(fields, "buckets");
  if (version < 1 || !isWhole(stated) || !isList(buckets) || (buckets as Json[]).length === 0)
    throw new InputError('this is not a preset, which has a "version" and "buckets". "export" writes one.');
  requireShallow(given, 0);
  if (!isAbsent(field(fields, FLOORS))) return checkFloors(fields);
  refuseUnknownKeys(fields, [
    "version",
    "special",
    "terms",
    "goals",
    "roles",
    "things",
    "start",
    "allow",
    "mend",
    "solid",
    "legend",
    "minRoomSide",
    "diagonals",
    "thinWalls",
    "passages",
    "sources",
    "rooms",
    "buckets",
    "floors",
    "provenance",
  ]);

  const goals = checkGoals(field(fields, "goals"));
  const terms = checkTerms(field(fields, "terms"));
  const preset: Fields = { version: whole(version), special: checkSpecial(field(fields, "special")), terms };
  if (version > 1) preset.goals = goals;
  const roles = field(fields, "roles");
  if (!isAbsent(roles)) preset.roles = checkRoles(roles);
  const start = field(fields, "start");
  if (!isAbsent(start)) preset.start = checkStart(start);
  const allow = checkAllow(field(fields, "allow"));
  if (allow.length > 0) preset.allow = allow;
  const mending = checkMend(field(fields, "mend"));
  if (mending.length > 0) preset.mend = mending;
  const mapOptions = checkMapOptions(fields);
  for (const key in mapOptions) preset[key] = mapOptions[key];
  const sources = field(fields, "sources");
  if (!isAbsent(sources)) preset.sources = checkSources(sources);
  const rooms = field(fields, "rooms");
  if (!isAbsent(rooms)) preset.rooms = checkSizes(rooms);
  const checked = checkBuckets(buckets as Json[], termsOf(terms));
  const things = field(fields, "things");
  if (!isAbsent(things)) {
    const scope: ThingScope = { roles: keysOf(fieldsOrNone(preset.roles)), buckets: [] };
    for (const bucket of checked) scope.buckets.push((bucket as Fields).name as string);
    preset.things = checkThings(things, scope);
  }
  preset.buckets = checked;
  copyProvenance(fields, preset);
  if (version === 1 && (goals.length > 0 || !isAbsent(roles) || namesGoals(checked)))
    throw new InputError(`a preset with goals has "version": ${PRESET_VERSION}.`);
  return preset;
}

/** One floor of a preset, as a plain preset that has been checked. */
export function checkFloor(fields: Fields, floor: int): Fields {
  return checkPreset(presetOfFloor(fields, floor));
}

/** Checks every floor of a preset. What may change from floor to floor stays as it is written. */
function checkFloors(fields: Fields): Fields {
  const floors = checkFloorCount(field(fields, FLOORS));
  const checked: Fields[] = [];
  for (let floor = 1; floor <= floors; floor++) {
    let plain: Fields = {};
    try {
      plain = checkFloor(fields, floor);
    } catch (error) {
      throw new InputError(`floor ${floor}: ${refusalIn(error)}`);
    }
    checked.push(plain);
  }
  const preset: Fields = { version: checked[0].version, floors };
  for (const key in checked[0]) preset[key] = checked[0][key];
  for (const name of KEYS_BY_FLOOR) {
    const written = field(fields, name);
    if (!isAbsent(written)) preset[name] = written;
  }
  copyProvenance(fields, preset);
  return preset;
}

function copyProvenance(given: Fields, preset: Fields): void {
  const provenance = field(given, "provenance");
  if (isObject(provenance)) preset.provenance = provenance;
  else if (!isAbsent(provenance)) throw new InputError(`"provenance" is an object, not ${quote(provenance)}.`);
}

function namesGoals(buckets: Json[]): boolean {
  for (const bucket of buckets) {
    for (const step of (bucket as Fields).rule as Json[]) if ((step as string) === GOALS) return true;
  }
  return false;
}

function textsIn(given: Json, name: string): string[] {
  const texts: string[] = [];
  for (const entry of oneOrMore(given)) if (isText(entry)) texts.push(entry as string);
  if (isList(given) && texts.length === (given as Json[]).length) return texts;
  throw new InputError(`"${name}" must be a list of texts.`);
}

function checkSpecial(given: Json): Json[] {
  let typed = USUAL_SPECIAL;
  if (!isAbsent(given)) typed = textsIn(given, "special");
  const special: Json[] = [];
  for (const type of typed) special.push(lowerCase(trimmed(type)));
  return special;
}

/** A condition in its proper spelling. Refuses one on a fact that a game cannot know. */
function knowableCondition(text: string): string {
  const condition = parseCondition(text);
  requireKnowable(condition.fact);
  return conditionText(condition);
}

export function isGoalsWord(text: string): boolean {
  return isSameName(trimmed(text), GOALS);
}

export function checkCost(given: Json): number {
  if (isAbsent(given)) return 1;
  if (isNumber(given) && (given as number) >= 0.000001 && (given as number) <= 1) return given as number;
  throw new InputError(`a cost is a number above 0 and up to 1, the loss of a wholly bad map, not ${quote(given)}.`);
}

function goalsExample(): string {
  return `"goals" is a list of up to ${MAX_CONDITIONS}, each like { "want": "area >= 42", "cost": 1 }.`;
}

function checkGoals(given: Json): Json[] {
  if (isAbsent(given)) return [];
  if (!isList(given) || (given as Json[]).length > MAX_CONDITIONS) throw new InputError(goalsExample());
  const goals: Json[] = [];
  for (const goal of given as Json[]) {
    try {
      goals.push(checkGoal(goal));
    } catch (error) {
      throw new InputError(`goal ${goals.length + 1}: ${refusalIn(error)}`);
    }
  }
  return goals;
}

function checkGoal(given: Json): Fields {
  const fields: Fields = isObject(given) ? (given as Fields) : { want: given };
  const want = field(fields, "want");
  if (!isText(want)) throw new InputError(goalsExample());
  refuseUnknownKeys(fields, ["want", "cost"]);
  return { want: knowableCondition(want as string), cost: checkCost(field(fields, "cost")) };
}

export function checkTerms(given: Json): Fields {
  if (isAbsent(given)) return {};
  if (!isObject(given)) {
    const example = 'Write it like { "values.danger": "reward" }.';
    throw new InputError(`"terms" maps facts to "reward" or "penalise". ${example}`);
  }
  const ways = given as Fields;
  const terms: Fields = {};
  for (const typed in ways) {
    const fact = factName(typed);
    requireKnowable(fact);
    const way = textOf(ways[typed]);
    terms[fact] = matchName("direction", isSameName(way, "penalize") ? "penalise" : way, ["reward", "penalise"]);
  }
  return terms;
}

function checkSources(given: Json): Fields {
  if (!holdsObjects(given))
    throw new InputError('"sources" says how each one\'s tiles are read, like { "caves": { "solid": "1" } }.');
  const bySource = given as Fields;
  const checked: Fields = {};
  for (const source in bySource) {
    refuseUnknownKeys(bySource[source] as Fields, MAP_OPTIONS);
    checked[source] = checkMapOptions(bySource[source] as Fields);
  }
  return checked;
}

function checkSizes(given: Json): Json {
  const example = '"rooms" gives each source\'s fewest and most, like { "caves": [10, 60] }.';
  if (!isObject(given)) throw new InputError(example);
  const bySource = given as Fields;
  for (const source in bySource) {
    const ends = oneOrMore(bySource[source]);
    if (
      ends.length !== 2 ||
      !isRoomCount(ends[0]) ||
      !isRoomCount(ends[1]) ||
      (ends[0] as number) > (ends[1] as number)
    )
      throw new InputError(example);
  }
  return given;
}

function checkBuckets(given: Json[], terms: Term[]): Json[] {
  const buckets: Json[] = [];
  for (const entry of given) {
    try {
      buckets.push(checkBucket(entry, terms));
    } catch (error) {
      throw new InputError(`bucket ${buckets.length + 1}: ${refusalIn(error)}`);
    }
  }
  const names: Set<string> = new Set();
  let before: number = -1;
  for (const bucket of buckets) {
    const minRooms = (bucket as Fields).minRooms as number;
    if (before < 0 ? minRooms !== 0 : minRooms <= before)
      throw new InputError('"minRooms" must be 0 in the first bucket and rise from each bucket to the next.');
    before = minRooms;
    names.add((bucket as Fields).name as string);
  }
  if (names.size < buckets.length) throw new InputError("two buckets have the same name. Give each its own.");
  return buckets;
}

function checkBucket(given: Json, terms: Term[]): Fields {
  const fields = fieldsOrNone(given);
  const name = field(fields, "name");
  const minRooms = field(fields, "minRooms");
  const written = field(fields, "weights");
  if (!isText(name) || !isWhole(minRooms) || !isObject(written))
    throw new InputError('a bucket needs "name", "minRooms", "rule" and "weights".');
  refuseUnknownKeys(fields, ["name", "minRooms", "rule", "weights", "settings"]);
  const weights = checkWeights(written as Fields, terms);
  const bucket: Fields = { name, minRooms, rule: checkRule(textsIn(field(fields, "rule"), "rule")), weights };
  const settings = field(fields, "settings");
  if (isAbsent(settings)) return bucket;
  if (!holdsObjects(settings)) throw new InputError('"settings" must hold an object of settings for each source.');
  bucket.settings = settings;
  return bucket;
}

function holdsObjects(given: Json): boolean {
  if (!isObject(given)) return false;
  const fields = given as Fields;
  for (const key in fields) if (!isObject(fields[key])) return false;
  return true;
}

function checkWeights(given: Fields, terms: Term[]): Fields {
  const weights: Fields = {};
  for (const term of terms) weights[term.fact] = 0;
  for (const typed in given) {
    const weight = given[typed];
    if (!isFiniteNumber(weight) || (weight as number) < 0)
      throw new InputError(`the weight ${quote(typed)} must be a number from 0 to 1, not ${quote(weight)}.`);
    const fact = matchName("weight", typed, keysOf(weights));
    weights[fact] = weight;
  }
  let total: number = 0;
  for (const term of terms) total += weights[term.fact] as number;
  if (Math.abs(total - 1) > 0.005)
    throw new InputError(`the weights sum to ${numberText(roundedTo(total, 10_000))}; they must sum to 1.`);
  return weights;
}

function checkRule(texts: string[]): Json[] {
  const steps: Json[] = [];
  let hasGoals = false;
  for (const text of texts) {
    if (!isGoalsWord(text)) steps.push(knowableCondition(text));
    else if (hasGoals) throw new InputError('the rule has "goals" twice. Keep one.');
    else {
      steps.push(GOALS);
      hasGoals = true;
    }
  }
  return steps;
}
