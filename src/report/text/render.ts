import { present } from "../../base/collections.ts";
import { type Block, type Blocks, flatten, group } from "../blocks.ts";
import { wrap } from "./lines.ts";
import { textTable } from "./table.ts";

const INDENT = "  ";
const LABEL_WIDTH = 12;

/** Blocks as text for a terminal, without charts, pictures and captions. */
export const renderText = (blocks: Blocks): string => textOf(gatheredByTitle(blocks), "");

/** The kinds of block that only hold others, as far as a terminal goes. */
const LAYOUT: Block["kind"][] = ["section", "grid", "wideGrid", "textOnly"];

const withoutLayout = (blocks: Blocks): Block[] =>
  flatten(blocks).flatMap((block) =>
    "blocks" in block && LAYOUT.includes(block.kind) ? withoutLayout(block.blocks) : block,
  );

/** A page has a card for each bucket in each of its sections. Here all that is said of a bucket stands under one heading. */
function gatheredByTitle(blocks: Blocks): Block[] {
  const gathered: Block[] = [];
  const contents = new Map<string, Blocks[]>();
  for (const block of withoutLayout(blocks)) {
    if (block.kind !== "card" && block.kind !== "group") gathered.push(block);
    else if (contents.has(block.title)) contents.get(block.title)?.push(block.blocks);
    else {
      contents.set(block.title, [block.blocks]);
      const badge = block.kind === "card" && block.badge ? `: ${block.badge}` : "";
      gathered.push(group(block.title + badge, contents.get(block.title)));
    }
  }
  return gathered;
}

function textOf(blocks: Blocks, indent: string, between = "\n\n"): string {
  return present(withoutLayout(blocks).map((block) => blockText(block, indent))).join(between);
}

function blockText(block: Block, indent: string): string | undefined {
  switch (block.kind) {
    case "paragraph":
      return wrap(block.text, indent);
    case "line":
    case "headline":
      return indent + block.text;
    case "command":
      return indent + INDENT + block.text;
    case "table":
      return textTable(block.head, block.rows, indent);
    case "facts":
      return block.facts
        .map(([label, text]) => wrap(text, indent + label.padEnd(LABEL_WIDTH), indent + " ".repeat(LABEL_WIDTH)))
        .join("\n");
    case "list":
      return [indent + block.title, ...block.lines.map((text) => indent + INDENT + text)].join("\n");
    case "group":
      return present([indent + block.title, textOf(block.blocks, indent + INDENT)]).join("\n");
    case "card":
      return textOf(block.blocks, indent);
    case "together":
      return textOf(block.blocks, indent, "\n");
    default:
      return undefined;
  }
}
