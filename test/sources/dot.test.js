import { expect, test } from "vitest";
import { fromDot } from "../../src/sources/files/dot.ts";

const links = ({ corridors }) => corridors.map(({ from, to }) => from + to).sort();
const names = (count, prefix) => Array.from({ length: count }, (_, at) => prefix + at);

test("reads types, values, chains, groups, defaults and nodes that only edges name", async () => {
  const map = await fromDot(
    "graph { a [Type=Start, label=t]; a -- b -- {c d} [label=s]; subgraph { node [type=shop]; e [danger=2] } }",
  );
  expect(map.start).toBe("a");
  expect(map.rooms).toEqual([
    { id: "a", type: "Start" },
    { id: "b" },
    { id: "c" },
    { id: "d" },
    { id: "e", type: "shop", values: { danger: 2 } },
  ]);
  expect(links(map)).toEqual(["ab", "bc", "bd"]);
});

test.each([
  ["{ s -- subgraph x {a b} }", "s a b", "sa sb"],
  ["{ s--a:p:sw }", "s a", "sa"],
  ["{ a,b[type=shop]; s--a [k=1][l=2] }", "a b s", "sa"],
  ['{ s -- "a"+"b" }', "s ab", "sab"],
  ["{ s--{a--b} }", "s a b", "ab sa sb"],
  ["/* } graph { */ // so\n{ s -- a }", "s a", "sa"],
  ['{ layout=circo; a [name="Hall", pos="1,2"]; s -- a [tail=0, head=0]; {b} graph [k=1] }', "a s b", "sa"],
])("graph %s is read as Graphviz reads it", async (body, rooms, edges) => {
  const map = await fromDot(`graph ${body.replace(/\}$/, "; s [type=start] }")}`);
  expect([map.rooms.map(({ id }) => id).join(" "), links(map).join(" ")]).toEqual([rooms, edges]);
});

test("without a type the corpus's labels name the start, and without those a node's name", async () => {
  const corpus = await fromDot(
    'digraph { start [label="e,,t\n"] 2 [label="s"] 3 [label="S1"] 2 -> start [label="k"] 2 -> 3 [label="s"] }',
  );
  expect([corpus.start, corpus.rooms[0].type, links(corpus)]).toEqual(["2", "final", ["2start"]]);
  const named = await fromDot("graph { a -- Start [label=s] }");
  expect([named.start, links(named)]).toEqual(["Start", ["aStart"]]);
});

test.each([
  [`graph { {${names(5000, "a")}} -- {${names(5000, "b")}} }`, /100,000 edges/],
  [`graph { subgraph x {${names(320, "a")}} subgraph x {} -- subgraph x {} }`, /100,000 edges/],
  [`graph { ${"0 -- 1\n".repeat(700_000)} }`, /limit of 4 MB/],
  [`graph { start -- ${names(9000, "a").join(" -- ")} }`, /one statement is too long/],
  ["graph { start -- a } graph { start -- b }", /several graphs/],
  ["graph { start -- ; }", /broken DOT near ';'/],
])("graph %# is refused, and the next is read", async (text, message) => {
  await expect(fromDot(text)).rejects.toThrow(message);
  expect(links(await fromDot("graph { start -- a }"))).toEqual(["starta"]);
});

test("arrows lead both ways unless they are oneWay, and the graph says which keys are spent", async () => {
  const map = await fromDot('digraph { Spent="small, coin"; start -> a; a -> b [oneWay=TRUE]; b -> c [oneway=false] }');
  expect(map.corridors.map(({ oneWay }) => oneWay)).toEqual([undefined, true, false]);
  expect(map.spent).toEqual(["small", " coin"]);
  await expect(fromDot("graph { a -- b [oneWay=east] }")).rejects.toThrow(
    '"a" to "b": "oneWay" is true or false, not "east".',
  );
});
