import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { connect as connectTcp, createServer } from "node:net";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import * as v from "valibot";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { StudyMaps } from "../../src/maps/study-maps.ts";
import { OutOfStep } from "../../src/programs/program-process.ts";
import { ProgramFailure } from "../../src/programs/runner.ts";
import { connect } from "../../src/redis/connection.ts";
import { coordinatorsOn, identityOf, JOB, queueName } from "../../src/redis/messages.ts";
import { RedisRunner, runOnWorkers } from "../../src/redis/redis-runner.ts";
import { admit, lend } from "../../src/redis/worker.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { BOT_STUDY, botFiles, playsIn } from "../support/bots.js";
import { DESCENT, DESCENT_FILES } from "../support/descent.js";
import { functionRunner, IN_PROCESS } from "../support/function-runner.js";
import { COMMAND, programText } from "../support/generators.js";
import { lacksProgram } from "../support/needs.js";
import { freePort, startRedis } from "../support/redis.js";
import { freshMaps, studyOf } from "../support/run-maps.js";
import trees from "../support/trees.js";
import { GOALS, MAIN, SMALL_STUDY, until, workshop } from "../support/workshop.js";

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
  const shop = workshop({ "s.json": { ...SMALL_STUDY, buckets: [], maps: STUDY.maps }, "list.mjs": list });
  const env = { DUNGEON_TUNER_REDIS: `redis://127.0.0.1:${await freePort()}` };
  const { code, stdout } = await shop.launch(
    process.execPath,
    ["--import", "./list.mjs", MAIN, "tune", "s.json", "--workers", "1"],
    { env },
  ).done;
  expect([code, /better-sqlite3/.test(stdout), /bullmq|ioredis/.test(stdout)]).toEqual([0, true, false]);
});

test("a Redis that is not there gives a clear error, and no mistake shows the password", async () => {
  const shop = machine();
  const port = await freePort();
  expect(await shop.run("tune", "s.json", "--redis", `redis://:hunter2@127.0.0.1:${port}`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(`^cannot use Redis at 127.0.0.1:${port}: .*ECONNREFUSED.*\n$`),
  });
  for (const mistake of [["--redis", "redis:/:hunter2@x"], ["--rediss=redis://:hunter2@127.0.0.1"]]) {
    expect(await shop.refusal("worker", "s.json", ...mistake)).not.toContain("hunter2");
  }
  expect(shop.has("studies")).toBe(false);
});

test("a Redis that does not answer gives a clear error", async ({ onTestFinished }) => {
  const silent = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const { port } = silent.address();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers() && silent.close());
  const refused = expect(connect(`redis://:hunter2@127.0.0.1:${port}`)).rejects.toMatchObject({
    name: "RunError",
    message: `cannot use Redis at 127.0.0.1:${port}: it does not answer.`,
  });
  await once(silent, "connection");
  await vi.advanceTimersByTimeAsync(5000);
  await refused;
  vi.runOnlyPendingTimers();
});

const LIGHT_STUDY = { source: { ...IN_PROCESS, rooms: "10..13" }, goals: GOALS };

/** A Redis for one test, and ways to start both ends on it: as commands, or in this process on plain functions. */
async function openSite(onTestFinished, serverArgs) {
  const endings = [];
  const site = {
    server: await startRedis(undefined, serverArgs),
    start(shop, ...args) {
      const command = shop.begin(...args, "s.json", "--redis", site.server.url, "--workers", "1");
      endings.push(command.stop);
      return command;
    },
    worker: (shop = machine()) => site.start(shop, "worker"),
    coordinator: (shop = machine()) => site.start(shop, "tune", "--json"),
    /** A worker that is stuck in the middle of a task, once there is a run. */
    async stuckWorker() {
      const shop = machine({ hold: "" });
      const command = site.worker(shop);
      await until(() => shop.has("held"));
      return { command, release: () => rmSync(shop.path("hold")) };
    },
    async connect() {
      const redis = await connect(site.server.url);
      endings.push(() => redis.disconnect());
      return redis;
    },
    /** `ended` gives the error with which it ends. */
    lend({ study = LIGHT_STUDY, generate = trees, runner = functionRunner({ generate }) } = {}) {
      const stop = new AbortController();
      const reports = [];
      const options = { runner, signal: stop.signal, report: (text) => reports.push(text) };
      const ended = lend(studyOf(study), site.server.url, options).catch((error) => error);
      endings.push(() => stop.abort() ?? ended);
      return { ended, reports, runner };
    },
    /** A study's maps, which the workers are to make. */
    async share(study = LIGHT_STUDY) {
      const maps = new StudyMaps(studyOf(study), { runner: functionRunner({ generate: trees }) });
      const runner = await runOnWorkers(maps, await site.connect());
      endings.push(() => runner.close());
      return maps;
    },
  };
  onTestFinished(async () => {
    for (const end of endings.toReversed()) await end();
    await site.server.kill();
  });
  return site;
}

