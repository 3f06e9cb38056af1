import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { TINY } from "../support/generators.js";
import { MAIN, ROOT, SMALL_STUDY, until, workshop } from "../support/workshop.js";

const NAME = `=cmd|'x', "y"; DROP TABLE run`;
const settings = { generator: "branching", settings: { minRoomSide: "4..6" } };
const TINY_STUDY = { ...SMALL_STUDY, maps: TINY };
const shop = workshop({ "a.json": SMALL_STUDY, "b.json": { ...TINY_STUDY, source: settings, name: NAME } });
let result;
beforeAll(async () => {
  result = await shop.json("tune", "a.json");
  await shop.text("tune", "b.json");
});

test("trials are filtered, sorted and cut", async () => {
  const all = await shop.json("trials", "a");
  expect(all).toHaveLength((await shop.json("list"))[0].trials);
  const large = all.filter(({ bucket }) => bucket === "large");
  expect(large.map(({ loss }) => loss)).toEqual(large.map(({ loss }) => loss).sort((x, y) => x - y));
  expect(await shop.json("trials", "a", "--bucket", "LARGE", "--top", "3")).toEqual(large.slice(0, 3));
  expect((await shop.json("trials", "a", "--sort", "leaf", "--top", "1"))[0].weights.leaf).toBe(
    Math.max(...all.map(({ weights }) => weights.leaf)),
  );
  expect((await shop.text("trials", "a")).trim().split("\n")).toHaveLength(21);
  expect(await shop.refusal("trials", "a", "--sort", "los")).toMatch(/Did you mean "loss"/);
  expect(await shop.refusal("trials", "a@7")).toMatch(/unknown run "a@7"/);
});

test("compare pairs runs and presets on the same fresh maps, each with its own settings", async () => {
  const verdicts = async (...args) =>
    (await shop.json("compare", ...args, "--maps", "800")).buckets.map(({ verdict }) => verdict);
  expect(await verdicts("classic", "a")).toEqual(["second is better", "second is better"]);
  expect(await verdicts(NAME, "a")).toEqual(["first is better", "first is better"]);
  await shop.text("export", "a", "--out", "a-preset.json");
  expect((await shop.json("compare", "a", "a-preset.json", "--maps", "50")).buckets[0].gain).toEqual({
    mean: 0,
    low: 0,
    high: 0,
  });
  expect(await shop.refusal("compare", "classic", "farthest")).toMatch(/--study/);
  expect(await shop.text("compare", "classic", "farthest", "--study", "a.json", "--maps", "50")).toMatch(/small +50 /);
});

test("compare says whose goals it used, and when the other run had others", async () => {
  const other = workshop({ "a.json": TINY_STUDY });
  await other.text("tune", "a.json");
  other.write("a.json", { ...TINY_STUDY, goals: ["depthShare == 1"] });
  await other.text("tune", "a.json");
  const text = (await other.text("compare", "a@2", "a@1", "--maps", "50")).replace(/\s+/g, " ");
  expect(text).toMatch(/goals of a@2: depthShare == 1 .* a@1 was tuned for other goals \(depthShare >= 0.7,/);
  expect(await other.json("compare", "a@1", "a@2", "--maps", "50")).toMatchObject({
    goalsFrom: "a@1",
    goals: SMALL_STUDY.goals,
  });
});

describe("sql", () => {
  test("the results view has the weights as columns", async () => {
    const [row] = await shop.json("sql", "/* first */ select * from results where run = 'a@1' and bucket = 'small'");
    const [{ weights, test: figures, rule }] = result.buckets;
    expect(row).toMatchObject({ ...weights, tuned: figures.tuned, gainLow: figures.gain.low, rule: rule.join(", ") });
  });

  test("the queries in the docs run", async () => {
    const queries = [...readFileSync(join(ROOT, "docs/reference/history.md"), "utf8").matchAll(/```sql\n([^`]+)```/g)];
    expect(queries).toHaveLength(7);
    // This run has no bot.
    for (const [, query] of queries)
      expect((await shop.json("sql", query)).length > 0, query).toBe(!query.includes("FROM plays"));
  });

  test.each([
    "DELETE FROM trial",
    "WITH x AS (SELECT 1) DELETE FROM trial RETURNING number",
    "VACUUM INTO 'copy.db'",
    "ATTACH 'copy.db' AS other",
    "PRAGMA user_version = 9",
    "SELECT 1; DROP VIEW runs",
    "SELECT load_extension('copy.db')",
  ])("%s is refused", async (query) => {
    const before = readFileSync(shop.path("studies/history.db"));
    expect(await shop.refusal("sql", query)).toMatch(/^sql: /);
    expect(readFileSync(shop.path("studies/history.db")).equals(before)).toBe(true);
    expect(shop.has("copy.db")).toBe(false);
  });

  test("Ctrl-C ends a runaway query", async () => {
    const run = shop.start(
      "sql",
      "--csv",
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) AS endless FROM n",
    );
    await until(() => run.stdout.includes("endless"));
    run.child.kill("SIGINT");
    expect((await run.done).signal).toBe("SIGINT");
  });
});

test("CSV is safe to open in a spreadsheet, and numbers stay numbers", async () => {
  expect(await shop.text("list", "--csv")).toContain(`\n"'=cmd|'x', ""y""; DROP TABLE run@1",`);
  expect(await shop.text("sql", "--csv", "SELECT -0.5 AS '=a', '-2+3' AS b, '@x' AS c, NULL AS d")).toBe(
    "'=a,b,c,d\n-0.5,'-2+3,'@x,\n",
  );
  expect((await shop.text("show", "a", "--csv")).split("\n")[1]).toMatch(/^a@1,small,better,800,0\./);
});

test("delete asks first, removes one run only, and its number is not used again", async () => {
  const other = workshop({ "a.json": TINY_STUDY, "b.json": TINY_STUDY });
  for (const study of ["a.json", "b.json"]) await other.text("tune", study);
  const answer = (input) => other.launch(process.execPath, [MAIN, "delete", "a"], { input }).done;
  expect([(await answer("")).code, (await answer("n\n")).code, (await other.json("list")).length]).toEqual([2, 1, 2]);
  expect((await answer("y\n")).code).toBe(0);
  expect(await other.json("sql", "SELECT DISTINCT run FROM trial")).toEqual([{ run: 2 }]);
  expect((await other.json("tune", "a.json")).run).toBe("a@2");
});
