import { flagOf } from "../../core/base/fields.ts";
import { quote } from "../../core/base/text.ts";
import { type Fields, InputError } from "../../core/runtime.ts";
import type { DungeonFile } from "../../dungeon/file.ts";
import { type Attributes, parseDot } from "./graphviz.ts";

/**
 * Reads a room graph. The start is the node with `type=start`. Without one, labels are read as in the Video Game
 * Level Corpus: `s` is the start, `t` the goal, and an edge labelled `s` cannot be passed. Failing that too, it is
 * the node named `start`.
 */
export async function fromDot(text: string): Promise<DungeonFile> {
  const { nodes, edges, spent } = await parseDot(text);
  const isStart = (name: string | undefined) => name?.trim().toLowerCase() === "start";
  // In the corpus, letter case tells tokens apart: `k` is a key and `K` the boss key.
  const hasToken = (attributes: Attributes, token: string) =>
    (attributes.get("label") ?? "").split(/[,\s]|\\n/).includes(token);
  const typed = nodes.filter(({ attributes }) => isStart(attributes.get("type")));
  const labelled = typed.length > 0 ? [] : nodes.filter(({ attributes }) => hasToken(attributes, "s"));
  const named = nodes.filter(({ id }) => isStart(id));
  const starts = ([typed, labelled].find(({ length }) => length > 0) ?? named).map(({ id }) => id);
  if (starts.length > 1) throw new InputError(`the graph has several starts: ${quote(starts)}. Keep one.`);
  const says = (attributes: Attributes, token: string) => labelled.length > 0 && hasToken(attributes, token);
  return {
    start: starts[0],
    spent: spent?.split(","),
    rooms: nodes.map(({ id, attributes }) => ({
      id,
      type: says(attributes, "t") ? "final" : attributes.get("type"),
      values: numbersIn(attributes),
      keys: attributes.get("keys")?.split(","),
      ...unread(attributes, (name, value) => name === "type" || name === "keys" || isNumber(value)),
    })),
    corridors: edges
      .filter(({ attributes }) => !says(attributes, "s"))
      .map(({ from, to, attributes }) => ({
        from,
        to,
        type: attributes.get("type"),
        lock: attributes.get("lock")?.split(","),
        oneWay: attributes.has("oneway")
          ? flagOf(attributes.get("oneway"), `${quote(from)} to ${quote(to)}: "oneWay"`)
          : undefined,
        ...unread(attributes, (name) => ["type", "lock", "oneway"].includes(name)),
      })),
  };
}

const isNumber = (value: string) => value.trim() !== "" && Number.isFinite(+value);

/** The other attributes, as keys that the reader of maps does not know and will list as ignored. */
function unread(attributes: Attributes, isRead: (name: string, value: string) => boolean): Fields {
  const others = [...attributes].filter(([name, value]) => name !== "label" && !isRead(name, value));
  return Object.fromEntries(others.map(([name, value]) => [`${name}=`, value]));
}

function numbersIn(attributes: Attributes): Record<string, number> | undefined {
  const numbers = [...attributes].filter(([key, value]) => key !== "label" && key !== "keys" && isNumber(value));
  return numbers.length > 0 ? Object.fromEntries(numbers.map(([key, value]) => [key, +value])) : undefined;
}
