import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Queue } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { digest } from "../../base/digest.ts";
import { RunError } from "../../base/errors.ts";
import { roomsOf, seedOf } from "../../base/request.ts";
import { OutOfStep } from "../../sources/programs/program.ts";
import type { Source } from "../../sources/source.ts";
import { sum } from "../../stats/averages.ts";
import { type Maker, type Order, type PlayOrder, ProgramFailure } from "../maker.ts";
import { ATTEMPTS, type Timed } from "../pool.ts";
import { HEARTBEAT_MS, refusalIn, WITHOUT_INFO } from "./link.ts";
import {
  ANSWERS,
  coordinatorsOn,
  FAILURE,
  type Identity,
  type JobData,
  OUT_OF_STEP,
  queueName,
  workersOn,
} from "./protocol.ts";

const POLL_MS = 10;
/** In seconds: long enough to find the workers that are there already. */
const LEAST_WAIT = 2;
/** In case nobody is left to collect and remove a job. */
const KEEP = { age: 600 };

interface Pending {
  data: JobData;
  failures: number;
  resolve(answers: Timed<string[]>): void;
  reject(error: Error): void;
}

/**
 * Hands orders to workers through BullMQ. What is outstanding is known here and not trusted to Redis: a job that
 * Redis loses is sent again, and an order is settled by its first answer, so one that ran twice counts once.
 */
export class RedisMaker implements Maker {
  readonly remote = true;
  slots = 0;
  /** The time for which orders have waited with no worker to take them. */
  secondsWaited = 0;
  #workers = 0;
  #wait = { since: 0, seconds: 0 };
  readonly #session = randomBytes(8).toString("hex");
  readonly #pending = new Map<string, Pending>();
  readonly #queue: Queue;
  #sent = 0;
  #ended: Error | undefined;