async function resultOf(run) {
  const { code, stdout, stderr } = await run.done;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const localMaps = (study) =>
  freshMaps(new StudyMaps(studyOf(study), { runner: functionRunner({ generate: trees }) }), 9);

describe.skipIf(lacksProgram("redis-server"))("with a real Redis", () => {
  let local;
  beforeAll(async () => {
    local = await machine().json("tune", "s.json", "--workers", "1");
  });

  test("workers make and play every floor, and give the local result", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    const study = { ...DESCENT, floors: 2, maps: { train: 60, test: 40 } };
    const [home, away, alone] = [1, 2, 3].map(() => workshop({ ...DESCENT_FILES, "s.json": study }));
    site.worker(away);
    expect(await resultOf(site.coordinator(home))).toEqual(await alone.json("tune", "s.json", "--workers", "1"));
  });

  test("workers play a bot's levels, and give the local result", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    const study = { ...BOT_STUDY, maps: { train: 60, validation: 40, test: 60 } };
    const [home, away, alone] = [1, 2, 3].map(() => workshop({ ...botFiles(), "s.json": study }));
    site.worker(away);
    expect(await resultOf(site.coordinator(home))).toEqual(await alone.json("tune", "s.json", "--workers", "1"));
    // Each machine plays six levels twice, to check the bot. The coordinator plays no others.
    expect([playsIn(home).plays, playsIn(away).plays >= playsIn(alone).plays]).toEqual([12, true]);
  });

  test("workers that start first give the local result, leave no job behind, and the password goes nowhere", async ({
    onTestFinished,
  }) => {
    const site = await openSite(onTestFinished);
    const workers = [site.worker(), site.worker()];
    await until(() => workers.every(({ stderr }) => stderr.includes("Waiting for a coordinator")));
    const home = machine();
    const run = home.launch(process.execPath, [MAIN, "tune", "s.json", "--json", "--workers", "1", "--redis"], {
      env: { DUNGEON_TUNER_REDIS: site.server.url },
    });
    expect(await resultOf(run)).toEqual(local);
    expect(run.stderr).toContain("2 workers");
    const keys = await (await site.connect()).keys("bull:*");
    expect(keys.filter((key) => /-\d+(:|$)|completed|failed/.test(key.replace(/^bull:[^:]+/, "")))).toEqual([]);
    const stored = readdirSync(home.path("studies"), { withFileTypes: true }).filter((entry) => entry.isFile());
    expect(
      [
        run.stderr,
        ...workers.map(({ stderr }) => stderr),
        ...stored.map(({ name }) => readFileSync(home.path(`studies/${name}`), "latin1")),
      ].join(),
    ).not.toContain("s3cret");
  });

  test("with no worker it says so, its jobs hold no command or path, and Ctrl-C hides the password", async ({
    onTestFinished,
  }) => {
    const site = await openSite(onTestFinished);
    const run = site.coordinator();
    await until(() => run.stderr.includes("no workers"));
    const redis = await site.connect();
    await until(async () => (await redis.keys("bull:*:wait")).length > 0);
    const [jobKey] = await redis.keys("bull:*:*-[0-9]");
    expect(JSON.parse(await redis.hget(jobKey, "data"))).toEqual({
      fingerprint: expect.stringMatching(/^\w+$/),
      source: 0,
      settings: {},
      maps: expect.any(Array),
    });
    run.child.kill("SIGINT");
    const { code, stderr } = await run.done;
    expect([code, stderr.includes("s3cret"), stderr.includes("To resume")]).toEqual([130, false, true]);
    expect(await redis.keys("bull:*:*-[0-9]")).toEqual([]);
  });

  // These mostly wait, for a lock, a heartbeat or the budget, so they do that together.
  describe.concurrent("waiting", () => {
    test("with no worker the wait ends with the budget, is not charged, and the run resumes", async ({
      onTestFinished,
    }) => {
      const site = await openSite(onTestFinished);
      const home = machine();
      const { code, stderr } = await site.start(home, "tune", "--budget", "6s").done;
      expect([code, stderr]).toEqual([1, expect.stringMatching(/no worker came[\s\S]*To resume/)]);
      // Had it been charged, the run would have used all of its budget.
      expect((await home.json("list"))[0].seconds).toBeLessThan(6);
      site.worker();
      expect(await resultOf(site.coordinator(home))).toEqual(local);
    });

    test("Ctrl-C of a worker in mid-task, and kill -9 of another, change nothing", async ({ onTestFinished }) => {
      const site = await openSite(onTestFinished);
      const run = site.coordinator();
      for (const [signal, code] of [
        ["SIGINT", 130],
        ["SIGKILL", null],
      ]) {
        const { command } = await site.stuckWorker();
        command.child.kill(signal);
        expect((await command.done).code).toBe(code);
      }
      site.worker();
      expect(await resultOf(run)).toEqual(local);
    });

    test("a worker with another study, generator or version is refused, and told which", async ({ onTestFinished }) => {
      const site = await openSite(onTestFinished);
      const maps = await site.share();
      const identity = { ...(await identityOf(maps)), name: "newer", version: "99.0.0" };
      const newer = new RedisRunner(await site.connect(), identity, [], () => Infinity);
      const refused = [
        site.lend({ study: { ...LIGHT_STUDY, seed: 2 } }),
        site.lend({ generate: (request) => trees({ ...request, seed: request.seed + 1 }) }),
        site.lend({ study: { ...LIGHT_STUDY, name: "newer" } }),
      ];
      expect(await Promise.all(refused.map(({ ended }) => ended))).toMatchObject(
        [`the study "${maps.study.name}" differs`, 'the generator "gen" differs', "the version differs"].map(
          (words) => ({
            name: "InputError",
            message: expect.stringContaining(words),
          }),
        ),
      );
      await newer.close();
    });
  });

  test("kill -9 of the coordinator changes nothing", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    const home = machine();
    const run = site.coordinator(home);
    const { release } = await site.stuckWorker();
    run.child.kill("SIGKILL");
    await run.done;
    release();
    expect(await resultOf(site.coordinator(home))).toEqual(local);
  });

  test("kill -9 of Redis, restarted empty, changes nothing, though the task in hand runs twice", async ({
    onTestFinished,
  }) => {
    const site = await openSite(onTestFinished);
    const run = site.coordinator();
    const { release } = await site.stuckWorker();
    await site.server.kill();
    await until(() => /searching.*no workers/.test(run.stderr));
    site.server = await startRedis(site.server.port);
    release();
    expect(await resultOf(run)).toEqual(local);
  });

  test("two studies share one Redis, which keeps no answer that has been collected", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    const studies = [LIGHT_STUDY, { ...LIGHT_STUDY, name: "other", source: { ...IN_PROCESS, settings: { loot: 3 } } }];
    for (const study of studies) site.lend({ study });
    const shared = await Promise.all(studies.map(async (study) => freshMaps(await site.share(study), 9)));
    expect(shared).toEqual(await Promise.all(studies.map(localMaps)));
    const redis = await site.connect();
    const streams = await redis.keys("bull:*:events");
    expect(streams).toHaveLength(2);
    for (const key of streams)
      await until(async () => !String(await redis.xrange(key, "-", "+")).includes("corridors"));
  });

  test("each side checks what it receives", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    const maps = await site.share();
    const connection = await site.connect();
    const name = queueName((await coordinatorsOn(connection).present())[0].entry);
    const sloppy = new Worker(name, async () => ({ output: [], seconds: 1 }), { connection });
    await expect(freshMaps(maps, 1)).rejects.toMatchObject({
      name: "RunError",
      message: expect.stringContaining("Its answer was malformed"),
    });
    await sloppy.close();

    const { reports } = site.lend();
    const queue = new Queue(name, { connection });
    await queue.add("maps", { command: ["other"] });
    await until(() => reports.join().includes("refused a job"));
    await queue.close();
  });

  test.for([
    [new Error("no disk"), 3, { message: "a task failed 3 times on the workers. no disk" }],
    [new ProgramFailure("it failed", "why"), 3, { message: "on a worker, it failed", reason: "why" }],
    [new OutOfStep("it answered twice"), 1, { message: "on a worker, it answered twice" }],
  ])("a job that fails with %s is tried %i time(s)", async ([error, tries, reported], { onTestFinished }) => {
    const site = await openSite(onTestFinished);
    const { runner, reports } = site.lend();
    await until(() => reports.length > 0);
    runner.run = vi.fn().mockRejectedValue(error);
    const failure = await freshMaps(await site.share(), 1).catch((thrown) => thrown);
    expect(failure).toMatchObject(reported);
    expect([failure instanceof error.constructor, runner.run.mock.calls.length]).toEqual([true, tries]);
  });

  test("both ends work under an ACL that forbids INFO and CLIENT", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    await (await site.connect()).acl("SETUSER", "default", "-@dangerous", "-client");
    site.lend();
    expect(await freshMaps(await site.share(), 9)).toEqual(await localMaps(LIGHT_STUDY));
  });

  async function expectBothEndsToSay(site, message) {
    for (const start of [site.worker, site.coordinator])
      expect(await start().done).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  }

  test("an ACL that forbids scripts gives both ends a clear error", async ({ onTestFinished }) => {
    const site = await openSite(onTestFinished);
    await (await site.connect()).acl("SETUSER", "default", "-@scripting");
    await expectBothEndsToSay(site, /NOPERM/);
  });

  test("a cluster gives both ends a clear error", async ({ onTestFinished }) => {
    const clusterArgs = [
      "--cluster-enabled",
      "yes",
      "--dir",
      workshop().folder,
      "--cluster-port",
      `${await freePort()}`,
    ];
    const site = await openSite(onTestFinished, clusterArgs);
    const redis = new Redis(site.server.url);
    await redis.cluster("ADDSLOTSRANGE", 0, 16_383);
    redis.disconnect();
    await expectBothEndsToSay(site, /part of a cluster/);
  });

  test.skipIf(lacksProgram("openssl"))("TLS names the server that it wants", async ({ onTestFinished }) => {
    const { server } = await openSite(onTestFinished);
    const shop = workshop({ "s.json": { ...SMALL_STUDY, buckets: [], maps: STUDY.maps } });
    const request = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost";
    await shop.launch("openssl", request.split(" ")).done;
    // As a hosted Redis does, this front serves only those who name it.
    const front = createTlsServer({ key: shop.read("key.pem"), cert: shop.read("cert.pem") }, (socket) => {
      if (socket.servername !== "localhost") socket.destroy();
      else pipeline(socket, connectTcp(server.port, "127.0.0.1"), socket, () => {});
    }).listen(0, "127.0.0.1");
    await once(front, "listening");
    const url = server.url.replace("redis:", "rediss:").replace(/127.*/, `localhost:${front.address().port}`);
    const launch = (...args) =>
      shop.launch(process.execPath, [MAIN, ...args, "s.json", "--redis", url, "--workers", "1"], {
        env: { NODE_EXTRA_CA_CERTS: "cert.pem" },
      });
    const worker = launch("worker");
    const result = await resultOf(launch("tune", "--json"));
    worker.child.kill("SIGKILL");
    front.close();
    expect(result).toEqual(await shop.json("tune", "s.json", "--db", "local.db", "--workers", "1"));
  });

  test("a wrong or missing password gives both ends a clear error", async ({ onTestFinished }) => {
    const { port } = (await openSite(onTestFinished)).server;
    for (const command of ["tune", "worker"]) {
      for (const login of [":hunter2@", ""]) {
        expect(await machine().run(command, "s.json", "--redis", `redis://${login}127.0.0.1:${port}`)).toMatchObject({
          code: 1,
          stderr: `cannot use Redis at 127.0.0.1:${port}: the password is wrong or missing.\n`,
        });
      }
    }
  });
});
