import {
  type AttributeASTNode,
  type ClusterStatementASTNode,
  type CommentASTNode,
  type FileRange,
  parse,
} from "ts-graphviz/ast";
import { InputError, messageOf, quote } from "../../base/errors.ts";
import { TextError } from "../../base/json.ts";
import { type DungeonFile, MAX_ROOMS } from "../../dungeon/dungeon.ts";

type Attributes = Map<string, string>;

interface Graph {
  nodes: Map<string, Attributes>;
  edges: { from: string; to: string; attributes: Attributes }[];
}

/**
 * Reads a room graph. Nodes say what they are in a `type` attribute or, where none has `type=start`, in the labels
 * of the Video Game Level Corpus: `s` is the start, `t` the goal, and an edge labelled `s` cannot be passed.
 */
export function fromDot(text: string): DungeonFile {
  const graph: Graph = { nodes: new Map(), edges: [] };
  const graphs = parseDot(text).children.filter((child) => child.type === "Graph");
  for (const { children } of graphs) collect(children, graph, new Map(), new Map());
  const nodes = [...graph.nodes];
  const isStart = ([, attributes]: [string, Attributes]) => attributes.get("type")?.trim().toLowerCase() === "start";
  const typed = nodes.some(isStart);
  // In the corpus, letter case tells tokens apart: `k` is a key and `K` the boss key.
  const labelled = (attributes: Attributes, token: string) =>
    !typed && (attributes.get("label") ?? "").split(/[,\s]|\\n/).includes(token);

  const starts = nodes.filter((node) => isStart(node) || labelled(node[1], "s")).map(([id]) => id);
  if (starts.length === 0) throw new InputError("the graph has no start. Give one node the attribute type=start.");
  if (starts.length > 1) throw new InputError(`the graph has several starts: ${quote(starts)}. Keep one.`);
  return {
    start: starts[0],
    rooms: nodes.map(([id, attributes]) => ({
      id,
      type: labelled(attributes, "t") ? "final" : attributes.get("type"),
      values: numbersIn(attributes),
    })),
    corridors: graph.edges.filter(({ attributes }) => !labelled(attributes, "s")).map(({ from, to }) => ({ from, to })),
  };
}

const MAX_DOT = 4 * 2 ** 20;
const NOT_NAMES = /\/\*[\s\S]*?(\*\/|$)|(\/\/|#).*|\[[^\]]*\]?/g;

/** The parser takes seconds and hundreds of megabytes for each megabyte, so the limits are applied before it runs. */
function refuseHuge(text: string): void {
  if (text.length > MAX_DOT) throw new InputError("the graph is longer than the limit of 4 MB for DOT.");
  // Not every name is a node's, so only a count far past the limit is refused here.
  const names = new Set(text.replace(NOT_NAMES, " ").match(/"[^"]*"|[\p{L}\w.]+/gu));
  if (names.size > 3 * MAX_ROOMS) throw new InputError(`the graph has about ${names.size} rooms; the limit is 10,000.`);
}

function parseDot(text: string) {
  refuseHuge(text);
  try {
    return parse(text, { maxInputSize: 0, maxASTNodes: 0, maxEdgeChainDepth: 10_000 });
  } catch (error) {
    const start = ((error as Error).cause as { location?: FileRange } | undefined)?.location?.start;
    const what = start ? `broken DOT at column ${start.column}.` : `broken DOT: ${messageOf(error)}`;
    throw new TextError(what, (start?.line ?? 1) - 1);
  }
}

function numbersIn(attributes: Attributes): Record<string, number> | undefined {
  const numbers = [...attributes].filter(([key, value]) => key !== "label" && value.trim() && Number.isFinite(+value));
  return numbers.length > 0 ? Object.fromEntries(numbers.map(([key, value]) => [key, +value])) : undefined;
}

function assign(target: Attributes, list: (AttributeASTNode | CommentASTNode)[]): Attributes {
  for (const entry of list)
    if (entry.type === "Attribute") target.set(entry.key.value.toLowerCase(), entry.value.value);
  return target;
}

function collect(
  statements: ClusterStatementASTNode[],
  graph: Graph,
  forNodes: Attributes,
  forEdges: Attributes,
): void {
  const node = (id: string) => {
    const attributes = graph.nodes.get(id) ?? new Map(forNodes);
    graph.nodes.set(id, attributes);
    return attributes;
  };
  for (const statement of statements) {
    if (statement.type === "Node") assign(node(statement.id.value), statement.children);
    else if (statement.type === "Subgraph") collect(statement.children, graph, new Map(forNodes), new Map(forEdges));
    else if (statement.type === "AttributeList" && statement.kind !== "Graph") {
      assign(statement.kind === "Node" ? forNodes : forEdges, statement.children);
    } else if (statement.type === "Edge") {
      const attributes = assign(new Map(forEdges), statement.children);
      const stops = statement.targets.map((stop) =>
        (stop.type === "NodeRef" ? [stop] : stop.children).map((n) => n.id.value),
      );
      stops.flat().forEach(node);
      for (let stop = 1; stop < stops.length; stop++) {
        for (const from of stops[stop - 1]) for (const to of stops[stop]) graph.edges.push({ from, to, attributes });
      }
    }
  }
}