  constructor(
    readonly redis: Redis,
    readonly identity: Identity,
    readonly sources: Source[],
    /** How many seconds it may wait for a worker. */
    readonly patience: () => number,
  ) {
    this.#queue = new Queue(queueName(identity), {
      connection: redis,
      ...WITHOUT_INFO,
      defaultJobOptions: { removeOnComplete: KEEP, removeOnFail: KEEP },
    });
    this.#queue.on("error", () => {});
    this.#repeat(HEARTBEAT_MS, () => this.#reconcile());
    this.#repeat(POLL_MS, () => this.#collect());
    this.#repeat(POLL_MS, async () => this.#countWait());
  }

  get workers(): number {
    return this.redis.status === "ready" ? this.#workers : 0;
  }

  make({ source, settings, requests }: Order): Promise<Timed<string[]>> {
    // A worker has the fixed settings in its own copy of the study.
    const searched = Object.entries(settings).filter(([name]) => Object.hasOwn(this.sources[source].ranges, name));
    return this.#send({
      fingerprint: digest(this.identity),
      source,
      settings: Object.fromEntries(searched),
      maps: requests.map((request) => ({ seed: seedOf(request), rooms: roomsOf(request) })),
    });
  }

  play(levels: PlayOrder): Promise<Timed<string[]>> {
    return this.#send({
      fingerprint: digest(this.identity),
      levels: levels.map(({ request, name }) => ({ request, name })),
    });
  }

  #send(data: JobData): Promise<Timed<string[]>> {
    return new Promise((resolve, reject) =>
      this.#ended ? reject(this.#ended) : this.#submit({ data, failures: 0, resolve, reject }),
    );
  }

  #submit(order: Pending): void {
    const id = `${this.#session}-${++this.#sent}`;
    this.#pending.set(id, order);
    // If this is lost, the next heartbeat notices.
    this.#queue.add("maps", order.data, { jobId: id }).catch((error) => this.#endIfRefused(error));
  }

  async #repeat(pause: number, work: () => Promise<void>): Promise<void> {
    while (!this.#ended) {
      await work().catch((error) => {
        this.#endIfRefused(error);
      });
      await sleep(pause, undefined, { ref: false });
    }
  }

  #endIfRefused(error: unknown): void {
    const refusal = refusalIn(error);
    if (refusal) this.#end(refusal);
  }

  #countWait(): void {
    const now = performance.now();
    const waiting = this.workers === 0 && this.#pending.size > 0;
    const step = waiting && this.#wait.since > 0 ? (now - this.#wait.since) / 1000 : 0;
    this.secondsWaited += step;
    this.#wait = waiting ? { since: now, seconds: this.#wait.seconds + step } : { since: 0, seconds: 0 };
    if (this.#wait.seconds <= Math.max(LEAST_WAIT, this.patience())) return;
    this.#end(new RunError("no worker came in the time that the budget has left. The wait does not count against it."));
  }

  /** Each worker sees to its own programs, and reports one that is out of step in place of an answer. */
  async confirm(): Promise<void> {}

  async #collect(): Promise<void> {
    if (this.#pending.size === 0) return;
    const finished = await this.#queue.getRanges(["completed", "failed"], 0, -1);
    const collect = async (id: string) => {
      const job = await this.#queue.getJob(id);
      if (job) this.#settle(id, job);
      await this.#queue.remove(id);
    };
    await Promise.all(finished.filter((id) => id.startsWith(this.#session)).map(collect));
  }

  #settle(id: string, { returnvalue, failedReason }: Job): void {
    const order = this.#pending.get(id);
    if (!order) return;
    this.#pending.delete(id);
    const asked = "maps" in order.data ? order.data.maps : order.data.levels;
    if (v.is(ANSWERS, returnvalue) && returnvalue.output.length === asked.length) order.resolve(returnvalue);
    else if (v.is(OUT_OF_STEP, returnvalue))
      order.reject(new OutOfStep(`on a worker, ${returnvalue.outOfStep.slice(0, 3000)}`));
    else if (++order.failures < ATTEMPTS) this.#submit(order);
    else if (v.is(FAILURE, returnvalue))
      order.reject(
        new ProgramFailure(`on a worker, ${returnvalue.failure.slice(0, 3000)}`, returnvalue.reason.slice(0, 200)),
      );
    else
      order.reject(
        new RunError(
          `a task failed ${ATTEMPTS} times on the workers. ${failedReason?.slice(0, 3000) ?? "Its answer was malformed."}`,
        ),
      );
  }

  /** Says that we are here, counts the workers, sends what Redis has lost, and clears what the dead have left. */
  async #reconcile(): Promise<void> {
    const { redis, identity } = this;
    await coordinatorsOn(redis).sign(this.#session, identity);
    const workers = await workersOn(redis, identity).present();
    this.#workers = workers.length;
    this.slots = sum(workers.map(({ entry }) => entry.slots));

    const expected = [...this.#pending.keys()];
    const known = new Set(await this.#queue.getRanges(["waiting", "active", "completed", "failed"], 0, -1));
    for (const id of expected) {
      const order = this.#pending.get(id);
      if (order && !known.has(id)) await this.#queue.add("maps", order.data, { jobId: id });
    }
    const alive = (await coordinatorsOn(redis).present()).map(({ id }) => id);
    for (const id of known) if (!alive.includes(id.split("-")[0])) await this.#queue.remove(id);
    await this.#dropEvents();
  }

  /** BullMQ copies every answer into a stream of events, which nobody here reads. */
  #dropEvents(): Promise<number> {
    return this.redis.del(this.#queue.keys.events);
  }

  #end(reason: Error): void {
    this.#ended ??= reason;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  async close(): Promise<void> {
    const unfinished = [...this.#pending.keys()];
    this.#end(new RunError("the run was stopped."));
    const tidy = async () => {
      await Promise.all([
        coordinatorsOn(this.redis).leave(this.#session),
        ...unfinished.map((id) => this.#queue.remove(id)),
      ]);
      await this.#dropEvents();
      await this.#queue.close();
    };
    // Redis may be down, and stopping must not wait for it.
    await Promise.race([tidy().catch(() => {}), sleep(500, undefined, { ref: false })]);
  }
}
