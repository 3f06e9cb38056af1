import { indexInAnyCase } from "../core/base/names.ts";
import { isObject } from "../core/runtime.ts";
import type { Protocol } from "./launch.ts";

/** A bot's answer: the entries that are finite numbers, with true and false as 1 and 0. */
export type Scores = Map<string, number>;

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

/** One of a bot's scores by its name in any case, or NaN if the bot gave none. */
export function scoreIn(scores: Scores, name: string): number {
  const names = [...scores.keys()];
  return scores.get(name) ?? scores.get(names[indexInAnyCase(name, names)]) ?? Number.NaN;
}

/** `wanted` are the answers that the study uses. Only those are compared, so that a timing beside them is no difference. */
export const botProtocol = (wanted: string[]): Protocol => ({
  takes: "{ seed, map, level }",
  gives: "result",
  isAnswer(line) {
    const entries = line.startsWith("{") ? entriesIn(line) : undefined;
    if (!entries) return line === "null";
    const names = entries.map(([name]) => name);
    const isEcho = entries.some(([name, value]) => name === "level" && isObject(value));
    const hasAll = wanted.length > 0 && wanted.every((name) => indexInAnyCase(name, names) >= 0);
    return !isEcho && (hasAll || entries.every(([, value]) => value === null || isNumeric(value)));
  },
  answerShape: "an object of numbers",
  hashOf(answer) {
    const scores = readScores(answer);
    return String(wanted.map((name) => scoreIn(scores, name)));
  },
  confirmAfter: 1000,
});
