import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digest } from "../base/digest.ts";
import { plural } from "../base/wording.ts";
import { unknownName } from "../core/base/names.ts";
import type { Crew } from "../execute/crew.ts";
import type { LocalMaker } from "../execute/local-maker.ts";
import { BOT, type LevelRequest, ProgramFailure } from "../execute/maker.ts";
import { OutOfStep } from "../sources/programs/program.ts";
import { readScores, type Scores, scoreIn } from "../sources/programs/scores.ts";
import { median } from "../stats/averages.ts";
import { answersWanted } from "../study/study.ts";
import type { Watch } from "./map-source.ts";
import type { Orders } from "./orders.ts";

/** So many levels are played twice before a run. */
export const TRIAL_LEVELS = 6;

const NOT_REPEATED =
  'The bot answers the same level differently each time, so a run does not repeat, and an edit shows only in its files. To mend both, seed its random numbers with the request\'s "seed".';

/** A study's bot: its answers, each asked for once, and whether it is still the one that gave the kept answers. */
export class Bot {
  /** How many levels it has been sent. */
  plays = 0;
  /** Undefined where no answers are kept. A bot that turns out to have changed gets another. */
  shelf: string | undefined;
  readonly notes: string[] = [];
  readonly #crew: Crew;
  readonly #wanted: string[];
  /** By the level's hash: those that are being played or, with no shelf, have been. */
  readonly #asked = new Map<string, Promise<string>>();
  #files = "";

  constructor(
    readonly local: LocalMaker,
    /** On this machine. */
    readonly orders: Orders,
    readonly onNotice?: (text: string) => void,
  ) {
    this.#crew = local.bot as Crew;
    this.#wanted = answersWanted(local.study);
  }

  /** Refuses a bot that does not answer what the study asks, and returns its fingerprint. */
  async probe(levels: LevelRequest[]): Promise<string> {
    const [crew, { kept }] = [this.#crew, this.orders];
    const hashes = (answers: string[]) => answers.map(crew.protocol.hashOf);
    this.#files = digest(["bot", await crew.pin()]);
    this.shelf = kept?.shelf(this.#files, "");
    const before = [...levels.map(({ request }) => request), ...(kept?.someLevels(this.shelf as string) ?? [])].flatMap(
      (request) => {
        const answer = kept?.played(this.shelf as string, digest(request));
        return answer === undefined ? [] : { request, name: "a level that it has played before", answer };
      },
    );
    let first = await this.#answers(levels, this.orders, {});
    const again = await this.#playAgain([...levels.toReversed(), ...before]);
    const second = again.splice(0, levels.length).reverse();
    if (digest(hashes([...first, ...before.map(({ answer }) => answer)])) !== digest(hashes([...second, ...again]))) {
      const third = await this.#playAgain([...levels, ...before]);
      crew.repeats = digest(hashes(third)) === digest(hashes([...second, ...again]));
      if (crew.repeats && before.length > 0) {
        kept?.drop(this.#files);
        this.shelf = kept?.shelf(this.#files, "");
        this.onNotice?.("The bot has changed. Its kept answers are dropped, and no earlier run of it is continued.");
        first = second;
      } else {
        crew.repeats = false;
        this.notes.push(NOT_REPEATED);
      }
    }
    this.#requireAnswers(first.map(readScores), levels);
    return digest([this.#files, crew.repeats && hashes(first)]);
  }

  /** In turn, and each level once. */
  async #playAgain(levels: LevelRequest[]): Promise<string[]> {
    const answers = new Map<string, string>();
    const times: number[] = [];
    for (const level of levels) {
      if (answers.has(level.request)) continue;
      const { output, seconds } = await this.#reporting([level], this.local.play([level]));
      answers.set(level.request, output[0]);
      times.push(seconds);
    }
    this.orders.setPlayTime(median(times) ?? 0);
    return levels.map(({ request }) => answers.get(request) as string);
  }

  #requireAnswers(answers: Scores[], levels: LevelRequest[]): void {
    if (levels.length === 0) return;
    const names = [...new Set(answers.flatMap((own) => [...own.keys()]))];
    if (names.length === 0)
      throw this.#crew.refusal(
        `gave no number for any of ${plural(levels.length, "level")}, such as ${levels[0].name}. It answers like {"won": 1}.`,
      );
    const lacking = this.#wanted.find((name) => answers.every((own) => Number.isNaN(scoreIn(own, name))));
    if (lacking)
      throw this.#crew.refusal(
        `gave no number for it in ${plural(levels.length, "level")}: ${unknownName("answer", lacking, names)}`,
      );
  }

  /** What it makes of each level. Those that lack an answer that the study uses go into `unplayed`, by their hash. */
  async play(levels: LevelRequest[], orders: Orders, watch: Watch): Promise<Scores[]> {
    return (await this.#answers(levels, orders, watch)).map((answer, at) => {
      const scores = readScores(answer);
      const lacking = this.#wanted.filter((name) => Number.isNaN(scoreIn(scores, name)));
      if (lacking.length > 0)
        watch.unplayed?.set(
          digest(levels[at].request),
          `${levels[at].name}: it gave ${answer === "null" ? "null" : `no number for ${lacking.join(", ")}`}`,
        );
      return scores;
    });
  }

  async #answers(levels: LevelRequest[], orders: Orders, watch: Watch): Promise<string[]> {
    const [{ shelf }, { kept }] = [this, this.orders];
    const fresh: (LevelRequest & { key: string; resolve(answer: string): void; reject(error: unknown): void })[] = [];
    const answers = levels.map((level) => {
      const key = digest(level.request);
      const known = this.#asked.get(key) ?? (shelf && kept?.played(shelf, key));
      if (known) return known;
      this.#asked.set(key, new Promise((resolve, reject) => fresh.push({ ...level, key, resolve, reject })));
      return this.#asked.get(key) as Promise<string>;
    });
    const playing = orders.plays(fresh, watch, (at, answer) => {
      const { key, request, resolve } = fresh[at];
      this.plays++;
      if (shelf) kept?.putPlayed(shelf, key, request, answer);
      if (shelf) this.#asked.delete(key);
      resolve(answer);
    });
    this.#reporting(fresh, playing).catch((error) => {
      for (const { key, reject } of fresh) {
        this.#asked.delete(key);
        reject(error);
      }
    });
    return Promise.all(answers);
  }

  /** Call it before a result rests on the answers so far. */
  confirm(orders: Orders): Promise<void> {
    return this.#reporting([], orders.maker.confirm(BOT));
  }

  #reporting<T>(levels: LevelRequest[], work: Promise<T>): Promise<T> {
    return work.catch((error) => {
      if (error instanceof OutOfStep) this.orders.kept?.drop(this.#files);
      if (error instanceof ProgramFailure)
        error.request = levels.find(({ name }) => error.message.includes(`${name}.`))?.request;
      throw error;
    });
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
