import Table from "cli-table3";
import { plain, print, say, write } from "./output.ts";

const NO_LINES = Object.fromEntries(
  [
    "top",
    "top-mid",
    "top-left",
    "top-right",
    "bottom",
    "bottom-mid",
    "bottom-left",
    "bottom-right",
    "left",
    "left-mid",
    "mid",
    "mid-mid",
    "right",
    "right-mid",
  ].map((part) => [part, ""]),
);

/** Columns that hold only figures are set flush right. */
export function table(head: string[], rows: string[][], indent = ""): string {
  const isFigure = (cell: string) => /^([-+<]?\d[\d.,]*%?( ±[\d.]+)?|-?)$/.test(cell);
  const colAligns = head.map((_, column) => (rows.every((row) => isFigure(row[column] ?? "")) ? "right" : "left"));
  const style = { head: [], border: [], "padding-left": 0, "padding-right": 0 };
  const grid = new Table({ head: head.map(plain), colAligns, style, chars: { ...NO_LINES, middle: "  " } });
  for (const row of rows) grid.push(row.map((cell) => plain(cell).replaceAll("\n", " ")));
  return grid
    .toString()
    .split("\n")
    .map((line) => (indent + line).trimEnd())
    .join("\n");
}

export interface Format {
  json?: boolean;
  csv?: boolean;
}

const TABLE_ROWS = 1000;

function cellText(value: unknown): string {
  if (typeof value === "number") return String(+value.toFixed(5));
  return value instanceof Uint8Array ? Buffer.from(value).toString("hex") : String(value ?? "");
}

/** Writes a JSON array, an item a line, without holding it all. */
export async function printJsonList(items: Iterable<unknown>): Promise<void> {
  let opening = "[\n";
  for (const item of items) {
    await write(opening + JSON.stringify(item));
    opening = ",\n";
  }
  await write(opening === "[\n" ? "[]\n" : "\n]\n");
}

export async function printRows(columns: string[], rows: Iterable<unknown[]>, format: Format): Promise<void> {
  if (format.json) {
    // A query may give two columns one name, which an object cannot hold.
    const keys = columns.map((name, at) => (columns.indexOf(name) === at ? name : `${name}:${at + 1}`));
    function* objects() {
      for (const row of rows) yield Object.fromEntries(keys.map((key, at) => [key, row[at]]));
    }
    return printJsonList(objects());
  }
  if (format.csv) {
    const { stringify } = await import("csv-stringify/sync");
    // A spreadsheet runs text that starts like a formula; a negative number is no such text.
    const cast = {
      number: (value: number) => ({ value: String(value), escape_formulas: false }),
      boolean: String,
      object: cellText,
    };
    await write(stringify([columns], { escape_formulas: true }));
    for (const row of rows) await write(stringify([row], { escape_formulas: true, cast }));
    return;
  }
  const shown: string[][] = [];
  let more = false;
  for (const row of rows) {
    more = shown.length === TABLE_ROWS;
    if (more) break;
    shown.push(row.map(cellText));
  }
  await print(table(columns, shown));
  if (more) say(`These are the first ${TABLE_ROWS} rows. --csv and --json give them all.`);
}
