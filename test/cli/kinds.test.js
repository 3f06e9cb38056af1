import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sceneOf } from "../../src/draw/scene.ts";
import { drawToFit } from "../../src/draw/svg.ts";
import { INK } from "../../src/draw/svg-glyphs.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { pick, presets } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";

// The manual's page of generators has a picture of each of its maps. `vitest -u` draws them anew.

const PAGE = readFileSync(new URL("../../docs/kinds.md", import.meta.url), "utf8");
const PICTURES = PAGE.match(/(?<=\]\()kinds\/\w+\.svg/g);
const MAPS = PAGE.match(/(?<=```json\n)[^`]*/g).map((text) => JSON.parse(text));

test("each kind of generator has a map and a picture", () => {
  expect(MAPS.length).toBe(PICTURES.length);
});

test.each(PICTURES.map((picture, at) => [picture, MAPS[at]]))(
  "%s shows its map, whose level is sound",
  async (picture, map) => {
    const ignored = [];
    const scene = sceneOf(surveyOf(readDungeon(map, {}, ignored), []), presets.farthest);
    expect(ignored).toEqual([]);
    expect(pick(map, presets.farthest)).toMatchObject({ missed: [], faults: [] });
    const drawn = String(drawToFit(scene, "A level", { width: 280, height: 160 }));
    const opening = `<svg xmlns="http://www.w3.org/2000/svg" style="background: ${INK.ground}"`;
    await expect(`${drawn.replace("<svg", opening)}\n`).toMatchFileSnapshot(`../../docs/${picture}`);
  },
);
