import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { connect as connectTcp, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import * as v from "valibot";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { connect } from "../../src/execute/redis/link.ts";
import { coordinatorsOn, JOB, queueName } from "../../src/execute/redis/protocol.ts";
import { admit } from "../../src/maps/redis.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { BOT_STUDY, botFiles, playsIn } from "../support/bots.js";
import { COMMAND, programText } from "../support/generators.js";
import { lacksProgram } from "../support/needs.js";
import { freePort, startRedis } from "../support/redis.js";
import { GOALS, MAIN, ROOT, SMALL_STUDY, until, workshop } from "../support/workshop.js";

// While "hold" exists in its folder, the generator stalls on the first searched setting, and says so in "held".
const BODY = `while (settings.minRoomSide && fs.existsSync("hold")) { fs.writeFileSync("held", ""); await new Promise((go) => setTimeout(go, 20)); }
  return make(seed, rooms, { minRoomSide: settings.minRoomSide ?? 4 });`;
const STUDY = {
  source: {
    command: COMMAND,
    rooms: "10..20",
    timeout: "10m",
    settings: { minRoomSide: "5..6", atlas: "./art/atlas.png" },
  },
  goals: GOALS,
  buckets: [],
  maps: { train: 60, validation: 40, test: 60 },
};
const machine = (files) => workshop({ "s.json": STUDY, "gen.mjs": programText(BODY), ...files });

test("a job may choose only what the worker's own study allows", () => {
  const study = parseStudy(JSON.stringify({ ...STUDY, source: [STUDY.source, { files: "*.json" }] }), ".");
  const job = { fingerprint: "", source: 0, settings: { minRoomSide: 6 }, maps: [{ seed: 1, rooms: 12 }] };
  expect(admit(study, v.parse(JOB, job)).settings).toEqual({ minRoomSide: 6, atlas: "./art/atlas.png" });
  const changes = [
    { command: ["other"] },
    { source: 1 },
    { source: 2 },
    { settings: { atlas: "../elsewhere" } },
    { settings: { atlas: 1 } },
    { settings: { minRoomSide: 7 } },
    { settings: { minRoomSide: 5.5 } },
    { maps: [{ seed: 1, rooms: 9000 }] },
    { maps: [{ seed: -1, rooms: 12 }] },
    { maps: [] },
  ];
  for (const change of changes)
    expect(() => admit(study, v.parse(JOB, { ...job, ...change })), JSON.stringify(change)).toThrow();
});

test("without --redis, the queue's libraries are not loaded, whatever the environment says", async () => {
  const list =
    'import { createRequire } from "node:module"; process.on("exit", () => console.log(Object.keys(createRequire(import.meta.url).cache).join()));';
  const shop = workshop({ "s.json": SMALL_STUDY, "list.mjs": list });
  const env = { DUNGEON_TUNER_REDIS: `redis://127.0.0.1:${await freePort()}` };
  const { code, stdout } = await shop.launch(process.execPath, ["--import", "./list.mjs", MAIN, "tune", "s.json"], {
    env,
  }).done;
  expect([code, /better-sqlite3/.test(stdout), /bullmq|ioredis/.test(stdout)]).toEqual([0, true, false]);
});

test("a Redis that is not there, or does not answer, gives a clear error", async () => {
  const silent = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const shop = machine();
  for (const [port, cause] of [
    [await freePort(), "ECONNREFUSED"],
    [silent.address().port, "does not answer"],
  ]) {
    const { code, stderr } = await shop.run("tune", "s.json", "--redis", `redis://:hunter2@127.0.0.1:${port}`);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(`^cannot use Redis at 127.0.0.1:${port}: .*${cause}.*\n$`),
    ]);
  }
  silent.close();
  for (const mistake of [["--redis", "redis:/:hunter2@x"], ["--rediss=redis://:hunter2@127.0.0.1"]]) {
    expect(await shop.refusal("worker", "s.json", ...mistake)).not.toContain("hunter2");
  }
  expect(shop.has("studies")).toBe(false);
});

