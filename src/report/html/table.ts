import { type Markup, markup } from "../../draw/markup.ts";
import type { TableBlock } from "../blocks.ts";

/** Apart from the other blocks, since the workbench's page loads it and cannot load the chart libraries. */
export const htmlTable = ({ head, rows }: TableBlock): Markup =>
  markup`<table><thead><tr>${head.map((cell) => markup`<th scope="col">${cell}</th>`)}</tr></thead><tbody>${rows.map(
    ([name, ...cells]) => markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`,
  )}</tbody></table>`;
