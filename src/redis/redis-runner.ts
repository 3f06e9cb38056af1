import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { digest } from "../base/digest.ts";
import { messageOf, RunError } from "../base/errors.ts";
import { roomsOf, seedOf } from "../base/map-id.ts";
import { FLOOR_SETTING } from "../core/preset/requests.ts";
import { ATTEMPTS, type Timed } from "../execute/pool.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { OutOfStep } from "../programs/program-process.ts";
import { type Job, type Program, ProgramFailure, type Runner } from "../programs/runner.ts";
import { sum } from "../stats/averages.ts";
import type { Study } from "../study/study.ts";
import { studyOnFloor } from "../study/study.ts";
import { redisRefusalIn, tidyUp, WITHOUT_INFO } from "./connection.ts";
import {
  ANSWERS,
  coordinatorsOn,
  FAULT,
  type Identity,
  identityOf,
  type JobData,
  queueName,
  workersOn,
} from "./messages.ts";
import { HEARTBEAT_MS } from "./roster.ts";

const WAIT_TICK_MS = 20;
/** In seconds: long enough to find the workers that are there already. */
const LEAST_WAIT = 2;
const LONGEST_MESSAGE = 3000;

interface Pending {
  data: JobData;
  /** Whether the last heartbeat did not find it in the queue. */
  wasMissing?: boolean;
  resolve(answers: Timed<string[]>): void;
  reject(error: Error): void;
}

/** From now on the study's programs run on the workers. `patience` is how many seconds a job may wait for one. */
export async function runOnWorkers(maps: StudyMaps, redis: Redis, patience = () => Infinity): Promise<RedisRunner> {
  const runner = new RedisRunner(redis, await identityOf(maps), maps.study, patience);
  maps.programs.moveTo(runner);
  return runner;
}

/**
 * Hands jobs to workers through BullMQ, which retries them, reports their end and removes them. What is outstanding is
 * known here and not trusted to Redis: a job that Redis loses is sent again, and one that ran twice counts once.
 */
export class RedisRunner implements Runner {
  readonly isRemote = true;
  slots = 0;
  /** The time for which jobs have waited with no worker to take them. */
  secondsWaited = 0;
  #workers = 0;
  readonly #session = randomBytes(8).toString("hex");
  readonly #pending = new Map<string, Pending>();
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  #sent = 0;
  #ended: Error | undefined;

