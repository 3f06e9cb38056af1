import { createReadStream, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { InputError } from "../core/runtime.ts";
import { messageOf } from "./errors.ts";

export const MAX_TEXT = 64 * 2 ** 20;

/** A path as the user would type it from here. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith(join("..", "..")) && isAbsolute(path) ? path : near || ".";
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "permission to read it is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "this is not UTF-8 text. Save it as UTF-8",
};

function unreadable(error: unknown): InputError {
  return new InputError(`${CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`);
}

const decoder = () => new TextDecoder("utf-8", { fatal: true });

export function readText(path: string): string {
  try {
    if (statSync(path).size > MAX_TEXT) throw new Error("the file is larger than the limit of 64 MB");
    return decoder().decode(readFileSync(path));
  } catch (error) {
    throw unreadable(error);
  }
}

export async function* streamText(path: string): AsyncGenerator<string> {
  const utf8 = decoder();
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 1 << 18 }))
      yield utf8.decode(bytes, { stream: true });
    yield utf8.decode();
  } catch (error) {
    throw unreadable(error);
  }
}
