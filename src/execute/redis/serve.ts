import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { digest } from "../../base/digest.ts";
import { unlessAborted } from "../../base/flow.ts";
import { quote } from "../../core/base/text.ts";
import { InputError } from "../../core/runtime.ts";
import { OutOfStep } from "../../sources/programs/program.ts";
import { type Maker, type Order, ProgramFailure } from "../maker.ts";
import { HEARTBEAT_MS, refusalIn, WITHOUT_INFO } from "./link.ts";
import { coordinatorsOn, type Identity, JOB, type MapsJob, queueName, workersOn } from "./protocol.ts";

// Maps are made off this thread, so it is free to renew a short lock, and a dead worker's job soon comes back.
// That may happen any number of times: it says nothing against the job.
const RECOVERY = { lockDuration: 5000, stalledInterval: 2000, maxStalledCount: 1_000_000 };

export interface Service {
  redis: Redis;
  identity: Identity;
  maker: Maker;
  /** The order that a job stands for. Throws if the job asks for anything that this worker's study does not allow. */
  admit(job: MapsJob): Order;
  signal: AbortSignal;
  /** Called when what the worker is doing changes. */
  report(state: string): void;
}

/** Serves one study's jobs until the signal aborts, or until a coordinator of that name turns out to differ. */
export async function serve({ redis, identity, maker, admit, signal, report }: Service): Promise<never> {
  let leaving = false;
  const work = async ({ data }: { data: unknown }) => {
    if (!v.is(JOB, data) || data.fingerprint !== digest(identity))
      throw new Error("A worker refused a job that is malformed or not its study's.");
    // A job cut short by our leaving has not failed. Left unanswered, it goes to another worker.
    return ("maps" in data ? maker.make(admit(data)) : maker.play(data.levels)).catch((error) => {
      if (leaving) return new Promise(() => {});
      if (error instanceof ProgramFailure) return { failure: error.message, reason: error.reason };
      return error instanceof OutOfStep ? { outOfStep: error.message } : Promise.reject(error);
    });
  };
  const worker = new Worker(queueName(identity), work, {
    connection: redis,
    concurrency: maker.slots,
    ...RECOVERY,
    ...WITHOUT_INFO,
  });
  const refused = new AbortController();
  const endIfRefused = (error: unknown) => {
    const reason = error instanceof InputError ? error : refusalIn(error);
    if (!reason) return;
    refused.abort(reason);
    // At once, since BullMQ retries such an error without a pause.
    worker.close(true).catch(() => {});
  };
  worker.on("error", endIfRefused);
  worker.on("failed", (_, error) => report(`A job failed: ${error.message}`));

  const id = randomUUID();
  const workers = workersOn(redis, identity);
  const lastSeen = new Map<string, number>();
  let state = "";
  const beat = async () => {
    await workers.sign(id, { slots: maker.slots });
    const coordinators = await coordinatorsOn(redis).present();
    const namesakes = coordinators.filter(({ entry }) => entry.name === identity.name);
    const wanted = namesakes.some(({ entry }) => digest(entry) === digest(identity));
    // A coordinator that was just killed stays on the roster for a moment, so only one that signs again counts.
    const rival = !wanted && namesakes.find(({ id, seen }) => (lastSeen.get(id) ?? seen) < seen);
    if (rival) throw new InputError(`refused: ${difference(identity, rival.entry)}`);
    lastSeen.clear();
    for (const { id, seen } of namesakes) lastSeen.set(id, seen);

    const others = [...new Set(coordinators.map(({ entry }) => entry.name))].filter((name) => name !== identity.name);
    const aside = others.length > 0 ? ` (this Redis has another study: ${others.map(quote).join(", ")})` : "";
    const now = wanted
      ? `Serving ${quote(identity.name)}.`
      : `Waiting for a coordinator of ${quote(identity.name)}${aside}.`;
    if (now !== state) report(now);
    state = now;
  };
  try {
    for (;;) {
      const beating = beat()
        .catch(endIfRefused)
        .then(() => sleep(HEARTBEAT_MS));
      await unlessAborted(unlessAborted(beating, refused.signal), signal);
    }
  } finally {
    leaving = true;
    // Redis may be down, and leaving must not wait for it.
    await Promise.race([
      Promise.allSettled([workers.leave(id), worker.close(true)]),
      sleep(500, undefined, { ref: false }),
    ]);
  }
}

function difference(own: Identity, theirs: Identity): string {
  if (own.version !== theirs.version) {
    return `the version differs. This worker has dungeon-tuner ${own.version}, and the coordinator ${quote(theirs.version)}.`;
  }
  if (own.study !== theirs.study)
    return `the study ${quote(own.name)} differs from the coordinator's. Copy its study file here.`;
  const generator = own.generators.find(({ fingerprint }, at) => fingerprint !== theirs.generators[at]?.fingerprint);
  if (!generator) return "the bot differs from the coordinator's, in its files or in its answers.";
  return `the generator ${quote(generator.name)} differs from the coordinator's, in its files or in the maps that it makes.`;
}
