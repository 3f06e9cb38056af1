import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { parse } from "yaml";
import { cleanUps } from "./clean-up.js";
import { NODE_FLAGS } from "./node-flags.js";
import { startResident } from "./residents.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/src/cli/main.js");

export const GOALS = ["depthShare >= 0.7", "area >= 42", "turns >= 2", "specialDistance >= 2"];
export const SMALL_STUDY = {
  source: { generator: "branching" },
  goals: GOALS,
  maps: { train: 400, validation: 300, test: 800 },
};

/** An empty folder in which to use the command as a user would. Objects among `files` are written as JSON. */
export function workshop(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "dungeon-tuner-")));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const shop = {
    folder,
    path,
    has: (name) => existsSync(path(name)),
    read: (name) => readFileSync(path(name), "utf8"),
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(
        path(name),
        typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 1),
      );
    },
    launch(program, args, { input = "", env, cwd = folder } = {}) {
      const child = spawn(program, args, { cwd, env: { ...process.env, npm_command: "", ...env } });
      cleanUps.push(() => child.kill("SIGKILL"));
      const process_ = { child, stdout: "", stderr: "" };
      for (const stream of ["stdout", "stderr"]) {
        child[stream].setEncoding("utf8").on("data", (text) => {
          process_[stream] += text;
        });
      }
      child.stdin.on("error", () => {}).end(input);
      process_.done = new Promise((resolve) =>
        child.on("close", (code, signal) => resolve({ ...process_, code, signal })),
      );
      return process_;
    },
    /** In a process of its own. */
    start: (...args) => shop.launch(process.execPath, [...NODE_FLAGS, MAIN, ...args]),
    /** In one that serves other commands afterwards, unless it is killed. */
    begin: (...args) => startResident(args, folder),
    run: (...args) => shop.begin(...args).done,
    /** The output of a command that must succeed. */
    async text(...args) {
      const { code, stdout, stderr } = await shop.run(...args);
      expect(code, stderr).toBe(0);
      return stdout;
    },
    json: async (...args) => JSON.parse(await shop.text(...args, "--json")),
    /** The message of a command that must refuse its input. */
    async refusal(...args) {
      const { code, stderr } = await shop.run(...args);
      expect(code, stderr).toBe(2);
      expect(stderr).not.toMatch(/^\s+at /m);
      return stderr;
    },
  };
  for (const [name, content] of Object.entries(files)) shop.write(name, content);
  return shop;
}

/** The result of a study, tuned in an empty folder by a process that is already up to speed. */
export const resultOf = (study, ...options) => workshop({ "s.json": study }).json("tune", "s.json", ...options);

export async function until(condition) {
  while (!(await condition())) await sleep(15);
}

/** One of the example studies, in a file of its own, on fewer maps. */
export function roughExample(name, precision = 5) {
  const study = parse(readFileSync(join(ROOT, "studies", `${name}.yaml`), "utf8"));
  if (study.source.module) study.source.module = join(ROOT, "studies", study.source.module);
  return workshop({ "study.json": { ...study, maps: undefined, precision } });
}

export const jsonLines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join("");
export const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Whether a process is alive. One that is dead but not yet collected by its parent is not. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
