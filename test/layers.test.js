import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/workshop.js";

const SOURCE = join(ROOT, "src");
const IMPORT = /^(?:import|export|\}).* from "(.+)";$|\bimport\("(.+?)"\)/gm;
const read = (file) => readFileSync(join(SOURCE, file), "utf8");
const importsOf = (file) =>
  [...read(file).matchAll(IMPORT)]
    .map((match) => match[1] ?? match[2])
    .map((path) => (path.startsWith(".") ? relative(SOURCE, join(SOURCE, dirname(file), path)) : path));

const FILES = readdirSync(SOURCE, { recursive: true }).filter(
  (file) => /[/\\].*\.tsx?$/.test(file) && !file.includes("templates"),
);
const folderOf = (file) => file.split(sep)[0];

test("a folder imports only from the rows above its own in docs/development.md", () => {
  const layout = readFileSync(join(ROOT, "docs/development.md"), "utf8").split("## Layout")[1];
  const rows = [...layout.matchAll(/^\| (`\w+\/`[^|]*)\|/gm)].map(([, cell]) => cell.match(/\w+/g));
  expect(rows.flat().sort()).toEqual([...new Set(FILES.map(folderOf))].sort());
  const rowOf = (file) => rows.findIndex((row) => row.includes(folderOf(file)));
  const crossing = FILES.flatMap((file) =>
    importsOf(file)
      .filter((other) => FILES.includes(other) && folderOf(other) !== folderOf(file))
      .map((other) => ({ file, other })),
  );
  expect(crossing.length).toBeGreaterThan(100);
  expect(crossing.filter(({ file, other }) => rowOf(other) >= rowOf(file))).toEqual([]);
});

test("the core imports nothing from outside it", () => {
  const imported = FILES.filter((file) => folderOf(file) === "core").flatMap(importsOf);
  expect([...new Set(imported.map(folderOf))]).toEqual(["core"]);
});

test("the level library needs no package and no Node API, so that a browser can load it", () => {
  const reached = new Set([join("level", "index.ts")]);
  for (const file of reached) {
    expect(FILES).toContain(file);
    expect(read(file)).not.toMatch(/\b(process|Buffer)\./);
    for (const other of importsOf(file)) reached.add(other);
  }
  expect(reached.size).toBeGreaterThan(20);
});

test("no file imports itself, by any way round", () => {
  // Takes away each file that imports none of the rest, or that none imports, until only the cycles are left.
  const imports = new Map(FILES.map((file) => [file, importsOf(file)]));
  for (let before = -1; imports.size !== before; ) {
    before = imports.size;
    for (const [file, others] of imports) {
      const isImported = [...imports.values()].some((imported) => imported.includes(file));
      if (!isImported || !others.some((other) => imports.has(other))) imports.delete(file);
    }
  }
  expect([...imports.keys()]).toEqual([]);
});

test("no folder has more than 20 files", () => {
  const folders = FILES.map(dirname);
  expect(new Set(folders.filter((folder) => folders.filter((other) => other === folder).length > 20))).toEqual(
    new Set(),
  );
});
