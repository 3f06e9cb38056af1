import type { TableColumn } from "../report/blocks.ts";
import { textTable } from "../report/text/table.ts";
import type { Options } from "./options.ts";
import { print, say, write } from "./output.ts";

// Rows of data as a table, as CSV or as JSON.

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

export function printColumns<Row>(
  rows: Iterable<Row>,
  columns: TableColumn<Row, unknown>[],
  format: Options,
): Promise<void> {
  function* cells() {
    for (const row of rows) yield columns.map(([, cell]) => cell(row));
  }
  const names = columns.map(([name]) => name);
  return printRows(names, cells(), format);
}

export async function printRows(columns: string[], rows: Iterable<unknown[]>, format: Options): Promise<void> {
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
  await print(textTable(columns, shown));
  if (more) say(`These are the first ${TABLE_ROWS} rows. --csv and --json give them all.`);
}
