import { fileOf, idInFile, numberInFile } from "../../base/map-id.ts";
import { shownPath } from "../../base/text-file.ts";
import type { MapOptions } from "../../dungeon/file.ts";
import { readPieces } from "./maps-in-file.ts";

export interface FileBatch {
  kind: "files";
  ids: number[];
  texts: (string | { problem: string })[];
  /** The line where each map begins. */
  lines: number[];
  /** The files that these maps come from, by position in their source. */
  paths: Record<number, string>;
  tiles?: MapOptions;
}

const BATCH_MAPS = 2000;
const BATCH_TEXT = 4 << 20;

/** Streams the maps of some files, in order, up to `most` of them. */
export async function* fileBatches(files: string[], most = Infinity, tiles?: MapOptions): AsyncGenerator<FileBatch> {
  const emptyBatch = (): FileBatch => ({ kind: "files", ids: [], texts: [], lines: [], paths: {}, tiles });
  let batch = emptyBatch();
  let length = 0;
  let left = most;
  for (const [file, path] of files.entries()) {
    let id = idInFile(file, 0);
    for await (const pieces of readPieces(path)) {
      for (const piece of pieces) {
        batch.paths[file] = path;
        batch.ids.push(++id);
        batch.lines.push(piece.line);
        batch.texts.push("text" in piece ? piece.text : { problem: piece.problem });
        length += "text" in piece ? piece.text.length : 0;
        if (--left > 0 && batch.ids.length < BATCH_MAPS && length < BATCH_TEXT) continue;
        yield batch;
        if (left === 0) return;
        [batch, length] = [emptyBatch(), 0];
      }
    }
  }
  if (batch.ids.length > 0) yield batch;
}

/** The file and line, and the map's number where a line holds several. */
export function placeInFile({ ids, lines, paths }: FileBatch, index: number, line: number): string {
  const sharesLine = [-1, 1].some(
    (step) => lines[index + step] === lines[index] && ids[index + step] === ids[index] + step,
  );
  const which = sharesLine ? ` map ${numberInFile(ids[index])}:` : "";
  return `${shownPath(paths[fileOf(ids[index])])}:${lines[index] + line}:${which}`;
}
