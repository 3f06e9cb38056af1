import { field, keysOf, oneOrMore } from "../base/fields.ts";
import { isSameName, lowerCase } from "../base/letter-case.ts";
import { roundedTo } from "../base/numbers.ts";
import { isDecimal, quote, textOf, trimmed } from "../base/text.ts";
import {
  type Fields,
  InputError,
  type int,
  isAbsent,
  isList,
  isObject,
  isText,
  type Json,
  numberFrom,
  numberText,
  whole,
  withTextKeys,
} from "../runtime.ts";

// How studies and presets write what changes from floor to floor: `floors`, `A -> B` and `byFloor`.

export const MAX_FLOORS = 200;
export const FLOORS = "floors";
export const BY_FLOOR = "byFloor";

/** One floor, and the first and the last of those over which a value runs. */
export interface FloorSpan {
  floor: int;
  first: int;
  last: int;
}

/** The number from 1 to `most` that a text or a number stands for, and otherwise 0. */
function floorNamed(given: Json, most: int): int {
  const text = trimmed(textOf(given));
  if (!isDecimal(text)) return 0;
  const value = numberFrom(text);
  return value >= 1 && value <= most && value === Math.floor(value) ? whole(value) : 0;
}

export function checkFloorCount(given: Json): int {
  const count = floorNamed(given, MAX_FLOORS);
  if (count > 0) return count;
  throw new InputError(`"floors" is how many there are, from 1 to the limit of ${MAX_FLOORS}, not ${quote(given)}.`);
}

/** The ends of a range such as "1..9". Any other text is both of them. */
function endsOf(text: string): string[] {
  const dots = text.indexOf("..");
  if (dots < 0) return [trimmed(text), trimmed(text)];
  return [trimmed(text.slice(0, dots)), trimmed(text.slice(dots + 2, text.length))];
}

/** The span of a goal, role, thing or target by its key `floors`. The list is empty if it does not hold on this floor. */
export function spanOfEntry(entry: Json, all: FloorSpan): FloorSpan[] {
  const named: Json = isObject(entry) ? field(entry as Fields, FLOORS) : null;
  if (isAbsent(named)) return [all];
  const span: FloorSpan = { floor: all.floor, first: all.last, last: all.first };
  let holdsHere = false;
  for (const part of oneOrMore(named)) {
    const ends = endsOf(textOf(part));
    const first = floorNamed(ends[0], all.last);
    const last = floorNamed(ends[1], all.last);
    if (first === 0 || last < first)
      throw new InputError(
        `${quote(part)} is not among the floors 1..${all.last}. Write "floors" like 3, 1..${all.last} or [1, 3].`,
      );
    span.first = Math.min(span.first, first);
    span.last = Math.max(span.last, last);
    if (first <= all.floor && all.floor <= last) holdsHere = true;
  }
  if (holdsHere) return [span];
  return [];
}

/** A goal, role, thing or target as it is on one floor of its own span. */
export function entryOnFloor(entry: Json, span: FloorSpan): Json {
  if (!isObject(entry)) return valueOnFloor(entry, span, true);
  const given = entry as Fields;
  const fields: Fields = {};
  for (const key in given) if (!isSameName(key, FLOORS)) fields[key] = given[key];
  return valueOnFloor(fields, span, true);
}

/** A value with each line and each `byFloor` in it worked out. With `rounds`, a line between whole numbers gives whole ones. */
export function valueOnFloor(given: Json, span: FloorSpan, rounds: boolean): Json {
  if (isText(given)) return lineOnFloor(given as string, span, rounds);
  if (isList(given)) {
    const items: Json[] = [];
    for (const element of given as Json[]) items.push(valueOnFloor(element, span, rounds));
    return items;
  }
  if (!isObject(given)) return given;
  const written = given as Fields;
  if (!isAbsent(field(written, BY_FLOOR))) return stepOnFloor(written, span, rounds);
  const fields: Fields = {};
  for (const key in written) {
    const isWeight = isSameName(key, "prefer") || isSameName(key, "cost");
    const value = valueOnFloor(written[key], span, rounds && !isWeight);
    fields[key] = value;
  }
  return fields;
}

/** Each value of a `byFloor` holds until the next. */
function stepOnFloor(given: Fields, span: FloorSpan, rounds: boolean): Json {
  const steps = field(given, BY_FLOOR);
  if (!isObject(steps) || keysOf(given).length > 1)
    throw new InputError(`write it like { byFloor: { 1: 0, 3: 15 } }, with no other key, not ${quote(given)}.`);
  const byFloor = withTextKeys(steps as Fields);
  const stretch: FloorSpan = { floor: span.floor, first: 0, last: span.last };
  let value: Json = null;
  for (const key in byFloor) {
    const first = floorNamed(key, span.last);
    if (first === 0)
      throw new InputError(`"byFloor" names ${quote(key)}, which is not a floor from 1 to ${span.last}.`);
    if (first > span.floor) stretch.last = Math.min(stretch.last, first - 1);
    else if (first > stretch.first) {
      stretch.first = first;
      value = byFloor[key];
    }
  }
  if (stretch.first === 0) throw new InputError(`"byFloor" has no value for floor ${span.floor}. Begin it there.`);
  return valueOnFloor(value, stretch, rounds);
}

