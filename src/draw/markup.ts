/** Text that is markup already. Everything else that goes into a template is escaped. */
export class Markup {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

export type Content = Markup | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (typeof content === "number") return String(+content.toFixed(2));
  // XML has no way to write most control characters, not even as entities.
  return (content || "").replace(
    /[&<>"']|(?![\n\t])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu,
    (char) => ENTITIES[char] ?? "\uFFFD",
  );
}

/** A template tag for HTML and SVG. Numbers are rounded to two decimals; false and undefined leave nothing. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.reduce((text, part, at) => text + render(contents[at - 1]) + part));
}
