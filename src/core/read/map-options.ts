import { field, flagOf, oneOrMore } from "../base/fields.ts";
import { quote } from "../base/text.ts";
import type { Fields, Json } from "../runtime.ts";
import { InputError, isAbsent, isFlag, isList, isWhole } from "../runtime.ts";
import { checkLegend, solidSymbols } from "./legend.ts";
import { isId, nameOf } from "./room-entries.ts";

/** The keys that say how a map is read. They may stand on the map itself, on a study's source or in a preset. */
export const MAP_OPTIONS: string[] = ["solid", "legend", "minRoomSide", "diagonals", "thinWalls", "passages"];

/** Those of the `MAP_OPTIONS` that some fields have. */
export function checkMapOptions(given: Fields): Fields {
  const checked: Fields = {};
  const solid = field(given, "solid");
  const legend = field(given, "legend");
  const side = field(given, "minRoomSide");
  if (solidSymbols(solid, isFlag(solid) || isList(solid)).length > 0) checked.solid = solid;
  if (!isAbsent(legend)) checked.legend = checkLegend(legend);
  if (!isAbsent(side) && (!isWhole(side) || (side as number) < 0 || (side as number) > 20))
    throw new InputError(`"minRoomSide" is a whole number from 1 to 20, not ${quote(side)}.`);
  // A serialiser writes 0 for a number that was never set.
  if (!isAbsent(side) && (side as number) > 0) checked.minRoomSide = side;
  const diagonals = field(given, "diagonals");
  if (!isAbsent(diagonals)) checked.diagonals = flagOf(diagonals, '"diagonals"');
  const thinWalls = field(given, "thinWalls");
  if (!isAbsent(thinWalls)) checked.thinWalls = flagOf(thinWalls, '"thinWalls"');
  const passages: Json[] = [];
  for (const type of oneOrMore(field(given, "passages"))) {
    if (!isId(type)) throw new InputError(`"passages" lists types of room, such as ["corridor"], not ${quote(type)}.`);
    if (nameOf(type) !== "") passages.push(nameOf(type));
  }
  if (passages.length > 0) checked.passages = passages;
  return checked;
}

/** A map's own options, and the `usual` ones for those that it lacks. Its `fields` have their usual keys. */
export function optionsOfMap(fields: Fields, usual: Fields): Fields {
  let hasOwn = false;
  for (const option of MAP_OPTIONS) if (!isAbsent(fields[option])) hasOwn = true;
  if (!hasOwn) return usual;
  const options = checkMapOptions(fields);
  for (const key in usual) if (isAbsent(options[key])) options[key] = usual[key];
  return options;
}

/** Whether some checked options have this flag, and it is true. */
export function isOptionOn(options: Fields, name: string): boolean {
  return !isAbsent(options[name]) && (options[name] as boolean);
}