export const ARROW = "->";

function endsIn(text: string, tail: string): boolean {
  return text.slice(Math.max(0, text.length - tail.length), text.length) === tail;
}

function isLineEnd(text: string): boolean {
  return isDecimal(endsIn(text, "%") ? trimmed(text.slice(0, text.length - 1)) : text);
}

function lineEndOf(text: string): number {
  return endsIn(text, "%") ? numberFrom(trimmed(text.slice(0, text.length - 1))) / 100 : numberFrom(text);
}

/** "8 -> 24", "8..12 -> 20..30", or a condition that ends in either. Any other text stays as it is. */
function lineOnFloor(text: string, span: FloorSpan, rounds: boolean): Json {
  const arrow = text.indexOf(ARROW);
  if (arrow < 0) return text;
  let begins = arrow;
  while (begins > 0 && "0123456789.+-% ".includes(text.charAt(begins - 1))) begins--;
  const subject = trimmed(text.slice(0, begins));
  const isCondition = subject !== "";
  if (isCondition && !"<>=".includes(subject.charAt(subject.length - 1)) && !endsIn(lowerCase(subject), " in"))
    return text;
  const starts = endsOf(text.slice(begins, arrow));
  const stops = endsOf(text.slice(arrow + ARROW.length, text.length));
  const ends: string[] = [starts[0], starts[1], stops[0], stops[1]];
  for (const written of ends) if (!isLineEnd(written)) return text;

  const numbersPart = text.slice(begins, text.length);
  const isRange = numbersPart.includes("..");
  const hasFractions = ends.join("").includes(".") || numbersPart.includes("%");
  const givesWholes = !hasFractions && (isCondition ? endsIn(subject, "==") : rounds);
  const low = between(lineEndOf(starts[0]), lineEndOf(stops[0]), span, givesWholes);
  if (!isRange && isCondition) return `${subject} ${numberText(low)}`;
  if (!isRange && givesWholes && Math.abs(low) < 2_000_000_000) return whole(low);
  if (!isRange) return low;
  const high = between(lineEndOf(starts[1]), lineEndOf(stops[1]), span, givesWholes);
  // A range without a decimal point would be read as one of whole numbers.
  const point = hasFractions && high === Math.floor(high) ? ".0" : "";
  return trimmed(`${subject} ${numberText(low)}..${numberText(high)}${point}`);
}

/** So many digits are kept that the line has a hundred steps or more. */
function between(start: number, stop: number, span: FloorSpan, givesWholes: boolean): number {
  if (span.floor === span.first || start === stop) return start;
  if (span.floor === span.last) return stop;
  const exact = start + ((stop - start) * (span.floor - span.first)) / (span.last - span.first);
  let parts: number = givesWholes ? 1 : 100;
  while (!givesWholes && Math.abs(stop - start) * parts < 100) parts *= 10;
  // A half must go up even where a double falls just short of it, or a band would change its width from floor to floor.
  return roundedTo(exact + 0.000001 / parts, parts);
}

function entriesOnFloor(given: Json, all: FloorSpan): Json {
  if (isList(given)) {
    const items: Json[] = [];
    for (const element of given as Json[]) {
      for (const span of spanOfEntry(element, all)) items.push(entryOnFloor(element, span));
    }
    return items;
  }
  if (!isObject(given)) return given;
  const named = given as Fields;
  const fields: Fields = {};
  for (const name in named) {
    for (const span of spanOfEntry(named[name], all)) {
      const entry = entryOnFloor(named[name], span);
      fields[name] = entry;
    }
  }
  if (keysOf(fields).length === 0) return null;
  return fields;
}

/** A preset with `floors` as the plain preset of one of them, which is still to be checked. */
export function presetOfFloor(preset: Fields, floor: int): Fields {
  const count = checkFloorCount(field(preset, FLOORS));
  const all: FloorSpan = { floor: Math.min(floor, count), first: 1, last: count };
  const plain: Fields = {};
  for (const key in preset) {
    const name = lowerCase(key);
    if (name === FLOORS || name === "provenance") continue;
    let value: Json = preset[key];
    if (name === "goals" || name === "roles" || name === "things") value = entriesOnFloor(value, all);
    else if (name === "rooms" || name === "buckets") value = valueOnFloor(value, all, true);
    plain[key] = value;
  }
  return plain;
}
