/** The user's file or arguments are wrong. The message says where, what, and the way out. */
export class InputError extends Error {
  override name = "InputError";
}

/** The input was fine, but the work could not be finished. */
export class RunError extends Error {
  override name = "RunError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs `read`, and puts `place` in front of any input error that it raises. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** A user's value for a message: quoted, on one line, and short. */
export function quote(value: unknown): string {
  // No more than this many values could show, and a deeper one would overflow the stack.
  let left = 60;
  const text = JSON.stringify(value, (_key, own) => (left-- > 0 ? own : null)) ?? "nothing";
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** The entry of `known` that `name` looks like a slip for, if any. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const [nearest] = known
    .map((option) => ({
      option,
      slips: editDistance(name.slice(0, 60).toLowerCase(), option.slice(0, 99).toLowerCase()),
    }))
    .sort((a, b) => a.slips - b.slips);
  return nearest && nearest.slips <= Math.max(2, name.length / 3) ? nearest.option : undefined;
}

/** The message for a name that is not among `known`. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const meant = nearestName(name, known);
  const wayOut = meant === undefined ? `Choose from: ${known.join(", ")}.` : `Did you mean ${quote(meant)}?`;
  return `unknown ${kind} ${quote(name)}. ${wayOut}`;
}

/** The entry of `known` that is `name` in any letter case. */
export function matchName<T extends string>(kind: string, name: string, known: readonly T[]): T {
  const match = known.find((option) => option.toLowerCase() === name.toLowerCase());
  if (match === undefined) throw new InputError(unknownName(kind, name, known));
  return match;
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + +(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}
