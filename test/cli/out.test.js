import { lstatSync, symlinkSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { TINY } from "../support/generators.js";
import { graph } from "../support/layouts.js";
import { SMALL_STUDY, workshop } from "../support/workshop.js";

const shop = workshop({ "s.json": { ...SMALL_STUDY, maps: TINY }, "graph.json": graph(3) });
beforeAll(() => shop.text("tune", "s.json"));

describe.each([
  ["export s", "p.json", () => ['{ "name": "game", "dungeonTuner": { "study": "s.json" } }']],
  ["draw s.json", "m.svg", (written) => ["<svg>mine</svg>", `<html>${written}</html>`, `${written}<!-- notes -->\n`]],
  [
    "draw s.json",
    "m.txt",
    (written) => ["Boss rooms, picked by me\n\nThe crypt is best.\n", `${written}\nToo deep?\n`],
  ],
  ["draw graph.json", "g.txt", (written) => [`Notes\n${written}`]],
  ["report s", "r.html", (written) => [`<h1>Our wiki</h1>${written}`, `${written}<p>Notes</p>`]],
])("%s --out %s", (line, file, foreign) => {
  const words = [...line.split(" "), "--out"];

  test("replaces what it wrote, whatever the line ends, and nothing else", async () => {
    await shop.text(...words, file);
    const written = shop.read(file);
    shop.write(file, written.replaceAll("\n", "\r\n"));
    await shop.text(...words, file);
    expect(shop.read(file)).toBe(written);
    for (const text of foreign(written)) {
      shop.write(file, text);
      expect(await shop.refusal(...words, file)).toMatch(/did not write it/);
      expect(shop.read(file)).toBe(text);
    }
  });
});

test("--out writes through a link, whether or not its file is there yet", async () => {
  symlinkSync("game/map.svg", shop.path("link.svg"));
  for (const seed of ["1", "2"]) {
    await shop.text("draw", "s.json", "--seed", seed, "--out", "link.svg");
    expect(shop.read("game/map.svg")).toContain(`seed ${seed},`);
    expect(lstatSync(shop.path("link.svg")).isSymbolicLink()).toBe(true);
  }
});
