import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { termsOf } from "../../dist/src/core/preset/parsed-preset.js";
import { countingOf } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const SCRATCH = mkdtempSync(join(tmpdir(), "dungeon-tuner-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));
let files = 0;

/** The path of a new file, written if there is content for it. */
export function scratch(name, content) {
  const path = join(SCRATCH, `${files++}-${name}`);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export const DEFAULT_STUDY = readStudy(inProject("studies/default.yaml"));

/** The default study as a file, with some keys replaced. */
export function defaultStudyWith(changes) {
  const goals = DEFAULT_STUDY.goals.map(({ fact, op, value }) => `${fact} ${op} ${value}`);
  return scratch("study.json", JSON.stringify({ source: { generator: "branching" }, goals, ...changes }));
}

/** One of the example studies as a file, with some keys replaced. */
export function exampleWith(name, changes) {
  const study = parse(readFileSync(inProject(`studies/${name}.yaml`), "utf8"));
  if (study.source.module) study.source.module = inProject(`studies/${study.source.module}`);
  if (study.play) study.play.command[1] = inProject(`studies/${study.play.command[1]}`);
  return scratch("study.json", JSON.stringify({ ...study, ...changes }));
}

/** The tabling task for a batch, with every fact of the default study, as for its test maps. */
export function tabulation(batch) {
  const { special, goals, buckets } = DEFAULT_STUDY;
  const facts = ["special", "closable", ...goals.map(({ fact }) => fact)];
  return {
    batch,
    spec: { special, terms: termsOf({}), goals, facts, enforced: [], counting: countingOf(DEFAULT_STUDY) },
    buckets,
    studySeed: 1,
  };
}

export function seconds(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the contenders by turns, and gives the median of each one's figure, or of each figure that it returns. */
export async function alternate(rounds, contenders) {
  const results = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, contender] of contenders.entries()) results[at].push(await contender(round));
  }
  return results.map((own) =>
    typeof own[0] === "number"
      ? median(own)
      : Object.fromEntries(Object.keys(own[0]).map((key) => [key, median(own.map((one) => one[key]))])),
  );
}

export function launch(program, args, env = {}) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "pipe"], env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (text) => {
      output[stream] += text;
    });
  }
  const done = new Promise((resolve) => child.on("error", () => resolve(-1)).on("close", resolve));
  return { child, output, done };
}

const REPORT_USAGE =
  "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";

/** A whole command, start-up included: its seconds on the clock and on the processor, and its peak resident memory. */
export const command = (...args) => commandUnder([], args);

/** `wrapper` is a program that starts it, with its arguments. */
export async function commandUnder(wrapper, args) {
  const began = performance.now();
  const [program, ...words] = [
    ...wrapper,
    process.execPath,
    "--import",
    REPORT_USAGE,
    inProject("dist/src/cli/main.js"),
    ...args,
  ];
  const { output, done } = launch(program, words);
  if ((await done) !== 0) throw new Error(output.stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output.stderr.trim().split("\n").at(-1));
  return {
    seconds: (performance.now() - began) / 1000,
    processor: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS / 1024,
  };
}

export const tuneAnew = (study, ...args) => command("tune", study, "--db", scratch("history.db"), ...args);

/** A result. `ratio` is judged against `atLeast` or `atMost`, or `ours` is where there is no peer. */
export function row(measure, unit, { ours, peer, ratio, atLeast, atMost }) {
  const judged = ratio ?? ours;
  const met = atLeast !== undefined ? judged >= atLeast : atMost !== undefined ? judged <= atMost : undefined;
  return { measure, unit, ours, peer, ratio, atLeast, atMost, met };
}

export const PYTHON = process.env.BENCH_PYTHON ?? "python3";
export const hasOptuna = async () => (await launch(PYTHON, ["-c", "import optuna"]).done) === 0;
