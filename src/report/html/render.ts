import { type Content, type Markup, markup } from "../../draw/markup.ts";
import { type Block, type Blocks, type Card, flatten } from "../blocks.ts";
import * as charts from "./charts.ts";
import { htmlTable } from "./table.ts";

const CHARTS = charts as Record<keyof typeof charts, (...data: unknown[]) => Markup>;

/** Blocks as HTML. All text is escaped. */
export const renderHtml = (blocks: Blocks): Content => flatten(blocks).map(blockHtml);

function blockHtml(block: Block): Content {
  switch (block.kind) {
    case "paragraph":
    case "line":
      return markup`<p>${block.text}</p>`;
    case "headline":
      return markup`<p class="headline">${block.text}</p>`;
    case "command":
      return markup`<pre class="command">${block.text}</pre>`;
    case "table":
      return htmlTable(block);
    case "facts":
      return markup`<dl>${block.facts.map(([label, text]) => markup`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;
    case "list":
      return markup`<p>${block.title}</p><pre>${block.lines.join("\n")}</pre>`;
    case "section":
    case "group":
      return markup`<h3>${block.title}</h3>${renderHtml(block.blocks)}`;
    case "card":
      return cardHtml(block);
    case "grid":
    case "wideGrid":
      return markup`<div class="grid${block.kind === "wideGrid" && " wide"}">${renderHtml(block.blocks)}</div>`;
    case "together":
    case "pageOnly":
      return renderHtml(block.blocks);
    case "textOnly":
      return undefined;
    case "chart":
      return CHARTS[block.name](...block.data);
    case "html":
      return block.markup;
  }
}

function cardHtml({ title, badge, blocks, caption, anchor }: Card): Markup {
  const badgeHtml = badge && markup` <span class="badge${badge === "better" && " better"}">${badge}</span>`;
  const figure = markup`<figure class="card"><h4>${title}${badgeHtml}</h4>${renderHtml(blocks)}${caption && markup`<figcaption>${caption}</figcaption>`}</figure>`;
  return anchor ? markup`<div class="point" id="${anchor}">${figure}</div>` : figure;
}
