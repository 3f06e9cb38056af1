import type { RunResult } from "./result.ts";

const UNPLAYED_NAMED = 5;

/** The levels that a bot could not play, from the text for each by its hash. */
export function unplayedResult(unplayed: Map<string, string>): RunResult["unplayed"] {
  const first = [...unplayed].sort().slice(0, UNPLAYED_NAMED);
  return unplayed.size > 0 ? { count: unplayed.size, examples: first.map(([, text]) => text) } : undefined;
}
