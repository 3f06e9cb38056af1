import { InputError, type int } from "../runtime.ts";
import { isSameName, lowerCase } from "./letter-case.ts";
import { quote } from "./text.ts";

/** The entry of `known` that is `name` in any letter case. */
export function matchName<Name extends string>(kind: string, name: string, known: readonly Name[]): Name {
  const exact = known.indexOf(name as Name);
  const match = exact >= 0 ? exact : indexInAnyCase(name, known);
  if (match < 0) throw new InputError(unknownName(kind, name, known));
  return known[match];
}

export function indexInAnyCase(name: string, known: readonly string[]): int {
  for (let at = 0; at < known.length; at++)
    if (known[at].length === name.length && isSameName(known[at], name)) return at;
  return -1;
}

/** The message for a name that is not among `known`. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const meant = nearestName(name, known);
  const wayOut = meant === "" ? `Choose from: ${known.join(", ")}.` : `Did you mean ${quote(meant)}?`;
  return `unknown ${kind} ${quote(name)}. ${wayOut}`;
}

/** The entry of `known` that `name` looks like a slip for. Empty if there is none. */
export function nearestName(name: string, known: readonly string[]): string {
  let nearest = "";
  let fewest = Math.floor(Math.max(2, name.length / 3)) + 1;
  for (const option of known) {
    const slips = editDistance(lowerCase(name.slice(0, 60)), lowerCase(option.slice(0, 99)));
    if (slips >= fewest) continue;
    nearest = option;
    fewest = slips;
  }
  return nearest;
}

function editDistance(typed: string, meant: string): int {
  let above: int[] = [];
  for (let column = 0; column <= meant.length; column++) above.push(column);
  for (let line = 0; line < typed.length; line++) {
    const row: int[] = [line + 1];
    for (let column = 0; column < meant.length; column++) {
      const swap = typed.charCodeAt(line) === meant.charCodeAt(column) ? 0 : 1;
      row.push(Math.min(Math.min(row[column], above[column + 1]) + 1, above[column] + swap));
    }
    above = row;
  }
  return above[meant.length];
}
