import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pick, readPreset } from "../../src/level/index.ts";
import { launchBrowser } from "../support/browser.js";
import { moduleText, TINY } from "../support/generators.js";
import { lacksProgram } from "../support/needs.js";
import { serve } from "../support/ui.js";
import { jsonLines, parseLines, until, workshop } from "../support/workshop.js";

const MARKUP = '<img src=x onerror="window.struck=1">';
const STUDY = `# Mine.
name: '${MARKUP}'
source: { generator: branching, rooms: 10..40, settings: { minRoomSide: 4..6 } }
goals:
  - depthShare >= 0.6   # deep
  - { want: "area >= 30", cost: 1 }
targets: [mean(area) >= 55]
maps: { train: 400, validation: 300, test: 800 }
`;

describe.skipIf(lacksProgram("chromium"))("the workbench in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function visit(url) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.message));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || page.errors.push(request.url()),
    );
    await page.goto(url);
    return page;
  }
  const download = async (page, button) => {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: button, exact: true }).click(),
    ]);
    return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
  };

  test("Maps: a goal that the maps cannot answer gets the error that check gives", async () => {
    const map = {
      start: 0,
      rooms: [
        { id: 0, neighbours: [1] },
        { id: 1, values: { danger: 2 } },
      ],
    };
    const study = (goal) => `source: { files: m.jsonl }\ngoals: [${goal}]\n`;
    const shop = workshop({ "study.yaml": study("values.dangr >= 2"), "m.jsonl": jsonLines([map, map]) });
    const page = await visit((await serve(shop)).url);
    await page.getByText('Did you mean "values.danger"?').waitFor();
    shop.write("study.yaml", study("area >= 9"));
    await page.getByText(/"area" cannot be measured[\s\S]*No map of this source is usable/).waitFor();
    shop.write("study.yaml", study("values.danger >= 2"));
    await page.getByRole("row", { name: "Bad maps 0.0%" }).waitFor();
    expect(page.errors).toEqual([]);
  });

  test("Maps: broken levels are counted and can be shown, and the page follows start and allow", async () => {
    const maps = [0, 1, 2, 3].map((at) => ({
      start: 1,
      rooms: [{ id: 0 }, { id: 1, neighbours: [0, 2] }, { id: 2 }, ...(at === 0 ? [{ id: 3 }] : [])],
    }));
    const study = "source: { files: m.jsonl }\ngoals: [depth >= 2]\n";
    const shop = workshop({ "study.yaml": study, "m.jsonl": jsonLines(maps) });
    const page = await visit((await serve(shop)).url);
    await page.getByRole("row", { name: "Broken levels 25.0%" }).waitFor();
    await page.getByLabel("Show").selectOption("broken levels");
    await page.getByText("1 to 1 of 1").waitFor();
    await page.getByText("✗ Broken: unreachable; misses depth >= 2").waitFor();
    shop.write("study.yaml", `${study}start: any\nallow: [unreachable]\n`);
    await page.getByRole("row", { name: "Bad maps 0.0%" }).waitFor();
    await page.getByText("No map is like that.").waitFor();
    expect(page.errors).toEqual([]);
  });

  test("Maps: sliders recount the batch as pick would, a room says why it lost, and saving keeps the comments", async () => {
    const shop = workshop({ "study.yaml": STUDY });
    const page = await visit((await serve(shop)).url);
    await page.getByText("Over 2,000 maps").waitFor();
    await page.getByLabel("area >= 30", { exact: true }).fill("49");
    await page.getByLabel(/^areaShare/).press("End");
    const preset = readPreset(JSON.parse(await download(page, "Save all as a preset")));
    expect([preset.goals[1].want, preset.buckets[0].weights.areaShare]).toEqual(["area >= 49", 0.526]);
    const small = parseLines(await shop.text("generate", "study.yaml", "--maps", "2000")).filter(
      ({ rooms }) => rooms.length < 30,
    );
    const bad = small.filter((map) => pick(map, preset).missed.length > 0).length;
    expect(await page.locator("#counts tbody td").first().textContent()).toBe(
      `${((100 * bad) / small.length).toFixed(1)}%`,
    );
    expect(await page.textContent("#counts")).toMatch(/mean\(area\) >= 55[\d.]+ met/);

    await page.getByLabel("Show").selectOption({ label: "bad maps" });
    await page.getByText(`1 to 6 of ${bad}`).waitFor();
    await page.getByLabel("Show").selectOption({ label: "all maps" });
    await page
      .locator(".picture", { hasText: /: score/ })
      .first()
      .press("Enter");
    await page
      .locator("dialog [data-room]", { hasText: /: score/ })
      .first()
      .focus();
    expect(await page.textContent("#room")).toMatch(/It (loses to|ties with) the final room.*walkShare/);
    await page.keyboard.press("Escape");

    await page.getByRole("button", { name: "Save to the study" }).click();
    await page.getByText("are saved").waitFor();
    expect(shop.read("study.yaml")).toBe(STUDY.replace("area >= 30", "area >= 49"));
    expect([await page.textContent("h1"), await page.evaluate(() => window.struck), page.errors]).toEqual([
      MARKUP,
      undefined,
      [],
    ]);
  });

  test("Teach: each click is on disk at once, through a reload and a restart, and can be undone", async () => {
    const shop = workshop({ "study.yaml": STUDY });
    const first = await serve(shop);
    let page = await visit(`${first.url}#teach`);
    const shows = (count) => page.getByRole("heading", { name: new RegExp(`^${count} example`) }).waitFor();
    const answer = async (count, which = /a candidate/) => {
      await page.locator("#question [data-room]", { hasText: which }).last().press("Enter");
      await shows(count);
    };
    const saved = () => parseLines(shop.read("study.examples.jsonl"));
    await answer(1);
    expect(shop.read("study.yaml")).toBe(`${STUDY}examples: "study.examples.jsonl"\n`);
    await page.reload();
    await shows(1);
    await answer(2, /fails depthShare/);
    expect(await page.textContent("#learnt")).toContain('1 choice contradicts "depthShare >= 0.6"');

    first.child.kill("SIGKILL");
    await page.getByText("The workbench has stopped").waitFor();
    page = await visit(`${(await serve(shop)).url}#teach`);
    await shows(2);
    const title = () => page.locator("#question svg > title").textContent();
    const skipped = await title();
    await page.getByRole("button", { name: "Skip" }).click();
    await until(async () => (await title()) !== skipped);
    await page
      .locator("#question [data-room]", { hasText: /a candidate/ })
      .first()
      .click();
    await shows(3);
    expect(new Set([skipped, ...saved().map(({ from }) => from)]).size).toBe(4);
    await page.getByRole("button", { name: "Undo" }).click();
    await shows(2);
    expect([saved().length, (await shop.json("tune", "study.yaml")).examples.count, page.errors]).toEqual([2, 2, []]);
  });

  test("Runs: a run is started here, a point of its front shows its maps, and the results download", async () => {
    const shop = workshop({ "study.yaml": STUDY });
    const page = await visit(`${(await serve(shop)).url}#runs`);
    await page.getByRole("button", { name: "Tune this study" }).click();
    await page.getByRole("heading", { name: "The front" }).waitFor({ timeout: 120_000 });
    expect(await page.locator(".point:visible").count()).toBe(0);
    await page.locator("#run svg a").last().click();
    expect(await page.locator(".point:visible .dungeon-tuner-map").count()).toBe(2);
    expect(JSON.parse(await download(page, "Preset"))).toEqual(await shop.json("export", MARKUP));
    expect(await download(page, "C#")).toContain("static class FinalRoom");
    expect(await download(page, "Report")).toContain("<h2>Targets</h2>");
    expect([await page.evaluate(() => window.struck), page.errors]).toEqual([undefined, []]);
  });

  test("Runs: one from a terminal shows its time left, and can be stopped", async () => {
    const slow = moduleText("await new Promise((done) => setTimeout(done, 20)); return make(seed, rooms);");
    const shop = workshop({ "gen.mjs": slow, "study.yaml": { source: { module: "./gen.mjs" }, goals: ["leaf == 1"] } });
    const run = shop.start("tune");
    const page = await visit(`${(await serve(shop)).url}#runs`);
    await page.getByText(/It is running.*about .* left/).waitFor({ timeout: 60_000 });
    await page.getByRole("button", { name: "Stop this run" }).click();
    expect(await run.done).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Stopped from the workbench.\nWhat was done is kept/),
    });
    await page.getByText("It is interrupted").waitFor();
  });

  test("a broken study and a failing generator show as messages, and the page recovers", async () => {
    const shop = workshop({
      "gen.mjs": moduleText('throw new Error("no ink");'),
      "study.yaml": "source: { module: ./gen.mjs }\ngoals: [aera >= 9]\n",
    });
    const page = await visit((await serve(shop)).url);
    await page.getByText('study.yaml:2: unknown fact "aera"').waitFor();
    shop.write("study.yaml", { source: { module: "./gen.mjs" }, goals: ["area >= 9"], maps: TINY });
    await page.getByText("no ink").waitFor();
    shop.write("gen.mjs", moduleText());
    await page.locator(".picture").first().waitFor();
    await page.locator("#problem").waitFor({ state: "hidden" });
    expect(page.errors).toEqual([]);
  });
});
