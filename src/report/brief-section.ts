import { markup } from "../draw/markup.ts";
import { type Brief, capital, type Item } from "./brief.ts";
import { card, command, grid, htmlTable, notice, paragraph, type Section } from "./page.ts";

const MOST_ITEMS = 8;

const itemOf = ({ text, line }: Item) => [paragraph(text), line && command(line)];

export function briefSection({ title, parts }: Brief): Section {
  const cards = parts.map(
    ({ heading, table, items, most = MOST_ITEMS }) =>
      heading &&
      (table || items.length > 0) &&
      card(heading, [table && htmlTable(...table), items.slice(0, most).map(itemOf)]),
  );
  const notices = parts.flatMap(({ heading, items }) => (heading ? [] : items.map(({ text }) => notice(text))));
  return { title: "In short", body: [markup`<p class="headline">${capital(title)}</p>`, notices, grid(cards, true)] };
}
