import { TextError } from "../../base/json.ts";
import { MAX_TEXT, streamText } from "../../base/text-file.ts";
import { InputError } from "../../core/runtime.ts";
import { LISTS_ROOMS } from "../source.ts";
import { fromDot } from "./dot.ts";
import { refuseEditorText } from "./refuse-editor-files.ts";
import { BracketSplitter, LineSplitter, type Piece, type Splitter, TOO_LONG } from "./splitters.ts";
import { textMaps } from "./text-maps.ts";

/** The maps in a file, as JSON text, whichever format its content shows. What cannot be read comes as a problem. */
export async function* readPieces(path: string): AsyncGenerator<Piece[]> {
  let splitter: Splitter | undefined;
  let head = "";
  let found = false;
  const note = (pieces: Piece[]) => {
    found ||= pieces.length > 0;
    return pieces.map(asMap);
  };
  try {
    let nextLook = 0;
    for await (const chunk of streamText(path)) {
      if (splitter) {
        yield note(splitter.push(chunk));
        continue;
      }
      head += chunk;
      if (head.length < Math.min(nextLook, MAX_TEXT)) continue;
      nextLook = head.length * 2;
      splitter = chooseSplitter(head, head.length > MAX_TEXT);
      if (splitter) yield note(splitter.push(head));
      else if (head.length > MAX_TEXT) throw new InputError(TOO_LONG);
    }
    if (!splitter && head.trim()) {
      splitter = chooseSplitter(head, true);
      yield note(splitter ? splitter.push(head) : await readOther(head));
    }
    if (splitter) yield note(splitter.end());
    if (!found) throw new InputError("the file holds no map.");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield [{ line: error instanceof TextError ? error.line + 1 : 1, problem: error.message }];
  }
}

const asMap = (piece: Piece): Piece =>
  "text" in piece && BARE_GRID.test(piece.text) ? { line: piece.line, text: `{"tiles":${piece.text}}` } : piece;

/** Enough to see past an engine's banner, or a few broken lines. */
const LINES_TO_JUDGE_BY = 50;

/** A list of rows, or of such lists, with no "tiles" around it. */
const BARE_GRID = /^\[\s*["[]/;

const LINE_OPENS_GRID = /^\s*\[[\s[]*("|\d+\s*,)/m;

/** Rows of text are long, and the cells of a listed row are one character each. */
const isListOfGrids = (text: string) => /^\[\s*\[\s*(\[|"(?!true"|false"|-?\d{1,3}"|\\)[^"]{3})/u.test(text);

/** Undefined for what is not JSON, and while the start of the file does not yet show which kind it is. */
function chooseSplitter(head: string, complete: boolean): Splitter | undefined {
  const text = head.trimStart();
  refuseEditorText(text);
  if (/^\[\s*(\{|\]|null)/.test(text)) return new BracketSplitter();
  if (BARE_GRID.test(text) && !isListOfGrids(text)) return new BracketSplitter({ keepsLists: true });
  const lines = text.split(/[\r\n]\s*/, LINES_TO_JUDGE_BY + 1);
  if (lines[0] === "null" || lines.some(isWholeMap))
    return new LineSplitter(/\r[^\n]/.test(head) && !head.includes("\n") ? "\r" : "\n");
  if (!complete && lines.length <= LINES_TO_JUDGE_BY) return undefined;
  return /^[[{]/.test(text) ? new BracketSplitter() : undefined;
}

function isWholeMap(line: string): boolean {
  try {
    return LISTS_ROOMS.test(line) && Boolean(JSON.parse(line));
  } catch {
    return false;
  }
}

async function readOther(text: string): Promise<Piece[]> {
  const isDot = /\b(di)?graph\b/i.test(text) && text.includes("{");
  // JSON with something in front of it, such as a comment, which the JSON reader will name.
  if (LISTS_ROOMS.test(text) || (!isDot && LINE_OPENS_GRID.test(text))) return [{ line: 1, text }];
  if (isDot) return [{ line: 1, text: JSON.stringify(await fromDot(text)) }];
  return textMaps(text);
}
