import type { Brief, Item, Part } from "../report/brief.ts";
import { paragraph } from "./output.ts";
import { table } from "./table.ts";

const MOST_LINES = 30;
const MOST_ROWS = 6;

/** How far a summary has been squeezed: the lines that a sentence may take, and whether blank lines part its parts. */
interface Squeeze {
  lines: number;
  isSpaced: boolean;
}

const SQUEEZES: Squeeze[] = [
  { lines: 4, isSpaced: true },
  { lines: 3, isSpaced: false },
  { lines: 2, isSpaced: false },
  { lines: 1, isSpaced: false },
];

const oneLine = (text: string) => text.replace(/\s*\n\s*/g, " ");

function wrapped(text: string, indent: string, most: number): string[] {
  const lines = paragraph(oneLine(text), indent, `${indent}  `).split("\n");
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]} ...`] : lines;
}

const itemLines = ({ text, line }: Item, indent: string, most: number): string[] => [
  ...wrapped(text, indent, most),
  ...(line ? [`${indent}    ${oneLine(line)}`] : []),
];

function partLines(
  { heading, table: rows, items, most }: Part,
  shown: number,
  lines: number,
  mostRows: number,
): string[] {
  if (!rows && shown === 0) return [];
  const left = (most ? 0 : items.length - shown) + Math.max(0, (rows?.[1].length ?? 0) - mostRows);
  const more = left > 0 ? "(more with --details)" : "";
  const body = items.slice(0, shown).flatMap((item) => itemLines(item, heading && "  ", lines));
  if (!heading) return body.with(-1, `${body.at(-1)} ${more}`.trimEnd());
  return [
    `${heading} ${more}`.trimEnd(),
    ...(rows ? table(rows[0], rows[1].slice(0, mostRows), "  ").split("\n") : []),
    ...body,
  ];
}

const titleOf = ({ name, title }: Brief) => (name ? `${name}: ${title}` : title);
const nextLines = (commands: string[]) => commands.map((own, at) => `${at === 0 ? "Next:" : "     "} ${oneLine(own)}`);

/** All of it, and then the details. */
export function inFull(brief: Brief, details: string[], next: string[]): string {
  const whole = brief.parts.map((part) => partLines(part, part.items.length, Infinity, Infinity).join("\n"));
  return [titleOf(brief), ...whole, ...details, nextLines(next).join("\n")].filter(Boolean).join("\n\n");
}

/** The longest part gives up its last item, for as long as the whole is too long and a part has one to spare. */
function squeezed(brief: Brief, next: string[], { lines, isSpaced }: Squeeze): string[] {
  const { parts } = brief;
  const shown = parts.map(({ items, most = Infinity }) => Math.min(items.length, most));
  const spare = (at: number) => shown[at] - parts[at].least;
  for (;;) {
    const blocks = parts.map((part, at) => partLines(part, shown[at], lines, MOST_ROWS));
    const all = [wrapped(titleOf(brief), "", lines), ...blocks, nextLines(next)]
      .filter((block) => block.length > 0)
      .flatMap((block, at) => (isSpaced && at > 0 ? ["", ...block] : block));
    const [longest] = [...parts.keys()].sort((a, b) => spare(b) - spare(a));
    if (all.length <= MOST_LINES || spare(longest) <= 0) return all;
    shown[longest]--;
  }
}

/** What fits on a screen. */
export function inShort(brief: Brief, next: string[]): string {
  let lines: string[] = [];
  for (const squeeze of SQUEEZES) {
    lines = squeezed(brief, next, squeeze);
    if (lines.length <= MOST_LINES) break;
  }
  return lines.join("\n");
}
