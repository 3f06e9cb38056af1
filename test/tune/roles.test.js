import { expect, test } from "vitest";
import { pick } from "../../src/level/index.ts";
import { generated } from "../support/layouts.js";
import { TREASURE } from "../support/roles.js";
import { jsonLines, workshop } from "../support/workshop.js";

test("the tuner counts an empty role as a bad map, just where pick misses, and says which fails on what", async () => {
  const maps = Array.from({ length: 400 }, (_, seed) => generated("branching", seed, 12 + (seed % 10)));
  const study = {
    source: { files: "m.jsonl" },
    goals: TREASURE.goals.map(({ want }) => want),
    roles: TREASURE.roles,
    buckets: [],
  };
  const shop = workshop({ "m.jsonl": jsonLines(maps), "s.json": study });
  const {
    buckets: [{ test: figures, evidence, regeneration }],
    preset,
  } = await shop.json("tune", "s.json");
  const levels = maps.map((map) => pick(map, preset));
  const share = (has) => levels.filter(has).length / maps.length;
  expect(figures.tuned).toBeCloseTo(
    share(({ missed }) => missed.length > 0),
    9,
  );
  expect(figures.baseline).toBe(1);
  expect(regeneration.mean).toBeGreaterThan(1.3);
  expect(evidence.blame.baseline.rule[0]).toMatchObject({ condition: "it guards no room" });

  const [{ roles, bad }] = (await shop.json("check", "s.json", "--preset", "s")).buckets;
  expect(bad.mean).toBeCloseTo(figures.tuned, 9);
  expect(roles[0]).toEqual({
    role: "treasure",
    on: "behind.final == 1",
    rate: share(({ missed }) => missed.includes("role treasure")),
  });
  expect(await shop.text("show", "s", "--details")).toMatch(/Role left empty.*\n {2}treasure +behind.final == 1/);

  const good = levels.findIndex(({ missed }) => missed.length === 0);
  const drawn = await shop.text("draw", "m.jsonl", "--map", String(good + 1), "--preset", "s");
  expect(drawn).toContain(`key: ${levels[good].roles.key[0]}`);
  await shop.text("report", "s");
  expect(shop.read("report.html")).toMatch(/Which role stays empty[\s\S]*lock key/);
});

test("a role's mistake is named with its line", async () => {
  const shop = workshop({ "s.yaml": "source: { generator: bsp }\nroles:\n  shop:\n  key: { opens: valut }\n" });
  expect(await shop.refusal("tune", "s.yaml")).toMatch(/^s.yaml:4: unknown role "valut"/);
});
