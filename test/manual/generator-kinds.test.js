import { expect, test } from "vitest";
import { sceneOf } from "../../src/draw/scene.ts";
import { drawToFit } from "../../src/draw/svg.ts";
import { INK } from "../../src/draw/svg-glyphs.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { pick, presets } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { blocksIn, guide, shellLinesIn, typeLines } from "../support/manual.js";
import { workshop } from "../support/workshop.js";

// The guide to the kinds of generator has a picture of each of its maps. `vitest -u` draws them anew.

const PAGE = guide("generator-kinds");
const PICTURES = PAGE.match(/images\/kinds\/\w+\.svg/g);
const MAPS = blocksIn(PAGE, "json").map((text) => JSON.parse(text));

test("each kind of generator has a picture, and a map that the guide's command draws", async () => {
  expect(MAPS.length).toBe(PICTURES.length);
  for (const map of MAPS) {
    const [drawn] = await typeLines(workshop({ "map.json": map }), shellLinesIn(PAGE));
    expect(drawn).toMatch(/final/i);
  }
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
