import { request } from "node:http";
import { expect, test } from "vitest";
import { withExamples, withThresholds } from "../../src/study/edit-study.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { COMMAND, programText } from "../support/generators.js";
import { serve } from "../support/ui.js";
import { isAlive, until, workshop } from "../support/workshop.js";

const STUDY = "source: { generator: bsp }\ngoals: [area >= 30]\n";

test("it answers only its own page: with the token, its own Host and Origin, and no path of the request's", async () => {
  const { url } = await serve(workshop({ "study.yaml": STUDY }));
  const { hostname, port, pathname } = new URL(url);
  const status = (path, headers, method = "GET") =>
    new Promise((resolve) =>
      request({ hostname, port, path, headers, method }, (response) => resolve(response.resume().statusCode)).end(
        method === "POST" ? "{}" : undefined,
      ),
    );
  expect(hostname).toBe("127.0.0.1");
  expect([
    await status(pathname),
    await status(`${pathname}core/level/choose.js`),
    await status(`${pathname}state`, {}, "POST"),
  ]).toEqual([200, 200, 200]);
  for (const refused of [
    status("/"),
    status("/state", {}, "POST"),
    status(pathname, { Host: `game.example:${port}` }),
    status(`${pathname}start`, { Origin: "http://game.example" }, "POST"),
  ])
    expect(await refused).toBe(403);
  for (const path of ["study.yaml", "../../package.json", "cli/main.js", "start"])
    expect(await status(pathname + path)).toBe(404);
  expect(await status(`${pathname}constructor`, {}, "POST")).toBe(404);
});

test("it never overwrites a study that was edited meanwhile", async () => {
  const shop = workshop({ "study.yaml": STUDY });
  const { call } = await serve(shop);
  const { version } = (await call("state")).study;
  shop.write("study.yaml", `${STUDY}# mine\n`);
  expect((await call("save", { version, values: [50] })).problem).toMatch(/edited meanwhile/);
  expect(shop.read("study.yaml")).toBe(`${STUDY}# mine\n`);
});

test("Ctrl-C leaves no process behind", async () => {
  const slow = programText("await new Promise((done) => setTimeout(done, 20)); return make(seed, rooms);");
  const shop = workshop({ "gen.mjs": slow, "study.yaml": { source: { command: COMMAND }, goals: ["leaf == 1"] } });
  const { call, child, done } = await serve(shop);
  await call("start");
  await until(async () => (await call("runs")).runs.length > 0);
  child.kill("SIGINT");
  expect((await done).code).toBe(0);
  await until(() => !shop.read("pids.log").trim().split("\n").map(Number).some(isAlive));
  expect(await shop.json("list")).toMatchObject([{ status: "interrupted" }]);
});

test.each([
  [
    '{"source": {"generator": "bsp"}, "Goals": ["leaf == 1", {"want": "area>=3e1"}]}',
    '{ "examples": "a.jsonl","source": {"generator": "bsp"}, "Goals": ["leaf == 1", {"want": "area>=7"}]}',
  ],
  [
    "source: { generator: bsp }\r\ngoals:\r\n  - leaf == 1\r\n  - area >= 30 # 30",
    'source: { generator: bsp }\r\ngoals:\r\n  - leaf == 1\r\n  - area >= 7 # 30\r\nexamples: "a.jsonl"\r\n',
  ],
])("an edit touches nothing else, however the study is written (%#)", (before, after) => {
  const edited = withThresholds(parseStudy(before, "."), [1, 7]);
  expect(withExamples(parseStudy(edited, "."), "a.jsonl")).toBe(after);
});
