import { MAX_TEXT } from "../../base/text-file.ts";

/** One map's JSON, or why there is none, and the line where it begins. */
export type Piece = { line: number } & ({ text: string } | { problem: string });

/** Cuts a stream of text into maps, holding no more than one map's text at a time. */
export interface Splitter {
  push(chunk: string): Piece[];
  end(): Piece[];
}

export const TOO_LONG = "one map's text is longer than the limit of 64 MB.";

/** The text of a map that is still arriving. Past the limit it is reported once and then let go. */
class Pending {
  #text = "";
  #refused = false;

  add(part: string, line: number, pieces: Piece[]): void {
    if (this.#refused) return;
    this.#text += part;
    if (this.#text.length <= MAX_TEXT) return;
    pieces.push({ line, problem: TOO_LONG });
    this.#text = "";
    this.#refused = true;
  }

  finish(part: string, line: number, pieces: Piece[]): void {
    this.add(part, line, pieces);
    const text = this.#text.trim();
    if (text) pieces.push({ line, text });
    this.#text = "";
    this.#refused = false;
  }
}

/** JSON Lines: a broken line spoils no other. */
export class LineSplitter implements Splitter {
  readonly #pending = new Pending();
  #line = 1;

  constructor(readonly lineEnd = "\n") {}

  push(chunk: string): Piece[] {
    const pieces: Piece[] = [];
    const lines = chunk.split(this.lineEnd);
    for (const line of lines.slice(0, -1)) this.#pending.finish(line, this.#line++, pieces);
    this.#pending.add(lines[lines.length - 1], this.#line, pieces);
    return pieces;
  }

  end(): Piece[] {
    const pieces: Piece[] = [];
    this.#pending.finish("", this.#line, pieces);
    return pieces;
  }
}

/** Objects that follow one another, or the entries of one array, over any number of lines. */
export class BracketSplitter implements Splitter {
  readonly #pending = new Pending();
  #line = 1;
  /** The line where the current map began, or 0 between maps. */
  #began = 0;
  #depth = 0;
  #inString = false;
  #escaped = false;
  #inArray = false;
  /** Whether an array is one map, and not a list of them. */
  readonly #keepsLists: boolean;

  constructor({ keepsLists = false } = {}) {
    this.#keepsLists = keepsLists;
  }

  push(chunk: string): Piece[] {
    const pieces: Piece[] = [];
    let from = 0;
    const finish = (to: number) => {
      this.#pending.finish(chunk.slice(from, to), this.#began, pieces);
      this.#began = 0;
    };
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (char === "\n") this.#line++;
      if (this.#inString) {
        // A string cannot span lines, so a lost quotation mark spoils no more than its own.
        this.#inString = char !== "\n" && (this.#escaped || char !== '"');
        this.#escaped = !this.#escaped && char === "\\";
      } else if (this.#depth === 0 && this.#inArray && (char === "," || char === "]")) {
        if (this.#began) finish(at);
        this.#inArray = char === ",";
      } else if (!this.#began && !this.#inArray && !this.#keepsLists && char === "[") this.#inArray = true;
      else if (char > " ") {
        if (!this.#began) {
          this.#began = this.#line;
          from = at;
        }
        if (char === '"') this.#inString = true;
        else if (char === "{" || char === "[") this.#depth++;
        else if ((char === "}" || char === "]") && this.#depth > 0 && --this.#depth === 0) finish(at + 1);
      }
    }
    if (this.#began) this.#pending.add(chunk.slice(from), this.#began, pieces);
    return pieces;
  }

  end(): Piece[] {
    const pieces: Piece[] = [];
    if (this.#began) this.#pending.finish("", this.#began, pieces);
    else if (this.#inArray)
      pieces.push({ line: this.#line, problem: "broken JSON: the list of maps is never closed." });
    return pieces;
  }
}
