import Table from "cli-table3";
import { plain } from "./lines.ts";

const BORDERS = ["top", "bottom"].flatMap((edge) => [edge, `${edge}-left`, `${edge}-mid`, `${edge}-right`]);
const RULES = ["left", "mid", "right"].flatMap((edge) => [edge, `${edge}-mid`]);
const NO_LINES = Object.fromEntries([...BORDERS, ...RULES].map((part) => [part, ""]));

/** Columns that hold only figures are set flush right. */
export function textTable(head: string[], rows: string[][], indent = ""): string {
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
