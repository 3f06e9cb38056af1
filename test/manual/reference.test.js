import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { program } from "../../src/cli/program.ts";
import { FACTS } from "../../src/core/facts/facts.ts";
import * as library from "../../src/index.ts";
import { PAGES, pageOf } from "../support/manual.js";
import { ROOT } from "../support/workshop.js";

const REFERENCE = PAGES.filter((page) => page.includes("/reference/"))
  .map(pageOf)
  .join("\n");
const codeWordsIn = (text) =>
  new Set(
    text
      .match(/```[\s\S]*?```|`[^`\n]+`/g)
      .join(" ")
      .match(/[\w$-]+/g),
  );
const missingFrom = (text, names) => {
  const words = codeWordsIn(text);
  return [...new Set(names)].filter((name) => !words.has(name));
};

const keysIn = (schema) =>
  typeof schema === "object" && schema !== null
    ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)]
    : [];

test("the reference has every key of a study, every fact, every command and option, and every call", () => {
  const keys = keysIn(JSON.parse(pageOf("dist/study.schema.json")));
  const commands = program.commands.flatMap((command) => [command.name(), ...command.options.map(({ long }) => long)]);
  expect(Math.min(keys.length, commands.length)).toBeGreaterThan(50);
  expect(missingFrom(REFERENCE, [...keys, ...commands, ...Object.keys(library)])).toEqual([]);
  expect(
    missingFrom(
      pageOf("docs/reference/facts.md"),
      FACTS.map(({ name }) => name),
    ),
  ).toEqual([]);
});

test("every link leads to a file and a heading that exist, and the README links every page", () => {
  const prose = (path) => pageOf(path).replace(/```[\s\S]*?```/g, "");
  const anchorsIn = (path) =>
    [...prose(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const pages = ["README.md", "CHANGELOG.md", ...PAGES];
  const links = pages.flatMap((page) =>
    [...prose(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
      page,
      anchor,
      target: file ? join(dirname(page), file) : page,
    })),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(
      ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor)),
    ),
  ).toEqual([]);
  expect(PAGES.filter((page) => !pageOf("README.md").includes(`(${page})`))).toEqual([]);
});
