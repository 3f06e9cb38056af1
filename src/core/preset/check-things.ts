import { field, flagOf, keysOf, oneOrMore, refuseUnknownKeys } from "../base/fields.ts";
import { indexInAnyCase, matchName } from "../base/names.ts";
import { isFiniteNumber, quote, textOf, trimmed } from "../base/text.ts";
import { CELL_FACTS } from "../facts/facts.ts";
import { type Fields, InputError, isAbsent, isObject, isWhole, type Json, refusalIn, whole } from "../runtime.ts";
import { checkConditions, checkPreferences, isOneWord, MOST_APART, type RoleScope } from "./check-roles.ts";
import { FINAL_ROLE, START_ROLE } from "./roles.ts";
import { CORRIDORS, ORDINARY_ROOMS } from "./things.ts";

const MAX_KINDS = 100;
const MOST_IN_LEVEL = 10_000;
const MOST_IN_ROOM = 100;
/** The time that a thing takes grows with its weights. */
const MOST_WEIGHT = 20;

export const THING_KEYS: string[] = ["count", "per", "in", "where", "prefer", "apart", "solid"];

/** The names that `things` may refer to. */
export interface ThingScope {
  roles: string[];
  buckets: string[];
}

export function checkThings(given: Json, scope: ThingScope): Fields {
  if (!isObject(given)) throw new InputError('"things" names each kind, like { "goblin": { "count": 12 } }.');
  const written = given as Fields;
  const things: Fields = {};
  for (const name in written) {
    try {
      things[name] = checkThing(name, written[name], keysOf(things), scope);
    } catch (error) {
      throw new InputError(`thing ${quote(name)}: ${refusalIn(error)}`);
    }
  }
  return things;
}

/** One kind in its proper spelling. Of the keys that have their default, only `count` and `in` are kept. */
export function checkThing(name: string, given: Json, earlier: string[], scope: ThingScope): Fields {
  if (!isOneWord(name))
    throw new InputError(`${quote(name)} cannot name a thing. Use one word, like "goblin" or "fire_trap".`);
  const twin = indexInAnyCase(name, earlier);
  if (twin >= 0) throw new InputError(`${quote(name)} and ${quote(earlier[twin])} are the same name.`);
  if (earlier.length >= MAX_KINDS)
    throw new InputError(`there are more than the limit of ${MAX_KINDS} kinds of thing.`);
  const fields: Fields = isObject(given) ? (given as Fields) : { count: given };
  refuseUnknownKeys(fields, THING_KEYS);
  const written = field(fields, "per");
  const per = matchName('"per"', isAbsent(written) ? "level" : trimmed(textOf(written)), ["level", "room"]);
  const thing: Fields = { count: checkCounts(field(fields, "count"), per === "room", scope.buckets) };
  if (per === "room") thing.per = per;
  thing.in = checkWithin(oneOrMore(field(fields, "in")), scope.roles);

  const facts: RoleScope = { name: "", earlier: [FINAL_ROLE], later: [], moreFacts: CELL_FACTS };
  for (const role of scope.roles) facts.earlier.push(role);
  const where = checkConditions(fields, "where", facts);
  if (where.length > 0) thing.where = where;
  const prefer = field(fields, "prefer");
  if (!isAbsent(prefer)) thing.prefer = checkThingWeights(prefer, facts);
  const apart = field(fields, "apart");
  if (!isAbsent(apart)) {
    if (!isWhole(apart) || (apart as number) < 1 || (apart as number) > MOST_APART)
      throw new InputError(
        `"apart" is the least steps between two of a kind, a whole number from 1 to ${MOST_APART}, not ${quote(apart)}.`,
      );
    thing.apart = whole(apart as number);
  }
  const solid = field(fields, "solid");
  const isSolid = flagOf(isAbsent(solid) ? false : solid, '"solid"');
  if (isSolid) thing.solid = true;
  return thing;
}

/** One count for all maps, or one for each bucket by its name. */
function checkCounts(given: Json, isPerRoom: boolean, buckets: string[]): Json {
  if (isAbsent(given)) return 1;
  if (!isObject(given)) return checkThingCount(given, isPerRoom);
  const written = given as Fields;
  for (const typed in written) matchName("bucket", typed, buckets);
  const counts: Fields = {};
  for (const bucket of buckets) {
    const count = field(written, bucket);
    if (isAbsent(count)) throw new InputError(`"count" goes by bucket, and has none for ${quote(bucket)}.`);
    counts[bucket] = checkThingCount(count, isPerRoom);
  }
  return counts;
}

export function checkThingCount(given: Json, isPerRoom: boolean): Json {
  if (
    isFiniteNumber(given) &&
    (given as number) >= 0 &&
    (given as number) <= (isPerRoom ? MOST_IN_ROOM : MOST_IN_LEVEL)
  )
    return given;
  const limit = isPerRoom ? `${MOST_IN_ROOM} a room` : "10,000 a level";
  throw new InputError(`a count is a number from 0 to the limit of ${limit}, not ${quote(given)}.`);
}

function checkWithin(given: Json[], roles: string[]): Json[] {
  if (given.length === 0) return [ORDINARY_ROOMS];
  const known: string[] = [START_ROLE, FINAL_ROLE, ORDINARY_ROOMS, CORRIDORS];
  for (const role of roles) known.push(role);
  const words: Json[] = [];
  for (const typed of given) words.push(matchName("role or place", trimmed(textOf(typed)), known));
  return words;
}

function checkThingWeights(given: Json, scope: RoleScope): Fields {
  const weights = checkPreferences(given, scope);
  let total: number = 0;
  for (const fact in weights) total += Math.abs(weights[fact] as number);
  if (total > MOST_WEIGHT)
    throw new InputError(`the weights under "prefer" come to more than the limit of ${MOST_WEIGHT}, signs aside.`);
  return weights;
}