  constructor(
    readonly redis: Redis,
    readonly identity: Identity,
    readonly study: Study,
    readonly patience: () => number,
  ) {
    const options = { connection: redis, ...WITHOUT_INFO };
    const defaultJobOptions = { attempts: ATTEMPTS, removeOnComplete: true, removeOnFail: true };
    this.#queue = new Queue(queueName(identity), { ...options, defaultJobOptions }).on("error", () => {});
    // From the start of the stream, since a job may end before this has connected.
    this.#events = new QueueEvents(queueName(identity), { ...options, lastEventId: "0", autorun: false })
      .on("completed", ({ jobId, returnvalue }, eventId) => this.#complete(jobId, returnvalue, eventId))
      .on("failed", ({ jobId, failedReason }) => this.#take(jobId)?.reject(errorOf(failedReason)))
      .on("error", this.#endIfRefused);
    // It would name its connection, but before Redis 7 that is among the commands that a careful ACL forbids.
    this.#events.getBackend().setName = async () => {};
    this.#events
      .run()
      .catch((error) => this.#end(new RunError(`cannot read the workers' answers: ${messageOf(error)}`)));
    this.#keepBeating();
    this.#countWaits();
  }

  get workers(): number {
    return this.redis.status === "ready" ? this.#workers : 0;
  }

  /** Each worker sees to it that its programs are in step, and fails a job if they are not. */
  run(_: Program, job: Job): Promise<Timed<string[]>> {
    if (this.#ended) return Promise.reject(this.#ended);
    const jobId = `${this.#session}-${++this.#sent}`;
    const data = this.#dataOf(job);
    this.#queue.add("maps", data, { jobId }).catch(this.#endIfRefused);
    return new Promise((resolve, reject) => this.#pending.set(jobId, { data, resolve, reject }));
  }

  #dataOf(job: Job): JobData {
    const fingerprint = digest(this.identity);
    if (!("settings" in job))
      return { fingerprint, levels: job.requests.map(({ request, name }) => ({ request, name })) };
    const { source, settings, requests } = job;
    const floor = this.study.floors && (settings[FLOOR_SETTING] as number);
    // A worker has the fixed settings in its own copy of the study.
    const { ranges } = studyOnFloor(this.study, floor).sources[source];
    const searched = Object.entries(settings).filter(([name]) => Object.hasOwn(ranges, name));
    const maps = requests.map((request) => ({ seed: seedOf(request), rooms: roomsOf(request) }));
    return { fingerprint, source, floor, settings: Object.fromEntries(searched), maps };
  }

  #take(jobId: string): Pending | undefined {
    const pending = this.#pending.get(jobId);
    this.#pending.delete(jobId);
    return pending;
  }

  #complete(jobId: string, answers: unknown, eventId: string): void {
    // The event holds the answers, and BullMQ would keep ten thousand events.
    if (jobId.startsWith(this.#session)) this.redis.xdel(this.#queue.keys.events, eventId).catch(this.#endIfRefused);
    const pending = this.#take(jobId);
    if (!pending) return;
    const asked = "maps" in pending.data ? pending.data.maps : pending.data.levels;
    if (v.is(ANSWERS, answers) && answers.output.length === asked.length) pending.resolve(answers);
    else pending.reject(new RunError("a task failed on a worker. Its answer was malformed."));
  }

  async #keepBeating(): Promise<void> {
    while (!this.#ended) {
      await this.#beat().catch(this.#endIfRefused);
      await sleep(HEARTBEAT_MS, undefined, { ref: false });
    }
  }

  /** Says that we are here, counts the workers, sends what Redis has lost, and clears what the dead have left. */
  async #beat(): Promise<void> {
    const { redis, identity } = this;
    await coordinatorsOn(redis).sign(this.#session, identity);
    const workers = await workersOn(redis, identity).present();
    this.#workers = workers.length;
    this.slots = sum(workers.map(({ entry }) => entry.slots));

    const queued = new Set(await this.#queue.getRanges(["waiting", "active"], 0, -1));
    for (const [jobId, pending] of this.#pending) {
      // A job that has just ended is missing too, until its event arrives.
      const isLost = pending.wasMissing && !queued.has(jobId);
      pending.wasMissing = !isLost && !queued.has(jobId);
      if (isLost) await this.#queue.add("maps", pending.data, { jobId });
    }
    const alive = (await coordinatorsOn(redis).present()).map(({ id }) => id);
    for (const jobId of queued) if (!alive.includes(jobId.split("-")[0])) await this.#queue.remove(jobId);
  }

  /** It runs beside the heartbeat, which stands still while Redis is down. */
  async #countWaits(): Promise<void> {
    const isWaiting = () => this.workers === 0 && this.#pending.size > 0;
    for (let unbroken = 0; !this.#ended; ) {
      const since = isWaiting() ? performance.now() : undefined;
      await sleep(WAIT_TICK_MS, undefined, { ref: false });
      const seconds = since !== undefined && isWaiting() ? (performance.now() - since) / 1000 : 0;
      this.secondsWaited += seconds;
      unbroken = seconds && unbroken + seconds;
      if (unbroken > Math.max(LEAST_WAIT, this.patience()))
        this.#end(
          new RunError("no worker came in the time that the budget has left. The wait does not count against it."),
        );
    }
  }

  readonly #endIfRefused = (error: unknown): void => {
    const refusal = redisRefusalIn(error);
    if (refusal) this.#end(refusal);
  };

  #end(reason: Error): void {
    this.#ended ??= reason;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  async close(): Promise<void> {
    const removing = [...this.#pending.keys()].map((jobId) => this.#queue.remove(jobId));
    this.#end(new RunError("the run was stopped."));
    await tidyUp([
      coordinatorsOn(this.redis).leave(this.#session),
      Promise.allSettled(removing)
        .then(() => this.redis.del(this.#queue.keys.events))
        .then(() => this.#queue.close()),
      this.#events.close(),
      // Its own way to close would wait for a connection that has not yet been made.
      this.#events.getBackend().close(true),
    ]);
  }
}

/** Why a job failed for good, by the message of its last error. */
function errorOf(failedReason: string): RunError {
  const { success, output: fault } = v.safeParse(FAULT, failedReason);
  if (!success)
    return new RunError(`a task failed ${ATTEMPTS} times on the workers. ${failedReason.slice(0, LONGEST_MESSAGE)}`);
  if ("outOfStep" in fault) return new OutOfStep(`on a worker, ${fault.outOfStep.slice(0, LONGEST_MESSAGE)}`);
  return new ProgramFailure(`on a worker, ${fault.failure.slice(0, LONGEST_MESSAGE)}`, fault.reason.slice(0, 200));
}
