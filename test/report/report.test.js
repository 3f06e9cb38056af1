import { rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { moduleText, TINY } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";
import { startResident } from "../support/residents.js";
import { GOALS, jsonLines, SMALL_STUDY, until, workshop } from "../support/workshop.js";

const MARKUP = '</title></text></svg><img src=x onerror="window.hacked=1"><b id="hacked">&amp;';
const SHORT = "<b id=hacked>";

function withMarkupIds({ start, rooms, corridors }) {
  const id = (room) => `${MARKUP}${room}`;
  return {
    start: id(start),
    rooms: rooms.map((room) => ({ ...room, id: id(room.id) })),
    corridors: corridors.map(({ segments }) => ({ segments })),
  };
}

async function reportOf(shop, run) {
  await shop.text("report", run, "--out", "r.html");
  return shop.read("r.html");
}
const pictures = (html) => html.match(/class="dungeon-tuner-map"/g)?.length ?? 0;

describe.skipIf(lacksProgram("chromium"))("in a browser", () => {
  const maps = Array.from({ length: 600 }, (_, seed) => withMarkupIds(generated("bsp", seed, 10 + (seed % 40))));
  const made =
    "const map = make(seed, rooms, { minRoomSide: Object.values(settings)[0] ?? 4 }); map.rooms[1].values = { ['<b id']: 1 }; return map;";
  const source = [
    { files: "m.jsonl", name: MARKUP },
    { module: "gen.mjs", name: SHORT, settings: { [MARKUP]: "4..6" } },
  ];
  const study = {
    name: MARKUP,
    source,
    goals: GOALS,
    terms: { "values.<b id": "reward" },
    maps: { train: 200, validation: 100, test: 300 },
  };
  const shop = workshop({ "s.json": study, "m.jsonl": jsonLines(maps), "gen.mjs": moduleText(made) });
  let browser;
  let result;
  beforeAll(async () => {
    result = await shop.json("tune", "s.json");
    await reportOf(shop, MARKUP);
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test.each([360, 768, 1440])(
    "at %i pixels: no error, no request, no overflow, and markup shown as text",
    async (width) => {
      const page = await browser.newPage({ viewport: { width, height: 800 } });
      const url = pathToFileURL(shop.path("r.html")).href;
      const events = [];
      page.on("console", (message) => events.push(message.text()));
      page.on("pageerror", (error) => events.push(error.message));
      page.on("request", (request) => events.push(request.url()));
      await page.goto(url);
      expect(events).toEqual([url]);
      expect(
        await page.evaluate(() => [
          window.hacked,
          document.querySelectorAll("b, img, script").length,
          document.documentElement.scrollWidth <= innerWidth,
        ]),
      ).toEqual([undefined, 0, true]);
      expect(await page.textContent("h1")).toBe(`${MARKUP}@1`);
      expect(await page.locator(".dungeon-tuner-map title", { hasText: MARKUP }).count()).toBeGreaterThan(10);
      expect(await page.locator("h2").allTextContents()).toEqual([
        "In short",
        "Step by step",
        "What each setting does",
        "What moved",
        "Other settings",
        "Why maps are bad",
        "Each goal",
        "How alike are the levels?",
        "Maps side by side",
        "Robustness",
        "Do the buckets pay?",
        "The search",
      ]);
      const verdict = await page.textContent("#part-1");
      for (const { test: figures } of result.buckets) expect(verdict).toContain(`${(100 * figures.tuned).toFixed(1)}%`);
      expect(await page.textContent("#part-2")).toContain(`${SHORT}, large`);
      expect(await page.textContent("main")).not.toMatch(/NaN|undefined|\[object/);
    },
  );
});

test("each picture's command draws the same map and pick", async () => {
  const shop = workshop({
    "s.json": { ...SMALL_STUDY, source: { generator: "bsp", settings: { minRoomSide: "4..5" } }, maps: TINY },
  });
  await shop.text("tune", "s.json");
  const html = await reportOf(shop, "s");
  expect(statSync(shop.path("r.html")).size).toBeLessThan(2_000_000);
  const shown = [
    ...html
      .split("<h2>Maps side by side")[1]
      .matchAll(/(<svg xmlns[^>]+dungeon-tuner-map[\s\S]*?<\/svg>)\s*<pre class="command">dungeon-tuner ([^<]+)/g),
  ];
  expect(html).toContain("Typical maps: small");
  expect(shown.length).toBeGreaterThanOrEqual(20);
  const untitled = (svg) => svg.trim().split("\n").slice(4);
  for (const [, svg, line] of shown.slice(0, 4))
    expect(untitled(await shop.text(...line.split(" "), "--format", "svg"))).toEqual(untitled(svg));
});

test("a level that opens from the plot has its things where the game puts them", async () => {
  const shop = workshop({ "s.json": { ...SMALL_STUDY, things: { rat: 6 }, buckets: [], maps: TINY } });
  await shop.text("tune", "s.json");
  const html = await reportOf(shop, "s");
  const [, caption, svg] = /<div class="opened"[^>]*>tuned: ([^<]*)(<svg[\s\S]*?<\/svg>)/.exec(html);
  const [seed, rooms] = [/seed (\d+)/, /(\d+) rooms/].map((pattern) => pattern.exec(caption)[1]);
  const drawn = await shop.text("draw", "s.json", "--preset", "s", "--seed", seed, "--rooms", rooms, "--format", "svg");
  // The two pictures differ in scale, which keeps the order of the rats from west to east.
  const ratsFromWest = (picture) => {
    const xs = [.../<title>rat<\/title>.*?<\/g>/.exec(picture)[0].matchAll(/<text x="([^"]*)"/g)].map(([, x]) => +x);
    return [...xs.keys()].sort((a, b) => xs[a] - xs[b]);
  };
  expect(ratsFromWest(svg)).toHaveLength(6);
  expect(ratsFromWest(svg)).toEqual(ratsFromWest(drawn));
});

test("when the files are gone or changed, the pictures are left out and the reason given", async () => {
  const maps = Array.from({ length: 200 }, (_, seed) => generated("branching", seed, 20));
  const shop = workshop({ "s.json": { source: { files: "m.jsonl" }, goals: GOALS }, "m.jsonl": jsonLines(maps) });
  await shop.text("tune", "s.json");
  expect(pictures(await reportOf(shop, "s"))).toBeGreaterThan(0);
  for (const spoil of [() => shop.write("m.jsonl", jsonLines(maps.toReversed())), () => rmSync(shop.path("m.jsonl"))]) {
    spoil();
    const html = await reportOf(shop, "s");
    expect(pictures(html)).toBe(0);
    expect(html).toContain("Pictures are left out, because m.jsonl is gone or has changed.");
    expect(html).toContain("What each term adds");
  }
});

test("a run in progress has a report, and no report runs the user's generator", async () => {
  const body =
    'fs.writeFileSync("ran", ""); while (settings.loops !== undefined && fs.existsSync("hold")) await new Promise((go) => setTimeout(go, 20)); return make(seed, rooms);';
  const source = { module: "gen.mjs", timeout: "10m", settings: { loops: "0..1" } };
  const shop = workshop({ "s.json": { source, goals: GOALS, maps: TINY }, "gen.mjs": moduleText(body), hold: "" });
  const run = shop.begin("tune", "s.json");
  await until(async () => (await shop.json("list")).length > 0 && (await shop.json("show", "s")).buckets[0].best);
  expect(await reportOf(shop, "s")).toMatch(/This run is running[\s\S]*on training maps[\s\S]*Restarts/);
  rmSync(shop.path("hold"));
  await run.done;
  rmSync(shop.path("ran"));
  expect(pictures(await reportOf(shop, "s"))).toBeGreaterThan(0);
  rmSync(shop.path("studies/history.db-maps"));
  expect(await reportOf(shop, "s")).toContain("are no longer in studies/history.db-maps");
  expect(shop.has("ran")).toBe(false);
});

test("a report holds no absolute path, wherever it is made", async () => {
  const maps = Array.from({ length: 100 }, (_, seed) => seed && generated("branching", seed, 20));
  const home = workshop({
    "Jo's game/m.jsonl": jsonLines(maps),
    "Jo's game/gen.mjs": moduleText("return make(seed, rooms);"),
  });
  const [files, module, study, db] = ["m.jsonl", "gen.mjs", "s.yaml", "h.db"].map((name) =>
    home.path(`Jo's game/${name}`),
  );
  const source = [{ files }, { module, settings: { art: "/srv/private/atlas.png" } }];
  home.write(
    "Jo's game/s.yaml",
    `# from C:\\Users\\private\\s.yaml\n${JSON.stringify({ source, goals: GOALS, maps: TINY })}`,
  );
  const away = workshop({ "a/b/c/x": "" });
  const from = (cwd, ...args) => startResident([...args, "--db", db], cwd).done;
  await from(away.path("a/b/c"), "tune", study);
  for (const cwd of [away.path("a/b/c"), home.folder]) {
    await from(cwd, "report", "s", "--out", away.path("r.html"));
    const html = away.read("r.html");
    expect(pictures(html)).toBeGreaterThan(0);
    for (const secret of [basename(home.folder), "private", tmpdir() + sep]) expect(html).not.toContain(secret);
    expect(html).toContain("…/atlas.png");
  }
});
