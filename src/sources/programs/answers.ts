import { digest } from "../../base/digest.ts";
import { messageOf } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { readDungeon } from "../../dungeon/read.ts";
import { LISTS_ROOMS } from "../source.ts";

const TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:\s*\[\s*)?|[{}[\]]/g;

/** Engines log JSON too, and some echo the request, whose "rooms" is a number. Only a map lists its rooms or tiles at its top level. */
export function isAnswer(line: string): boolean {
  if (!line.startsWith("{")) return line === "null";
  let depth = 0;
  for (const { 0: token, 1: key, 2: list, index } of line.matchAll(TOKENS)) {
    if (depth === 1 && list && LISTS_ROOMS.test(token + line[index + token.length])) return true;
    if (list || !key) depth += list || token === "{" || token === "[" ? 1 : -1;
    if (depth === 0) break;
  }
  return false;
}

export interface Answer {
  hash: string;
  problem?: string;
}

/** Hashes the map as it is read, so that a timing or a date beside it does not count as a difference. */
export function readAnswer(text: string): Answer {
  try {
    return { hash: digest(readDungeon(parseJson(text))) };
  } catch (error) {
    return { hash: "unusable", problem: messageOf(error) };
  }
}
