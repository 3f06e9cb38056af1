import { oneOrMore } from "../base/fields.ts";
import { matchName } from "../base/names.ts";
import { textOf, trimmed } from "../base/text.ts";
import { isFlag, type Json } from "../runtime.ts";

export const MENDINGS: string[] = ["doorways", "unreachable", "deadEnds", "twins"];
/** What `mend: true` stands for. The others are matters of taste. */
export const REPAIRS: string[] = ["doorways", "unreachable"];

/** What a `mend` names. */
export function checkMend(given: Json): Json[] {
  const named: string[] = [];
  if (!isFlag(given)) {
    for (const word of oneOrMore(given)) named.push(matchName("thing to mend", trimmed(textOf(word)), MENDINGS));
  }
  const all: Json[] = [];
  for (const kind of MENDINGS)
    if (isFlag(given) ? (given as boolean) && REPAIRS.includes(kind) : named.includes(kind)) all.push(kind);
  return all;
}
