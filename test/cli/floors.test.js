import { describe, expect, test } from "vitest";
import { DESCENT, DESCENT_FILES } from "../support/descent.js";
import { parseLines, until, workshop } from "../support/workshop.js";

const STUDY = { ...DESCENT, things: { bat: "1 -> 4" } };
const game = (more) => workshop({ ...DESCENT_FILES, "s.json": STUDY, ...more });

describe("a study with floors", async () => {
  const shop = game();
  const result = await shop.json("tune", "s.json", "--workers", "1");
  const threats = result.floors.map(({ settings }) => settings.game.threat);

  test("gives the same result on three workers, and after kill -9", async () => {
    const other = game();
    for (const floor of [2, 4]) {
      const run = other.start("tune", "s.json", "--workers", "3");
      const reached = async () =>
        (await other.run("sql", `SELECT 1 FROM plays WHERE split = 'train' AND floorNumber = ${floor}`, "--json"))
          .stdout;
      await until(async () => run.child.exitCode !== null || (await reached()).includes("1"));
      run.child.kill("SIGKILL");
      await run.done;
    }
    expect(await other.json("tune", "s.json", "--workers", "3")).toEqual(result);
    const trials = (where) => where.json("trials", "s");
    expect(await trials(other)).toEqual(await trials(shop));
  });

  test("is listed, shown and queried by floor", async () => {
    expect(await shop.text("list")).toContain("every floor is on target");
    expect((await shop.text("show", "s", "--csv")).trim().split("\n")).toHaveLength(5);
    expect((await shop.text("trials", "s")).trim().split("\n")).toHaveLength(5);
    expect(new Set((await shop.json("trials", "s", "--floor", "2")).map(({ floor }) => floor))).toEqual(new Set([2]));
    expect(
      await shop.json("sql", "SELECT settings ->> '$.game.threat' AS threat FROM floors ORDER BY floorNumber"),
    ).toEqual(threats.map((threat) => ({ threat })));
    expect(await shop.refusal("export", "s", "--trial", "3")).toContain("one floor");
  });

  test("has a report with the curve, each setting and some levels", async () => {
    await shop.text("report", "s");
    expect(shop.read("report.html")).toMatch(
      /mean\(play.hurt\) by floor[\s\S]*threat by floor[\s\S]*Floor 4[\s\S]*dungeon-tuner-map/,
    );
  });

  test("generates each floor's maps in order, or one floor's", async () => {
    const settingsIn = async (...more) =>
      parseLines(await shop.text("generate", "s.json", "--preset", "s", "--maps", "4", ...more)).map(
        ({ settings }) => settings.threat,
      );
    expect(await settingsIn()).toEqual(threats);
    expect(await settingsIn("--floor", "3")).toEqual(Array(4).fill(threats[2]));
  });

  test("draws and picks the floor that is named", async () => {
    expect(await shop.text("draw", "s.json")).toMatch(/5 rooms, floor 1[\s\S]*bat: 1/);
    expect(await shop.text("draw", "s.json", "--floor", "4", "--preset", "s")).toMatch(/8 rooms, floor 4[\s\S]*bat: 4/);
    shop.write("m.jsonl", await shop.text("generate", "s.json", "--maps", "1"));
    expect((await shop.json("pick", "m.jsonl", "--preset", "s", "--floor", "3")).things).toHaveLength(3);
    for (const command of ["pick", "check"])
      expect(await shop.refusal(command, "m.jsonl", "--preset", "s")).toContain("from 1 to 4 with --floor");
  });

  test("is compared floor by floor", async () => {
    const { floors } = await shop.json("compare", "classic", "s", "--study", "s.json");
    expect(floors.map(({ verdict }) => verdict)).toEqual(Array(4).fill("second is better"));
    expect(await shop.text("compare", "s", "classic")).toMatch(/ 4 +mean\(play.hurt\) in 0.6..0.7 .* s@1 is better/);
  });

  test("exports samples from its own maps, of every floor", async () => {
    const { stderr } = await shop.run("export", "s", "--format", "python", "--out", "out");
    expect(stderr).not.toContain("made up");
    expect(new Set(shop.read("out/check/samples.py").match(/(?<=s\\?",\\?"floor\\?":)\d/g)).size).toBe(4);
  });

  test("passes against its preset, until a change makes one floor harder", async () => {
    const preset = await shop.json("export", "s");
    expect(await game({ "p.json": preset }).text("check", "s.json", "--against", "p.json")).toContain(
      "Nothing is clearly worse",
    );
    const harder = DESCENT_FILES["bot.mjs"].replace(
      "threat / power",
      "(map.settings.floor === 3 ? 0.2 : 0) + threat / power",
    );
    const { code, stderr } = await game({ "p.json": preset, "bot.mjs": harder }).run(
      "check",
      "s.json",
      "--against",
      "p.json",
    );
    expect([code, stderr.match(/floor \d/g)]).toEqual([1, ["floor 3"]]);
    const shorter = game({ "p.json": preset, "s.json": { ...STUDY, floors: 3 } });
    expect(await shorter.refusal("check", "s.json", "--against", "p.json")).toContain(
      "it has 4 floors, and the study 3",
    );
  });
});

test("on saved maps every floor has a figure from many games, and one map alone is refused", async () => {
  const shop = game();
  const lines = await shop.text("generate", "s.json", "--floor", "1", "--maps", "120");
  const targets = ["mean(play.hurt) <= 0.5"];
  for (const [name, text] of Object.entries({ many: lines, one: lines.split("\n")[0] })) {
    shop.write(`${name}.jsonl`, text);
    shop.write(`${name}.json`, { ...STUDY, source: { files: `${name}.jsonl` }, targets, maps: undefined });
  }
  const { floors } = await shop.json("tune", "many.json");
  expect(Math.min(...floors.map(({ games }) => games))).toBeGreaterThan(40);
  expect(await shop.refusal("tune", "one.json")).toContain("the files hold one map");
});

test("check sends no new hero to a deep floor, and says where the games ended", async () => {
  const bot = `export default ({ floor, state }) => {
    if ((floor > 1) !== (state !== null)) throw new Error("a stranger");
    return { hurt: 0.5, state: floor === 2 ? null : 1 };
  };`;
  const shop = game({ "bot.mjs": bot });
  expect(await shop.text("check", "s.json", "--maps", "30")).toMatch(/No game got to floor 3[\s\S]*A run plays about/);
  await shop.text("check", "s.json", "--maps", "30", "--floor", "4");
});

test("check gives a row for each floor, explains the worst, and fails --max-bad on it", async () => {
  const goals = [{ want: "area >= 81", floors: 3 }];
  const shop = game({ "s.json": { ...STUDY, goals } });
  const text = await shop.text("check", "s.json", "--maps", "60");
  expect(text).toMatch(/240 maps of 4 floors[\s\S]*The rest is about floor 3[\s\S]*draw s.json .*--floor 3/);
  const { code, stderr } = await shop.run("check", "s.json", "--maps", "60", "--max-bad", "0.2");
  expect([code, stderr.match(/floor \d/g)]).toEqual([1, ["floor 3"]]);
  expect(await shop.text("check", "s.json", "--maps", "60", "--max-bad", "0.2", "--floor", "2")).toContain(
    "60 maps of floor 2",
  );
});
