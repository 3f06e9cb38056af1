import { readExamples } from "../../src/examples/example.ts";
import { learn } from "../../src/examples/learn.ts";
import { withMaps } from "../../src/maps/study-maps.ts";
import { runText } from "../../src/report/run/describe.ts";
import { DEFAULT_DATABASE } from "../../src/store/location.ts";
import { DescentRounds } from "../../src/tune/floors/descent-rounds.ts";
import { Rounds } from "../../src/tune/rounds.ts";
import { functionRunner, IN_PROCESS } from "./function-runner.js";
import { MemoryRecorder } from "./memory-recorder.js";
import { studyOf } from "./run-maps.js";
import trees from "./trees.js";

/** A module must exist, and a command need not. The name stays, since the seeds follow from it. */
const withoutModule = ({ module, ...source }) =>
  module ? { name: /(\w+)\.mjs$/.exec(module)[1], ...IN_PROCESS, ...source } : source;

/** Reads a study whose modules are not in any folder. */
export const inMemoryStudy = ({ source, play, ...rest }) =>
  studyOf({ ...rest, source: [source].flat().map(withoutModule), play: play && IN_PROCESS });

/** Runs `work` with a study's maps on one thread. `generate` and `play` stand in for the programs that it names. */
export const withMapsInMemory = (study, { generate = trees, play }, work) =>
  withMaps(study, { workers: 1, runner: functionRunner({ generate, play }) }, work);

/**
 * Tunes a study with no database, no child process and a `clock` that stands still. Gives the `result` that `tune --json`
 * would, the `summary` and `details` of `show`, and what the programs were `asked`. Pass a `recorder` again to resume.
 */
export async function tuneInMemory(definition, { recorder = new MemoryRecorder(), clock = () => 0, ...programs } = {}) {
  const study = inMemoryStudy(definition);
  const lesson = study.examples && learn((await readExamples(study)).examples, study);
  return withMapsInMemory(lesson?.study ?? study, programs, async (maps) => {
    await maps.prepare();
    await maps.verifyBot();
    const last = await new (study.floors ? DescentRounds : Rounds)(maps, recorder, clock, lesson).run();
    recorder.concludeRound(last);
    const result = JSON.parse(JSON.stringify(last.result));
    const record = { study: maps.study, inputs: maps.inputs };
    const shown = (withDetails) => runText(result, record, DEFAULT_DATABASE, withDetails);
    return { result, summary: shown(false), details: shown(true), asked: maps.programs.runner.asked };
  });
}

/** The result of a study that has one bucket. */
export const bucketInMemory = async (definition, programs) =>
  (await tuneInMemory(definition, programs)).result.buckets[0];
