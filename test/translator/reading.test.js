import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { partFor } from "../../translator/program.ts";
import { readCore } from "../../translator/read/core.ts";
import { toCSharp } from "../../translator/write/csharp.ts";
import { toGdScript } from "../../translator/write/gdscript.ts";
import { toPython } from "../../translator/write/python.ts";
import { toOneFile } from "../../translator/write/typescript.ts";
import { ROOT } from "../support/workshop.js";

const RUNTIME = readFileSync(join(ROOT, "src/core/runtime.ts"), "utf8");
const reader = (files) => (path) => ({ "core/runtime.ts": RUNTIME, ...files })[path];
const programOf = (source, more) =>
  readCore("core", ["a.ts"], reader({ "core/a.ts": `import {} from "./runtime.ts";\n${source}`, ...more }));
const inFunction = (body) => `function f(count: int, share: number, list: int[], value: Json): void {\n${body}\n}`;

test.each([
  ["const half: int = count / 2;", "is of the type number, not int"],
  ["let total = 0; total += share;", "is of the type number, not int"],
  ["const rest = count % 2;", "not plain"],
  ["const bits = count << 1;", "not plain"],
  ["const doubled = list.map((held) => 2 * held);", "not plain"],
  ["const more = [1, 2];", "write the type"],
  ["if (count) return;", "is of the type int, not boolean"],
  ["const next = count++;", "not plain"],
  [`const text = \`\${share}\`;`, "Use numberText"],
  ["if (list === list) return;", "not plain"],
  ["const held = value as int;", "cannot be taken for int"],
  ["const table: Map<int, int> = new Map(); const found = table.get(1);", "not plain"],
  ["const seen: Set<int> = new Set(); for (const held of seen) count++;", "not plain"],
  ["for (let at = 0; at < list.length; at++) list.push(at);", "changes what it runs over"],
  ["for (let at = 0; at < count; at++) count--;", "changes what it runs over"],
  ["for (let at = 0; at < count; at++) at++;", "changes what it runs over"],
  ["for (let at = 0; at < list[0]; at++) list[1] = 0;", "changes what it runs over"],
  ["const same = list; for (let at = 0; at < list.length; at++) same.push(at);", "changes what it runs over"],
  [
    "const seen: Set<int> = new Set(); for (let at = 0; at <= seen.size; at++) seen.add(at);",
    "changes what it runs over",
  ],
  [
    "const ages: Map<int, int> = new Map(); for (const key of ages.keys()) ages.set(key + 1, 0);",
    "changes what it runs over",
  ],
  ["for (let at = 1; at < count; at *= 2) share++;", "counts one int"],
  ["if (count > 0) { const list = 1; }", "inner and an outer block"],
  ["if (count > 0) { const held = 1; } const held = 2;", "inner and an outer block"],
  ['if (count > 0) { const held = 1; } else { const held = ""; }', "another type"],
  ["const f = 1;", "also a name at the top level"],
  ['throw new Error("no");', "not plain"],
  ["try { count++; } catch (error) { count--; }", "refusalIn"],
])("%s is refused, with its file and line", (body, message) => {
  expect(() => programOf(inFunction(body))).toThrow(new RegExp(`^core/a.ts:3: .*${message}`));
});

test.each([
  ["class Room {}", "not plain"],
  ["let count = 0;", "not plain"],
  ["function f(count: int) {}", "write its type"],
  ["interface Cell { x?: int }", "optional"],
  ["interface Cell { x: int } function cell(): void {}", "one space of names"],
  ["interface Cell { x: int; y: int } const CORNER: Cell = { y: 0, x: 0 };", "in its own order: x, y"],
  ["interface Cell { x: int } function moved(cell: Cell): Cell { return { ...cell, x: 1 }; }", "must be names"],
  ["function copied(fields: Fields): Fields { return { ...fields }; }", "copies a record"],
  ['import {} from "node:fs";', "is a package"],
])("so is %s", (source, message) => {
  expect(() => programOf(source)).toThrow(new RegExp(`^core/a.ts:2: .*${message}`));
});

const WITH_EFFECTS = `interface Box { items: int[]; size: int }
function grow(list: int[]): int { list.push(0); return list.length; }
function growBox(box: Box): int { box.size++; return grow(box.items); }
function checked(box: Box): int { if (box.size < 0) throw new InputError("no"); return growBox(box); }
function both(one: int, other: int): int { return one + other; }`;

