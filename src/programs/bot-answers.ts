import { indexInAnyCase } from "../core/base/names.ts";
import { isObject } from "../core/runtime.ts";
import { stateIn } from "./hero-state.ts";
import type { Protocol } from "./launch.ts";

/** A bot's answer: the entries that are finite numbers, with true and false as 1 and 0. */
export type Scores = Map<string, number>;

/** One play. `state` is JSON: the hero for the next floor, or "null" if the game has ended. */
export interface Play {
  scores: Scores;
  state?: string;
  /** False where the bot answered null. */
  isPlayed: boolean;
}

/** Python writes NaN and Infinity, which JSON lacks. */
function entriesIn(line: string): [string, unknown][] | undefined {
  try {
    const json = JSON.parse(line.replace(/(:\s*)(NaN|-?Infinity)(?=\s*[,}])/g, "$1null"));
    return isObject(json) ? Object.entries(json as object) : undefined;
  } catch {
    return undefined;
  }
}

const isNumeric = (value: unknown) => typeof value === "boolean" || Number.isFinite(value);

export const readScores = (answer: string): Scores =>
  new Map(entriesIn(answer)?.flatMap(([name, value]) => (isNumeric(value) ? [[name, Number(value)]] : [])));

export const readPlay = (answer: string): Play => ({
  scores: readScores(answer),
  state: stateIn(answer),
  isPlayed: answer !== "null",
});

/** One of a bot's scores by its name in any case, or NaN if the bot gave none. */
export function scoreIn(scores: Scores, name: string): number {
  const names = [...scores.keys()];
  return scores.get(name) ?? scores.get(names[indexInAnyCase(name, names)]) ?? Number.NaN;
}

/** `wanted` are the answers that the study uses. Only those are compared, so that a timing beside them is no difference. */
export const botProtocol = (wanted: string[], hasFloors: boolean): Protocol => ({
  takes: hasFloors ? "{ seed, map, level, floor, state }" : "{ seed, map, level }",
  gives: "result",
  isAnswer(line) {
    const entries = line.startsWith("{") ? entriesIn(line) : undefined;
    if (!entries) return line === "null";
    const names = entries.map(([name]) => name);
    const isEcho = entries.some(([name, value]) => name === "level" && isObject(value));
    const hasAll = wanted.length > 0 && wanted.every((name) => indexInAnyCase(name, names) >= 0);
    const hasState = hasFloors && indexInAnyCase("state", names) >= 0;
    return !isEcho && (hasAll || hasState || entries.every(([, value]) => value === null || isNumeric(value)));
  },
  answerShape: "an object of numbers",
  hashOf(answer) {
    const scores = readScores(answer);
    return String(wanted.map((name) => scoreIn(scores, name))) + (hasFloors ? (stateIn(answer) ?? "") : "");
  },
  confirmAfter: 1000,
});
