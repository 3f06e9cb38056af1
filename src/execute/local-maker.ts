import pLimit, { type LimitFunction } from "p-limit";
import { RunError } from "../base/errors.ts";
import { describeRequest, roomsOf, seedOf } from "../base/request.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { settingsText } from "../level/settings.ts";
import { MAP_PROTOCOL } from "../sources/programs/answers.ts";
import { ChildProcesses } from "../sources/programs/processes.ts";
import { botProtocol } from "../sources/programs/scores.ts";
import { answersWanted, type Study } from "../study/study.ts";
import { Crew } from "./crew.ts";
import { Idlers } from "./idlers.ts";
import { BOT, type Maker, type Order, type PlayOrder } from "./maker.ts";
import type { Pool, Timed } from "./pool.ts";

type Answers = Timed<string[]>;

/** So many generators and bots can take turns, each with a process for every worker, without being started anew. */
const PROGRAMS_AT_HAND = 3;

/** Makes maps and plays levels on this machine: built-in generators in the threads, and a user's programs in as many processes. */
export class LocalMaker implements Maker {
  readonly remote = false;
  /** By source; undefined where it is no program. */
  readonly crews: (Crew | undefined)[];
  readonly bot: Crew | undefined;
  readonly #processes = new ChildProcesses();
  readonly #limit: LimitFunction;

  constructor(
    readonly study: Study,
    readonly pool: Pool,
  ) {
    const { sources, play, folder } = study;
    const idlers = new Idlers(PROGRAMS_AT_HAND * pool.size);
    this.crews = sources.map((own) =>
      own.kind === "module" || own.kind === "command"
        ? new Crew(own, `the generator ${quote(own.name)}`, MAP_PROTOCOL, folder, this.#processes, idlers)
        : undefined,
    );
    this.bot = play && new Crew(play, "the bot", botProtocol(answersWanted(study)), folder, this.#processes, idlers);
    this.#limit = pLimit(pool.size);
  }

  get slots(): number {
    return this.pool.size;
  }

  #crewOf(source: number): Crew | undefined {
    return source === BOT ? this.bot : this.crews[source];
  }

  instancesOf(source: number): number {
    return this.#crewOf(source)?.inTurn.concurrency ?? Infinity;
  }

  #ask(crew: Crew, requests: string[], describe: (at: number) => string): Promise<Answers> {
    return crew.inTurn(() => this.#limit(() => crew.ask(requests, describe)));
  }

  async make({ source: index, settings, requests }: Order): Promise<Answers> {
    const [source, crew] = [this.study.sources[index], this.crews[index]];
    if (crew) {
      const lines = requests.map((own) => JSON.stringify({ seed: seedOf(own), rooms: roomsOf(own), settings }));
      const under = settingsText({ [source.name]: settings });
      return this.#ask(crew, lines, (at) => describeRequest(requests[at]) + (under && `, with ${under}`));
    }
    if (source?.kind !== "generator") throw new RunError(`the study has no generator at position ${index}.`);
    const { output, seconds } = await this.#limit(() =>
      this.pool.timed("writeBatch", {
        ...{ kind: "generate", source: source.name, generator: source.generator },
        ...{ settings: [{ minRooms: 0, settings }], ids: requests },
      }),
    ).catch((error) => {
      throw error instanceof InputError ? new InputError(`${source.place}: ${error.message}`) : error;
    });
    return { output: output.lines, seconds };
  }

  async play(levels: PlayOrder): Promise<Answers> {
    if (!this.bot) throw new RunError("the study has no bot.");
    return this.#ask(
      this.bot,
      levels.map(({ request }) => request),
      (at) => levels[at].name,
    );
  }

  async confirm(source: number): Promise<void> {
    await this.#crewOf(source)?.confirm();
  }

  async close(): Promise<void> {
    for (const crew of [...this.crews, this.bot]) crew?.stop();
    this.#processes.close();
  }
}
