import type { Advice } from "../../advice/advice.ts";
import { present } from "../../base/collections.ts";
import { sum } from "../../stats/averages.ts";
import type { Blocks } from "../blocks.ts";
import type { Summary, SummaryPart } from "../summary-parts.ts";
import { wrap } from "./lines.ts";
import { renderText } from "./render.ts";
import { textTable } from "./table.ts";

const MOST_LINES = 30;
const MOST_ROWS = 6;
/** So many lines of a part's whole items count toward the most. */
const LINES_OF_WHOLE = 5;

/** Ever tighter: the lines that a sentence may take, and whether blank lines part its parts. */
const SQUEEZES = [
  { lines: 4, isSpaced: true },
  { lines: 3, isSpaced: false },
  { lines: 2, isSpaced: false },
  { lines: 1, isSpaced: false },
];

const oneLine = (text: string) => text.replace(/\s*\n\s*/g, " ");

function wrapped(text: string, indent: string, most: number): string[] {
  const lines = wrap(oneLine(text), indent, `${indent}  `).split("\n");
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]} ...`] : lines;
}

const itemLines = ({ text, line }: Advice, indent: string, most: number): string[] => [
  ...wrapped(text, indent, most),
  ...(line ? [`${indent}    ${oneLine(line)}`] : []),
];

function partLines(part: SummaryPart, shown = part.items.length, lines = Infinity, mostRows = Infinity): string[] {
  const { heading, table, items, mostShown, wholeItems = 0 } = part;
  if (!table && shown === 0) return [];
  const isCut = (!mostShown && shown < items.length) || (table && table.rows.length > mostRows);
  const more = isCut ? "(more with --details)" : "";
  const body = items
    .slice(0, shown)
    .flatMap((item, at) => itemLines(item, heading && "  ", at < wholeItems ? Infinity : lines));
  if (!heading) return body.with(-1, `${body.at(-1)} ${more}`.trimEnd());
  return [
    `${heading} ${more}`.trimEnd(),
    ...(table ? textTable(table.head, table.rows.slice(0, mostRows), "  ").split("\n") : []),
    ...body,
  ];
}

const titleOf = ({ run, title }: Summary) => (run ? `${run}: ${title}` : title);
const nextLines = (commands: string[]) =>
  commands.map((text, at) => `${at === 0 ? "Next:" : "     "} ${oneLine(text)}`);

function uncountedLines(part: SummaryPart): number {
  if (part.isTableWhole && part.table) return part.table.rows.length;
  return part.wholeItems ? Math.max(0, partLines(part, part.wholeItems).length - LINES_OF_WHOLE) : 0;
}

const mostLines = ({ parts }: Summary) => MOST_LINES + sum(parts.map(uncountedLines));

/** The longest part gives up its last item, for as long as the whole is too long and a part has one to spare. */
function squeezed(summary: Summary, next: string[], { lines, isSpaced }: (typeof SQUEEZES)[number]): string[] {
  const { parts } = summary;
  const shown = parts.map(({ items, mostShown = Infinity }) => Math.min(items.length, mostShown));
  const spare = (at: number) => shown[at] - parts[at].alwaysShown;
  for (;;) {
    const blocks = parts.map((part, at) => partLines(part, shown[at], lines, part.isTableWhole ? Infinity : MOST_ROWS));
    const all = [wrapped(titleOf(summary), "", lines), ...blocks, nextLines(next)]
      .filter((block) => block.length > 0)
      .flatMap((block, at) => (isSpaced && at > 0 ? ["", ...block] : block));
    const [longest] = [...parts.keys()].sort((a, b) => spare(b) - spare(a));
    if (all.length <= mostLines(summary) || spare(longest) <= 0) return all;
    shown[longest]--;
  }
}

function fitToScreen(summary: Summary, next: string[]): string {
  let lines: string[] = [];
  for (const squeeze of SQUEEZES) {
    lines = squeezed(summary, next, squeeze);
    if (lines.length <= mostLines(summary)) break;
  }
  return lines.join("\n");
}

/** The summary, cut to fit a screen, or else all of it and then the details. `next` holds the commands to run next. */
export function renderSummary(summary: Summary, details: Blocks, next: string[]): string {
  if (!details) return fitToScreen(summary, next);
  const parts = summary.parts.map((part) => partLines(part).join("\n"));
  return present([titleOf(summary), ...parts, renderText(details), nextLines(next).join("\n")]).join("\n\n");
}
