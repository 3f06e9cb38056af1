import { expect, test } from "vitest";
import { presets, readPreset } from "../../src/level/index.ts";
import { runIn } from "../support/engines.js";
import { moduleText, TINY } from "../support/generators.js";
import { SMALL_STUDY, workshop } from "../support/workshop.js";

const TO_CODE = ["--format", "typescript", "--out"];

test("the command exports a searched run, and replaces only its own files", async () => {
  const shop = workshop({ "s.json": { ...SMALL_STUDY, name: '*/ " é\n#', rule: ["special == 0", "area >= 16..64"] } });
  const { run } = await shop.json("tune", "s.json");
  for (const _twice of [1, 2]) await shop.text("export", run, ...TO_CODE, ".");
  expect(shop.read("finalRoom.ts")).toContain('"area >= 42"');
  expect((await runIn("TypeScript", shop)).stdout).toBe("All 30 levels agree.\n");

  shop.write("game/selfCheck.ts", "// mine");
  expect(await shop.refusal("export", run, ...TO_CODE, "game")).toMatch(
    /selfCheck\.ts: exists, and this command did not write it/,
  );
  expect([shop.read("game/selfCheck.ts"), shop.has("game/finalRoom.ts")]).toEqual(["// mine", false]);
  expect(await shop.refusal("export", run, "--out", "s.json")).toMatch(/did not write it/);
  expect(await shop.refusal("export", run, "--format", "csharp")).toMatch(/--out/);
});

test("a preset file or a built-in preset can be exported too, with samples from any maps", async () => {
  const shop = workshop({
    "p.json": { ...presets.classic, goals: ["walkShare >= 0.5"] },
    "m.txt": "...#...\n.@.....\n...#...\n",
    "g.json": { start: 0, rooms: [{ id: 0 }] },
  });
  for (const _twice of [1, 2]) await shop.text("export", "Farthest", "--out", "far.json");
  expect(readPreset(JSON.parse(shop.read("far.json")))).toMatchObject(presets.farthest);
  await shop.text("export", "p.json", ...TO_CODE, ".", "--samples-from", "m.txt");
  expect(shop.read("samples.ts")).toContain(".@.....");
  expect((await runIn("TypeScript", shop)).stdout).toBe("All 1 levels agree.\n");
  expect(await shop.refusal("export", "p.json", ...TO_CODE, ".", "--samples-from", "g.json")).toMatch(
    /holds no map that this preset can pick on/,
  );
  expect(shop.has("studies")).toBe(false);
});

test("a run's samples are its own generator's kept maps", async () => {
  const own = 'const map = make(seed, rooms); map.rooms[0].type = "mine"; return map;';
  const shop = workshop({
    "gen.mjs": moduleText(own),
    "s.json": { ...SMALL_STUDY, source: { module: "./gen.mjs" }, maps: TINY },
  });
  await shop.text("tune", "s.json");
  await shop.text("export", "s", ...TO_CODE, ".");
  expect(shop.read("samples.ts").match(/mine/g)).toHaveLength(30);
});
