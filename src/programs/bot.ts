import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digest } from "../base/digest.ts";
import { count, plural } from "../base/wording.ts";
import { unknownName } from "../core/base/names.ts";
import type { Timed } from "../execute/pool.ts";
import type { LevelRequest } from "../sources/requests.ts";
import type { UserProgram } from "../sources/source.ts";
import { median } from "../stats/averages.ts";
import { answersWanted, type Study, studyOnFloor } from "../study/study.ts";
import { botProtocol, type Play, readPlay, readScores, type Scores, scoreIn } from "./bot-answers.ts";
import { CachedProgram, type ProgramContext, type Watch } from "./cached-program.ts";
import { MOST_STATE } from "./hero-state.ts";
import { Pace } from "./pace.ts";
import { MAX_JOB_SIZE, ProgramFailure } from "./runner.ts";

const NOT_REPEATED =
  'The bot answers the same level differently each time, so a run does not repeat, and an edit shows only in its files. To mend both, seed its random numbers with the request\'s "seed".';

/** The cache knows a level by the hash of its line. */
type HashedLevel = LevelRequest & { hash: string };
type PlayJob = { requests: HashedLevel[] };

const hashed = ({ request, name, hash = digest(request) }: LevelRequest & { hash?: string }): HashedLevel => ({
  request,
  name,
  hash,
});

/** A study's bot, which plays each level once. */
export class Bot extends CachedProgram<PlayJob> {
  /** How many new levels it has played. */
  plays = 0;
  /** By their hash, the levels that are being played or, without a cache, have been. */
  readonly #asked = new Map<string, Promise<string>>();

  constructor(context: ProgramContext, definition: UserProgram) {
    const { study } = context;
    super(context, definition, "the bot", botProtocol(answersWanted(study), study.floor !== undefined));
  }

  /** On this machine each play is cached as it ends, so that a kill loses next to none. */
  protected get maxJobSize(): number {
    return this.context.runner.isRemote ? MAX_JOB_SIZE : 1;
  }

  get notes(): string[] {
    return this.repeats ? [] : [NOT_REPEATED];
  }

  /** Refuses a bot that does not answer what the study asks, drops its cached plays if it has changed, and gives its fingerprint. */
  async verify(trialLevels: LevelRequest[]): Promise<string> {
    const hashOfFiles = digest(["bot", await this.pinFiles()]);
    this.cacheUnder(hashOfFiles, "");
    const sample = (this.cacheId && this.context.cache?.sampleOfLevels(this.cacheId)) || [];
    const earlier = sample
      .filter((line) => !trialLevels.some(({ request }) => request === line))
      .map((request) => ({ request, name: "a level that it has played before" }));
    const levels = [...trialLevels, ...earlier].map(hashed);
    const hashesOf = (answers: string[]) => answers.map(this.protocol.hashOf);

    let answers = await this.#playOnce(levels, {});
    const checks = hashesOf(answers).map((hash, at) => ({ job: { requests: [levels[at]] }, hash }));
    // Backwards and one by one, to catch a bot that remembers its last level.
    const differs = await this.findChanged(checks.toReversed(), 1);
    const again = await Promise.all(checks.map(({ job }) => this.askAgain(job)));
    if (differs) {
      const second = again.map(({ output }) => output[0]);
      const third = (await this.run({ requests: levels })).output;
      this.repeats = sample.length > 0 && digest(hashesOf(second)) === digest(hashesOf(third));
      if (this.repeats) {
        answers = second;
        this.dropCache();
        this.context.onNotice?.(
          "The bot has changed. Its cached answers are dropped, and no earlier run of it is continued.",
        );
      }
    }
    // The first plays took the time that the bot needs to start.
    this.pace = new Pace();
    this.pace.add(1, median(again.map(({ seconds }) => seconds)) ?? 0);

    const trialAnswers = answers.slice(0, trialLevels.length);
    if (trialLevels.length > 0)
      this.requireAnswers(trialAnswers.map(readScores), studyOnFloor(this.context.study), trialLevels[0].name);
    return digest([hashOfFiles, this.repeats && hashesOf(trialAnswers)]);
  }