test.each([
  ["for (let at = 0; at < list.length; at++) grow(list);", "changes what it runs over"],
  ["for (let at = 0; at < list.length; at++) growBox(box);", "changes what it runs over"],
  ["for (let at = 0; at < box.size; at++) growBox(box);", "changes what it runs over"],
  ["for (let at = 0; at < grow(list); at++) continue;", "changes what it runs over"],
  ["const made: int[] = []; box.items = made; for (let at = 0; at < made.length; at++) growBox(box);", "changes what"],
  ["table.set(grow(list), grow(list));", "order of these calls"],
  ["const items = wholes(grow(list), grow(list));", "order of these calls"],
  ["list[grow(list)] = grow(list);", "order of these calls"],
  ["list[list.length - 1] = grow(list);", "order of these calls"],
  ["box.size += growBox(box);", "order of these calls"],
  ["const found = table.get(grow(list)) ?? grow(list);", "order of these calls"],
  ["const share = 1 / grow(list);", "order of these calls"],
  ["both(growBox(box), checked(box));", "order of these calls"],
  ["both(box.size, checked(box));", "order of these calls"],
])("%s is refused, though a call hides what it changes", (body, message) => {
  const source = `${WITH_EFFECTS}\nfunction f(list: int[], box: Box, table: Map<int, int>): void {\n${body}\n}`;
  expect(() => programOf(source)).toThrow(new RegExp(`^core/a.ts:8: .*${message}`));
});

test("so are an import cycle, a file outside the core, and a refusal that GDScript could not look at", () => {
  expect(() => programOf('import {} from "./b.ts";', { "core/b.ts": 'import {} from "./a.ts";' })).toThrow(
    /^core\/b.ts:1: .*cycle/,
  );
  expect(() => programOf('import {} from "../b.ts";', { "b.ts": "" })).toThrow(/^b.ts:1: .*outside/);
  const program = programOf(
    'function no(): boolean { throw new InputError("no"); }\nfunction f(): boolean { return true && no(); }',
  );
  expect(() => toGdScript(program, false)).toThrow('core/a.ts:3: "no" may refuse');
});

test("each language gets the source's names in its own case, its comments, and only what is called", () => {
  const program = partFor(
    programOf(`/** How far \`lastRoom\` is. */
export function hopsToRoom(lastRoom: int, from: int): int {
  // Never negative.
  return Math.abs(lastRoom - from);
}
function unused(): void {}`),
    ["hopsToRoom"],
  );
  expect(toCSharp(program).functions).toBe(`// ---- a ----

/// <summary>How far \`lastRoom\` is.</summary>
public static int HopsToRoom(int lastRoom, int from)
{
    // Never negative.
    return Math.Abs(lastRoom - from);
}`);
  expect(toGdScript(program, true).functions).toBe(`# ---- a ----

# How far \`last_room\` is.
func hops_to_room(last_room: int, from: int) -> int:
\t# Never negative.
\treturn absi(last_room - from)`);
  expect(toGdScript(program, false).functions).toContain("func hops_to_room(last_room, from):");
  expect(toPython(program).functions).toBe(`# ---- a ----


def hops_to_room(last_room: int, from_: int) -> int:
    """How far \`last_room\` is."""
    # Never negative.
    return abs(last_room - from_)`);
});

test("no comment in the core is lost", () => {
  const texts = [];
  const program = readCore("src/core", ["level/room-facts.ts", "preset/check-preset.ts"], (path) => {
    const text = readFileSync(join(ROOT, path), "utf8");
    if (!path.endsWith("runtime.ts")) texts.push(text);
    return text;
  });
  const comments = texts.flatMap((text) =>
    [...text.matchAll(/^ *(?:\/\/|\/\*\*| \*) (?!@)([^`"\n<&*]{12,40})/gm)].map(([, words]) => words.trim()),
  );
  expect(comments.length).toBeGreaterThan(300);
  for (const { records, functions } of [toCSharp(program), toGdScript(program, true), toPython(program)]) {
    const translated = records + functions;
    expect(comments.filter((words) => !translated.includes(words))).toEqual([]);
  }
});

test("the TypeScript export has what its entry needs, with only that exported and its indexes asserted", () => {
  const files = {
    "index.ts": 'export { first } from "./a.ts";',
    "a.ts": 'import { at } from "./b.ts";\n\n/** Or none. */\nexport const first = (list: number[]) => at(list, 0);',
    "b.ts": "export const at = (list: number[], place: number) => list[place];\nexport const unused = 1;",
  };
  expect(toOneFile("index.ts", reader(files), [], []).functions).toBe(`// ---- b ----

const at = (list: number[], place: number) => list[place]!;

// ---- a ----

/** Or none. */
export const first = (list: number[]) => at(list, 0);`);
  expect(() => toOneFile("index.ts", reader({ ...files, "b.ts": "const first = 1;" }), [], [])).toThrow(
    /^a.ts:4: "first" is taken/,
  );
});