describe.skipIf(lacksProgram("redis-server"))("with a real Redis", () => {
  let local;
  let server;
  let started;
  beforeAll(async () => {
    local = await machine().json("tune", "s.json");
  });
  beforeEach(async () => {
    server = await startRedis();
    started = [];
  });
  afterEach(async () => {
    await Promise.all(started.map((own) => own.stop?.() ?? own.child.kill("SIGKILL")));
    await server.kill();
  });

  const start = (shop, ...args) =>
    started[started.push(shop.begin(...args, "s.json", "--redis", server.url, "--workers", "1")) - 1];
  const worker = (shop = machine()) => start(shop, "worker");
  const coordinator = (shop = machine()) => start(shop, "tune", "--json");
  async function resultOf(run) {
    const { code, stdout, stderr } = await run.done;
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  async function withRedis(use) {
    const redis = await connect(server.url);
    return use(redis).finally(() => redis.disconnect());
  }
  /** A run whose only worker is stuck in the middle of a task. */
  async function midTask(home = machine()) {
    const shop = machine({ hold: "" });
    const crew = { stuck: worker(shop), run: coordinator(home), release: () => rmSync(shop.path("hold")) };
    await until(() => shop.has("held"));
    return crew;
  }

  test("workers play a bot's levels, and give the local result", async () => {
    const shopOf = () => workshop({ ...botFiles(), "s.json": BOT_STUDY });
    const [home, away] = [shopOf(), shopOf()];
    worker(away);
    expect(await resultOf(coordinator(home))).toEqual(await shopOf().json("tune", "s.json"));
    expect([playsIn(home).plays, playsIn(away).plays > 500]).toEqual([12, true]);
  });

  test("workers that start first give the local result, leave no job behind, and the password goes nowhere", async () => {
    const workers = [worker(), worker()];
    await until(() => workers.every(({ stderr }) => stderr.includes("Waiting for a coordinator")));
    const home = machine();
    const run = home.launch(process.execPath, [MAIN, "tune", "s.json", "--json", "--redis"], {
      env: { DUNGEON_TUNER_REDIS: server.url },
    });
    expect(await resultOf(run)).toEqual(local);
    expect(run.stderr).toContain("2 workers");
    expect(
      (await withRedis((redis) => redis.keys("bull:*"))).filter((key) =>
        /-\d+(:|$)|completed|failed/.test(key.replace(/^bull:[^:]+/, "")),
      ),
    ).toEqual([]);
    const stored = readdirSync(home.path("studies"), { withFileTypes: true }).filter((entry) => entry.isFile());
    expect(
      [
        run.stderr,
        ...workers.map(({ stderr }) => stderr),
        ...stored.map(({ name }) => readFileSync(home.path(`studies/${name}`), "latin1")),
      ].join(),
    ).not.toContain("s3cret");
  });

  test("with no worker it says so, its jobs hold no command or path, and Ctrl-C hides the password", async () => {
    const run = coordinator();
    await until(() => run.stderr.includes("no workers"));
    const jobs = await withRedis(async (redis) => {
      await until(async () => (await redis.keys("bull:*:wait")).length > 0);
      return Promise.all((await redis.keys("bull:*:*-[0-9]")).map((key) => redis.hget(key, "data")));
    });
    expect(JSON.parse(jobs[0])).toEqual({
      fingerprint: expect.stringMatching(/^\w+$/),
      source: 0,
      settings: {},
      maps: expect.any(Array),
    });
    run.child.kill("SIGINT");
    const { code, stderr } = await run.done;
    expect([code, stderr.includes("s3cret"), stderr.includes("To resume")]).toEqual([130, false, true]);
  });

  test.each(["SIGKILL", "SIGINT"])("%s of a worker in mid-task changes nothing", async (signal) => {
    const { stuck, run } = await midTask();
    stuck.child.kill(signal);
    expect((await stuck.done).code).toBe(signal === "SIGINT" ? 130 : null);
    worker();
    expect(await resultOf(run)).toEqual(local);
  });

  test("kill -9 of the coordinator changes nothing", async () => {
    const home = machine();
    const { run, release } = await midTask(home);
    run.child.kill("SIGKILL");
    await run.done;
    release();
    expect(await resultOf(coordinator(home))).toEqual(local);
  });

  test("kill -9 of Redis, restarted empty, changes nothing, though the task in hand runs twice", async () => {
    const { run, release } = await midTask();
    await server.kill();
    await until(() => /searching.*no workers/.test(run.stderr));
    server = await startRedis(server.port);
    release();
    expect(await resultOf(run)).toEqual(local);
  });

  test("two studies share one Redis", async () => {
    const other = { "s.json": { ...SMALL_STUDY, name: "other", maps: STUDY.maps } };
    const runs = [coordinator(), coordinator(workshop(other))];
    worker();
    worker(workshop(other));
    expect(await Promise.all(runs.map(resultOf))).toEqual([local, await workshop(other).json("tune", "s.json")]);
  });

  test("a worker with another study, generator or version is refused, and told which", async () => {
    coordinator();
    const newer = machine({
      "app/package.json": { ...JSON.parse(readFileSync(join(ROOT, "package.json"))), version: "99.0.0" },
    });
    cpSync(join(ROOT, "dist"), newer.path("app/dist"), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), newer.path("app/node_modules"));
    const refused = [
      worker(machine({ "s.json": { ...STUDY, seed: 2 } })),
      worker(machine({ "gen.mjs": programText(BODY.replace("make(seed,", "make(seed + 1,")) })),
      newer.launch(process.execPath, ["app/dist/src/cli/main.js", "worker", "s.json", "--redis", server.url]),
    ];
    expect(await Promise.all(refused.map(({ done }) => done))).toMatchObject(
      ['the study "s" differs', 'the generator "gen" differs', "the version differs"].map((words) => ({
        code: 2,
        stderr: expect.stringContaining(words),
      })),
    );
  });

  test("each side checks what it receives", async () => {
    const run = coordinator();
    await withRedis(async (redis) => {
      await until(async () => (await coordinatorsOn(redis).present()).length > 0);
      const name = queueName((await coordinatorsOn(redis).present())[0].entry);
      const sloppy = new Worker(name, async () => ({ output: [], seconds: 1 }), { connection: redis });
      expect(await run.done).toMatchObject({ code: 1, stderr: expect.stringContaining("Its answer was malformed") });
      await sloppy.close();

      const honest = worker();
      const queue = new Queue(name, { connection: redis });
      await queue.add("maps", { command: ["other"] });
      await until(() => honest.stderr.includes("refused a job"));
      await queue.close();
    });
  });

  async function restartWith(...args) {
    await server.kill();
    server = await startRedis(undefined, args);
  }

  test("both ends work under an ACL that forbids INFO, and a worker heeds Ctrl-C", async () => {
    await withRedis((redis) => redis.acl("SETUSER", "default", "-@dangerous"));
    const own = worker();
    expect(await resultOf(coordinator())).toEqual(local);
    own.child.kill("SIGINT");
    expect((await own.done).code).toBe(130);
  });

  test.each([
    [
      "an ACL that forbids scripts",
      () => withRedis((redis) => redis.acl("SETUSER", "default", "-@scripting")),
      /NOPERM/,
    ],
    [
      "a cluster",
      async () => {
        await restartWith(
          "--cluster-enabled",
          "yes",
          "--dir",
          workshop().folder,
          "--cluster-port",
          String(await freePort()),
        );
        const redis = new Redis(server.url);
        await redis.cluster("ADDSLOTSRANGE", 0, 16_383);
        await until(async () => (await redis.cluster("INFO")).includes("cluster_state:ok"));
        redis.disconnect();
      },
      /part of a cluster/,
    ],
  ])("%s gives both ends a clear error", async (_, spoil, message) => {
    await spoil();
    for (const { done } of [worker(), coordinator()])
      expect(await done).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  });

  test.skipIf(lacksProgram("openssl"))("TLS names the server that it wants", async () => {
    const shop = machine();
    const request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost";
    await shop.launch("openssl", request.split(" ")).done;
    // As a hosted Redis does, this front serves only those who name it.
    const front = createTlsServer({ key: shop.read("key.pem"), cert: shop.read("cert.pem") }, (socket) => {
      if (socket.servername !== "localhost") socket.destroy();
      else pipeline(socket, connectTcp(server.port, "127.0.0.1"), socket, () => {});
    }).listen(0, "127.0.0.1");
    await once(front, "listening");
    const url = server.url.replace("redis:", "rediss:").replace(/127.*/, `localhost:${front.address().port}`);
    const launch = (...args) =>
      shop.launch(process.execPath, [MAIN, ...args, "s.json", "--redis", url], {
        env: { NODE_EXTRA_CA_CERTS: "cert.pem" },
      });
    started.push(launch("worker"));
    expect(await resultOf(launch("tune", "--json"))).toEqual(local);
    front.close();
  });

  test("with no worker the wait ends with the budget, is not charged, and the run resumes", async () => {
    const home = machine();
    const { code, stderr } = await start(home, "tune", "--budget", "6s").done;
    expect([code, stderr]).toEqual([1, expect.stringMatching(/no worker came[\s\S]*To resume/)]);
    // Had it been charged, the run would have used all of its budget.
    expect((await home.json("list"))[0].seconds).toBeLessThan(6);
    worker();
    expect(await resultOf(coordinator(home))).toEqual(local);
  });

  test.each(["tune", "worker"])("%s with a wrong or missing password gives a clear error", async (command) => {
    for (const login of [":hunter2@", ""]) {
      const { code, stderr } = await machine().run(
        command,
        "s.json",
        "--redis",
        `redis://${login}127.0.0.1:${server.port}`,
      );
      expect([code, stderr]).toEqual([
        1,
        `cannot use Redis at 127.0.0.1:${server.port}: the password is wrong or missing.\n`,
      ]);
    }
  });
});