  /** Refuses a bot that has never given some answer that a study, or one floor of it, uses. `example` names one of the levels. */
  requireAnswers(plays: Scores[], study: Study, example: string): void {
    const levels = plural(plays.length, "level") + (study.floor ? ` of floor ${study.floor}` : "");
    const wanted = answersWanted(study);
    const names = [...new Set(plays.flatMap((scores) => [...scores.keys()]))];
    if (names.length === 0 && (wanted.length > 0 || !study.floor))
      throw this.refusal(`gave no number for any of ${levels}, such as ${example}. It answers like {"won": 1}.`);
    const lacking = wanted.find((name) => plays.every((scores) => Number.isNaN(scoreIn(scores, name))));
    if (lacking) throw this.refusal(`gave no number for it in ${levels}: ${unknownName("answer", lacking, names)}`);
  }

  /** What it makes of each level. Those that lack a `wanted` answer go into the watch's `unplayed`. */
  async play(requests: LevelRequest[], watch: Watch, wanted = answersWanted(this.context.study)): Promise<Play[]> {
    const levels = requests.map(hashed);
    return (await this.#playOnce(levels, watch)).map((answer, at) => {
      const play = readPlay(answer);
      if ((play.state?.length ?? 0) > MOST_STATE && this.context.study.floor)
        throw this.refusal(
          `gave a "state" of ${count(play.state?.length ?? 0)} characters for ${levels[at].name}, and the limit is ${count(MOST_STATE)}. Keep only the hero in it.`,
        );
      const lacking = wanted.filter((name) => Number.isNaN(scoreIn(play.scores, name)));
      const gave = answer === "null" ? "null" : `no number for ${lacking.join(", ")}`;
      if (lacking.length > 0) watch.unplayed?.set(levels[at].hash, `${levels[at].name}: it gave ${gave}`);
      return play;
    });
  }

  /** A level that is listed twice, or that another caller is waiting for, is not sent again. */
  #playOnce(levels: HashedLevel[], { check }: Watch): Promise<string[]> {
    const unasked = new Map(levels.filter(({ hash }) => !this.#asked.has(hash)).map((level) => [level.hash, level]));
    const playing = this.answers({ requests: [...unasked.values()] }, { check });
    for (const [at, hash] of [...unasked.keys()].entries()) {
      const answer = playing.then((answers) => answers[at]);
      const forget = () => this.#asked.delete(hash);
      this.#asked.set(hash, answer);
      answer.then(this.cacheId ? forget : undefined, forget);
    }
    const answerTo = (level: HashedLevel) => {
      const answer = this.#asked.get(level.hash) as Promise<string>;
      // Another caller may fail on a different level, which says nothing against this one.
      return unasked.has(level.hash) ? answer : answer.catch(async () => (await this.#playOnce([level], { check }))[0]);
    };
    return Promise.all(levels.map(answerTo));
  }

  protected override run(job: PlayJob): Promise<Timed<string[]>> {
    return super.run(job).catch((error) => {
      if (error instanceof ProgramFailure)
        error.request = job.requests.find(({ name }) => error.message.includes(`${name}.`))?.request;
      throw error;
    });
  }

  protected readCache({ requests }: PlayJob): (string | undefined)[] {
    const { cacheId } = this;
    return cacheId ? requests.map(({ hash }) => this.context.cache?.getPlay(cacheId, hash)) : [];
  }

  protected writeCache({ requests }: PlayJob, answers: string[]): void {
    this.plays += requests.length;
    for (const [at, { hash, request }] of requests.entries())
      if (this.cacheId) this.context.cache?.putPlay(this.cacheId, hash, request, answers[at]);
  }
}

/** Runs `work`. If it ends on a level that the bot cannot play, that is saved for the user to try. */
export function savingFailedLevel<T>(work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    if (!(error instanceof ProgramFailure) || error.request === undefined) throw error;
    const path = join(mkdtempSync(join(tmpdir(), "dungeon-tuner-")), "level.json");
    writeFileSync(path, `${error.request}\n`);
    error.message += `\nThe line that it was sent is in ${path}`;
    throw error;
  });
}
