import { InputError } from "../../core/runtime.ts";
import type { Piece } from "./splitters.ts";

// Grids in a text file, among titles and blank lines.

const WORD = /(?<=^|[\s;:=([-])(?!true|false)(\p{L})(?!\1\1)\p{L}{2,}(?=$|[\s\d:.,)\]])/iu;
const NUMBER_OR_SIZE = /^[;#\s]*\d+([\sx,]+\d+)?\s*$/;

const fieldsIn = (row: string) => row.split(/[,;\t]/).length;

/** A line with a word in it is still a row if it is mostly made of the `tiles` that other rows have, or has one at both ends. */
function isCaption(rows: string[], at: number, tiles: Set<string>): boolean {
  const [above = "", row, below = ""] = [-1, 0, 1].map((step) => rows[at + step]?.trim());
  if (/^(```|sep=.$)/.test(row) || (!above && NUMBER_OR_SIZE.test(row) && 2 * row.length < below.length)) return true;
  if (!WORD.test(row)) return false;
  const cells = [...row.replace(/[\s,;]/g, "")];
  const isOfTiles = 2 * cells.filter((cell) => tiles.has(cell)).length > cells.length;
  if (isOfTiles && fieldsIn(row) > 2 && [above, below].some((other) => fieldsIn(other) === fieldsIn(row))) return false;
  const isInside = above !== "" && below !== "";
  if (row.includes(" ") && !(isInside && tiles.has(" "))) return true;
  if (isInside && row[0] === row.at(-1) && tiles.has(row[0])) return false;
  return !(isOfTiles && (isInside || [above, below].some(({ length }) => length === row.length)));
}

interface Block {
  line: number;
  tiles: string[];
  /** Whether a caption parts it from the block before. */
  isTitled: boolean;
}

const hasStart = ({ tiles }: Block) => tiles.some((row) => /[@<]/.test(row));

/** Whether its first and its last row are one wall, with something else between them. */
function isClosed({ tiles }: Block): boolean {
  const symbolsIn = (rows: string[]) => new Set(rows.join("").replace(/[\s,;]/g, "")).size;
  return symbolsIn([tiles[0], tiles[tiles.length - 1]]) === 1 && symbolsIn(tiles) > 1;
}

/** Blank lines part maps only if each piece has a start or is walled in, since some files have one after every row. */
export function textMaps(text: string): Piece[] {
  const rows = text.split(/\r\n?|\n/);
  const tiles = new Set(rows.filter((row) => !WORD.test(row)).join(""));
  const blocks: Block[] = [];
  let parted: "blank" | "caption" | undefined = "caption";
  rows.forEach((row, at) => {
    // A spreadsheet writes the empty row under a title with its separators.
    if (!row.trim() || (at > 0 && parted === "caption" && /^[\s,;"]+$/.test(row))) parted ??= "blank";
    else if (isCaption(rows, at, tiles)) parted = "caption";
    else {
      if (parted) blocks.push({ line: at + 1, tiles: [], isTitled: parted === "caption" });
      blocks[blocks.length - 1].tiles.push(row);
      parted = undefined;
    }
  });
  const apart = blocks.every((block) => hasStart(block) || isClosed(block));
  const maps: Block[] = [];
  for (const block of blocks) {
    if (apart || block.isTitled) maps.push(block);
    else for (const row of block.tiles) maps[maps.length - 1].tiles.push(row);
  }
  if (!maps.some(({ tiles }) => tiles.length > 2 || tiles.some((row) => row.includes("#"))))
    throw new InputError("this is not dungeon JSON, a Graphviz DOT graph, or tiles.");
  return maps.map(({ line, tiles }) => ({ line, text: JSON.stringify({ tiles }) }));
}
