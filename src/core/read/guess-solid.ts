import { quote, trimmed } from "../base/text.ts";
import { InputError, type int } from "../runtime.ts";
import { hasLineWalls } from "./legend.ts";
import { addCount, commonest } from "./symbols.ts";

/** The symbols that mean something even without a legend. */
const USUAL_SYMBOLS = " .@<>+";
const SYMBOLS_NAMED = 12;

/** Where nothing says what is solid: "#" and space, or without "#" the one symbol that makes the whole rim. */
export function guessSolid(grid: string[][]): string[] {
  const all: Map<string, int> = new Map();
  const rim: Map<string, int> = new Map();
  const rows: string[][] = [];
  const lines: string[] = [];
  for (const given of grid) if (trimmed(given.join("")) !== "") rows.push(given);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    lines.push(row.join(""));
    for (let x = 0; x < row.length; x++) {
      all.set(row[x], 1);
      if (y === 0 || y === rows.length - 1 || x === 0 || x === row.length - 1) addCount(rim, row[x]);
    }
  }
  const found: string[] = [];
  let isUsual = true;
  for (const symbol of all.keys()) {
    if (found.length < SYMBOLS_NAMED) found.push(quote(symbol));
    if (!USUAL_SYMBOLS.includes(symbol)) isUsual = false;
  }
  if (isUsual || (all.has("#") && !hasLineWalls(lines))) return ["#", " "];
  if (rim.size === 1 && !rim.has(".") && !all.has("#")) return [commonest(rim)];
  const likely = likelySolid(rows, rim);
  const solid: string[] = [];
  for (const symbol of all.keys()) if (likely.includes(symbol)) solid.push(symbol);
  const example = quote(solid.join("").length > solid.length ? solid.join(",") : solid.join(""));
  const places = "to the map or to the study's source, or give --solid";
  throw new InputError(
    `the tiles hold ${found.join(" ")}, and nothing says which are solid. Add a line like "solid": ${example} ${places}.`,
  );
}

/**
 * For advice: the commonest symbol of the `rim`, and any other there that is a void. A void lies outside the walls, so
 * it seldom touches the floor, and what it mostly touches is wall.
 */
function likelySolid(rows: string[][], rim: Map<string, int>): string[] {
  const outer: Map<string, int> = new Map();
  for (const symbol of rim.keys()) if (!".@<>+#".includes(symbol)) outer.set(symbol, rim.get(symbol) as int);
  const outermost = commonest(outer);
  const floor = likelyFloor(rows, outermost);
  const solid: string[] = [];
  const symbols: string[] = [];
  for (const symbol of outer.keys()) if (symbols.length < SYMBOLS_NAMED && symbol !== floor) symbols.push(symbol);
  if (outermost !== "") solid.push(outermost);
  for (const symbol of symbols) {
    const beside = neighboursOf(rows, symbol);
    let contacts = 0;
    for (const other of beside.keys()) contacts += beside.get(other) as int;
    if (10 * (beside.get(floor) ?? 0) >= contacts) continue;
    if (!solid.includes(symbol)) solid.push(symbol);
    for (const other of beside.keys()) {
      const isWall = 5 * (beside.get(other) as int) >= contacts && !".@<>+#".includes(other);
      if (isWall && !solid.includes(other)) solid.push(other);
    }
  }
  return solid;
}

/** "." or else the symbol that fills most squares of two by two, which thin walls do not. */
function likelyFloor(rows: string[][], outermost: string): string {
  const squares: Map<string, int> = new Map();
  for (let y = 1; y < rows.length; y++) {
    const row = rows[y];
    const above = rows[y - 1];
    const width = Math.min(row.length, above.length);
    for (let x = 1; x < width; x++) {
      const symbol = row[x];
      if (symbol === ".") return symbol;
      if (
        symbol !== outermost &&
        row[x - 1] === symbol &&
        above[x] === symbol &&
        above[x - 1] === symbol &&
        isFlanked(rows, y, x)
      )
        addCount(squares, symbol);
    }
  }
  return commonest(squares);
}

/** Whether some other symbol stands on both sides of a cell in its row, as walls do around floor and not around a void. */
function isFlanked(rows: string[][], y: int, x: int): boolean {
  const row = rows[y];
  return row[0] !== row[x] && row[row.length - 1] !== row[x];
}

/** How often each other symbol lies beside this one. */
function neighboursOf(rows: string[][], symbol: string): Map<string, int> {
  const beside: Map<string, int> = new Map();
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    for (let x = 0; x < row.length; x++) {
      if (x > 0) countContact(beside, symbol, row[x], row[x - 1]);
      if (y > 0 && x < rows[y - 1].length) countContact(beside, symbol, row[x], rows[y - 1][x]);
    }
  }
  return beside;
}

function countContact(beside: Map<string, int>, symbol: string, one: string, other: string): void {
  if ((one === symbol) !== (other === symbol)) addCount(beside, one === symbol ? other : one);
}
