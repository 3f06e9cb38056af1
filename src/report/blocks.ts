import type { Nothing } from "../base/collections.ts";
import { present } from "../base/collections.ts";
import { Markup, markup } from "../draw/markup.ts";
import type * as Charts from "./html/charts.ts";

// The one model of all that is reported. `text/render.ts` writes it for a terminal, and `html/render.ts` for a page.

export interface TableBlock {
  kind: "table";
  head: string[];
  rows: string[][];
}

export interface Card {
  kind: "card";
  title: string;
  blocks: Blocks;
  badge?: string;
  caption?: string | Nothing;
  /** The id by which a chart links to the card. */
  anchor?: string;
}

export type Block =
  | TableBlock
  | Card
  | { kind: "paragraph" | "line" | "headline" | "command"; text: string }
  | { kind: "facts"; facts: [label: string, text: string][] }
  | { kind: "list"; title: string; lines: string[] }
  | { kind: "section" | "group"; title: string; blocks: Blocks }
  | { kind: "grid" | "wideGrid" | "together" | "pageOnly" | "textOnly"; blocks: Blocks }
  | { kind: "chart"; name: keyof typeof Charts; data: unknown[] }
  | { kind: "html"; markup: Markup };

/** A string is a paragraph. Markup, such as a picture, is for a page alone. */
export type Blocks = Block | string | Markup | Nothing | Blocks[];

export function flatten(blocks: Blocks): Block[] {
  if (!blocks) return [];
  if (Array.isArray(blocks)) return blocks.flatMap(flatten);
  if (blocks instanceof Markup) return [{ kind: "html", markup: blocks }];
  return [typeof blocks === "string" ? { kind: "paragraph", text: blocks } : blocks];
}

/** A part of a page. The terminal shows its blocks without the title. */
export const section = (title: string, blocks: Blocks): Block => ({ kind: "section", title, blocks });

/** `lead` tells how to read the cards on a page. There is no section without cards. */
export const sectionOfCards = (title: string, lead: Blocks, cards: Blocks): Blocks =>
  flatten(cards).length > 0 && section(title, [pageOnly(lead), wideGrid(cards)]);

/** A paragraph that the terminal does not wrap. */
export const line = (text: string | Nothing): Blocks => text && { kind: "line", text };
export const headline = (text: string): Block => ({ kind: "headline", text });
/** The terminal leaves out notices, and captions, which are small print. */
export const notice = (text: string | Nothing): Blocks => text && markup`<p class="notice">${text}</p>`;
export const caption = (text: string | Nothing): Blocks => text && markup`<p class="quiet">${text}</p>`;
export const command = (text: string | Nothing): Blocks => text && { kind: "command", text };
export const list = (title: string, lines: string[]): Block => ({ kind: "list", title, lines });

/** Texts by their labels. */
export function factList(facts: Record<string, string | Nothing>): Block {
  return { kind: "facts", facts: Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : [])) };
}

export const table = (head: string[], rows: string[][]): TableBlock => ({ kind: "table", head, rows });

export type TableColumn<Row, Cell = string> = [head: string, cell: (row: Row) => Cell];

export function tableOf<Row>(rows: Row[], columns: (TableColumn<Row> | Nothing)[]): TableBlock {
  const used = present(columns);
  const head = used.map(([name]) => name);
  const cells = rows.map((row) => used.map(([, cell]) => cell(row)));
  return table(head, cells);
}

/** The terminal gathers the outermost groups and cards that share a title, and so goes bucket by bucket. */
export const group = (title: string, blocks: Blocks): Block => ({ kind: "group", title, blocks });
export const card = (title: string, blocks: Blocks, caption?: Card["caption"]): Card => ({
  kind: "card",
  title,
  blocks,
  caption,
});
export const grid = (cards: Blocks): Block => ({ kind: "grid", blocks: cards });
export const wideGrid = (cards: Blocks): Block => ({ kind: "wideGrid", blocks: cards });
/** The terminal puts no blank lines between these. */
export const together = (blocks: Blocks): Block => ({ kind: "together", blocks });
/** For what goes with a chart, or would repeat the summary a few lines above it. */
export const pageOnly = (blocks: Blocks): Block => ({ kind: "pageOnly", blocks });
/** For the figures that a page shows as a chart, or has no room for. */
export const textOnly = (blocks: Blocks): Block => ({ kind: "textOnly", blocks });

/** A function of `html/charts.ts` and its arguments. Only a page draws it, so a terminal loads no chart library. */
export function chart<Name extends keyof typeof Charts>(name: Name, ...data: Parameters<(typeof Charts)[Name]>): Block {
  return { kind: "chart", name, data };
}
