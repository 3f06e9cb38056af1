import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { commandLine } from "../../src/advice/commands.ts";
import { findFiles } from "../../src/sources/files/find.ts";
import { moduleText, TINY } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { GOALS, ROOT, workshop } from "../support/workshop.js";

test("paths and globs may have backslashes", async () => {
  const shop = workshop({ "maps/a.json": "", "maps/deep/b.json": "", "maps/[c].json": "" });
  const found = async (pattern) =>
    (await findFiles([pattern], shop.folder)).map((path) => path.slice(shop.folder.length + 6));
  expect(await found("maps\\*.json")).toEqual(["[c].json", "a.json"]);
  expect(await found(".\\maps\\**\\b.json")).toEqual(["deep/b.json"]);
  expect(await found("maps\\a.json")).toEqual(["a.json"]);
  expect(await found("maps/\\[c\\].*")).toEqual(["[c].json"]);
});

test("a suggested command is quoted for the platform's shells", () => {
  vi.stubEnv("npm_command", "");
  const words = ["draw", "maps\\a.json", "my map's.json", "a,b", "s@1", "@s", "a b\\", '%PATH% $(x) "&'];
  expect(commandLine(words, "win32")).toBe(
    `dungeon-tuner draw maps\\a.json "my map's.json" "a,b" s@1 "@s" "a b\\\\" "?PATH? ?(x) ?&"`,
  );
  expect(commandLine(words.slice(1, 3), "linux")).toBe(`dungeon-tuner 'maps\\a.json' 'my map'\\''s.json'`);
});

test("other line ends in a study, its maps and its generator are no change", async () => {
  const files = {
    "s.json": JSON.stringify(
      { source: [{ files: "m.json" }, { module: "gen.mjs" }], goals: GOALS, maps: TINY },
      null,
      1,
    ),
    "m.json": JSON.stringify(
      [1, 2, 3].map((seed) => generated("bsp", seed, 12)),
      null,
      1,
    ),
    "gen.mjs": moduleText(),
  };
  const shop = workshop(files);
  await shop.text("tune", "s.json");
  for (const [name, text] of Object.entries(files)) shop.write(name, text.replaceAll("\n", "\r\n"));
  expect((await shop.run("tune", "s.json")).stderr).toContain("Nothing has changed since s@1");
});

test("no dependency needs a newer Node than package.json states", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json")));
  const lowest = ({ engines }) =>
    (/(\d+)(?:\.(\d+))?/.exec(engines?.node ?? "0") ?? []).slice(1).reduce((a, b = 0) => a * 100 + Number(b), 0);
  const needs = Object.values(packages)
    .filter(({ dev }) => !dev)
    .map(lowest);
  expect(Math.max(...needs)).toBe(lowest(JSON.parse(readFileSync(join(ROOT, "package.json")))));
});
