import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { TextError } from "../../base/json.ts";
import { type Fields, InputError } from "../../core/runtime.ts";

const MAX_DOT = 4 * 2 ** 20;
const MAX_EDGES = 100_000;
const MAX_SECONDS = 20;
const TOO_LARGE = "the graph is too large; the limits are 10,000 rooms and 100,000 edges.";

/** By name, in lower case. Empty ones are left out. */
export type Attributes = Map<string, string>;

export interface Graph {
  /** In order of first mention. */
  nodes: { id: string; attributes: Attributes }[];
  edges: { from: string; to: string; attributes: Attributes }[];
  /** The graph's own attribute of that name. */
  spent?: string;
}

const STRINGS_AND_COMMENTS = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*|</g;

/** With spaces for its strings, comments and HTML labels. In those labels a quote or a "#" is just a character. */
function bareDot(text: string): string {
  const [opaque, brackets] = [new RegExp(STRINGS_AND_COMMENTS), /[<>]/g];
  let bare = "";
  for (let match = opaque.exec(text); match; match = opaque.exec(text)) {
    if (match[0] === "<") {
      brackets.lastIndex = opaque.lastIndex;
      for (let depth = 1; depth > 0 && opaque.lastIndex < text.length; ) {
        const bracket = brackets.exec(text);
        depth += bracket?.[0] === "<" ? 1 : -1;
        opaque.lastIndex = bracket ? brackets.lastIndex : text.length;
      }
    }
    bare += text.slice(bare.length, match.index) + " ".repeat(opaque.lastIndex - match.index);
  }
  return bare + text.slice(bare.length);
}

/** The nodes and edges of a DOT text, as Graphviz itself reads them. */
export async function parseDot(text: string): Promise<Graph> {
  if (text.length > MAX_DOT) throw new InputError("the graph is longer than the limit of 4 MB for DOT.");
  const bare = bareDot(text);
  // Graphviz would give the first alone.
  if (/\}[\s;]*(strict\s+)?(di)?graph\b[^{}[]*\{/i.test(bare))
    throw new InputError("the file holds several graphs. Save each in a file of its own.");
  // At a statement that is too long for it, Graphviz stops and gives what it has. A mark at the end shows that.
  const end = bare.lastIndexOf("}");
  const marked = end < 0 ? text : `${text.slice(0, end)} readWhole=1${text.slice(end)}`;
  // These two attributes would set off a layout, which can take hours. Graphviz does not know them in capitals.
  const json = await inTurn(() =>
    askGraphviz(marked.replace(/\b(layout|pos)(?="?\s*=)/g, (name) => name.toUpperCase())),
  );
  // A user's attribute may have the name of one of Graphviz's own fields, which always come first.
  const {
    objects = [],
    edges = [],
    readWhole,
    ...graph
  } = JSON.parse(
    json.replace(/"_gvid": \d+,\s*(?:"name":|"tail": (\d+),\s*"head": (\d+))/g, (_, tail, head) =>
      tail ? `"": [${tail}, ${head}]` : '"":',
    ),
  ) as { objects?: Fields[]; edges?: Fields[]; readWhole?: string };
  if (!readWhole) throw new InputError("one statement is too long or too deep for Graphviz. Split it.");
  if (edges.length > MAX_EDGES) throw new InputError(TOO_LARGE);
  const idOf = (at: number) => objects[at][""] as string;
  return {
    spent: attributesOf(graph).get("spent"),
    // The objects without that field are subgraphs.
    nodes: objects.flatMap((node, at) => ("" in node ? { id: idOf(at), attributes: attributesOf(node) } : [])),
    edges: edges.map((edge) => {
      const [from, to] = (edge[""] as number[]).map(idOf);
      return { from, to, attributes: attributesOf(edge) };
    }),
  };
}

function attributesOf(object: Fields): Attributes {
  const given = Object.entries(object).filter(([name, value]) => name !== "" && value !== "");
  return new Map(given.map(([name, value]) => [name.toLowerCase(), String(value)]));
}

const inTurn = pLimit(1);
let thread: Worker | undefined;

async function askGraphviz(text: string): Promise<string> {
  thread ??= new Worker(createRequire(import.meta.url).resolve("#workers/graphviz.js"), { execArgv: [] });
  const worker = thread;
  const done = new AbortController();
  const timer = setTimeout(() => worker.terminate(), 1000 * MAX_SECONDS);
  worker.postMessage(text);
  const [reply] = await Promise.race(
    ["message", "exit"].map((event) => once(worker, event, { signal: done.signal })),
  ).finally(() => {
    done.abort();
    clearTimeout(timer);
  });
  worker.unref();
  if (reply.json) return reply.json;
  // After an error Graphviz is in no state to go on.
  thread = undefined;
  await worker.terminate();
  if (typeof reply.error !== "string") throw new InputError(TOO_LARGE);
  const [, line = "1", near = ""] = / in line (\d+)(.*)/.exec(reply.error) ?? [];
  throw new TextError(`broken DOT${near}.`, Number(line) - 1);
}
