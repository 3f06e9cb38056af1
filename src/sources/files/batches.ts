import { shownPath } from "../../base/text-file.ts";
import type { Batch, Problem } from "../batch.ts";
import { readPieces } from "./pieces.ts";

// The id of a map in a file: the file's position in its source, and the map's number in the file, from 1.
const MAP_SPAN = 2 ** 32;
export const fileOf = (id: number): number => Math.floor(id / MAP_SPAN);
export const numberInFile = (id: number): number => id % MAP_SPAN;

export interface FileBatch {
  batch: Batch & { kind: "files" };
  /** A problem as a message with its file and line. */
  explain(problem: Problem): string;
}

const BATCH_MAPS = 2000;
const BATCH_TEXT = 4 << 20;

/** Streams the maps of some files, in order, up to `most` of them. */
export async function* fileBatches(files: string[], most = Infinity): AsyncGenerator<FileBatch> {
  let ids: number[] = [];
  let texts: FileBatch["batch"]["texts"] = [];
  let lines: number[] = [];
  let length = 0;
  let left = most;
  const take = (): FileBatch => {
    const [ownIds, ownLines] = [ids, lines];
    const batch = { kind: "files" as const, ids, texts };
    [ids, texts, lines, length] = [[], [], [], 0];
    const explain = ({ index, line, message }: Problem) => {
      const sharesLine = ownLines[index - 1] === ownLines[index] || ownLines[index + 1] === ownLines[index];
      const inFile = sharesLine && [-1, 1].some((step) => ownIds[index + step] === ownIds[index] + step);
      const which = inFile ? ` map ${numberInFile(ownIds[index])}:` : "";
      return `${shownPath(files[fileOf(ownIds[index])])}:${ownLines[index] + line}:${which} ${message}`;
    };
    return { batch, explain };
  };
  for (const [file, path] of files.entries()) {
    let id = file * MAP_SPAN;
    for await (const pieces of readPieces(path)) {
      for (const piece of pieces) {
        ids.push(++id);
        lines.push(piece.line);
        texts.push("text" in piece ? piece.text : { problem: piece.problem });
        length += "text" in piece ? piece.text.length : 0;
        if (--left === 0 || ids.length >= BATCH_MAPS || length >= BATCH_TEXT) yield take();
        if (left === 0) return;
      }
    }
  }
  if (ids.length > 0) yield take();
}
