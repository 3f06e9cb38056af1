import { isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { needsPlays } from "../aims/aims.ts";
import { messageOf, RunError } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import type { Study } from "../study/study.ts";

const CONNECT_MS = 5000;

/** INFO, which BullMQ would use to learn the version, is among the commands that a careful ACL forbids. */
export const WITHOUT_INFO = { skipVersionCheck: true };

/** What Redis has answered, if asking again will not help. A lost connection is not such an answer. */
export function redisRefusalIn(error: unknown): RunError | undefined {
  const said = messageOf(error);
  const passing = /^(LOADING|BUSY|TRYAGAIN|MASTERDOWN|NOSCRIPT|UNBLOCKED)/.test(said);
  return (error as Error).name === "ReplyError" && !passing
    ? new RunError(`Redis refuses the work: ${said}`)
    : undefined;
}

function parseUrl(text: string) {
  try {
    const url = new URL(text);
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || url.search || url.hash || !/^(\/\d*)?$/.test(url.pathname))
      throw new Error();
    const host = url.hostname.replace(/^\[|\]$/g, "");
    return {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      // Hosted servers tell their customers apart by this name, which Node does not send unasked.
      tls: url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
    };
  } catch {
    // The text is not quoted, because a mistyped URL may still hold the password.
    throw new InputError(
      "the Redis URL must look like redis://:password@host:6379, with any odd characters percent-encoded.",
    );
  }
}

/** Connects or fails within seconds. Once connected it never gives up, since Redis may be restarted under it. */
export async function connect(url: string): Promise<Redis> {
  const options = parseUrl(url);
  let connected = false;
  const retryStrategy = (attempt: number) => (connected ? Math.min(100 * attempt, 1000) : null);
  const redis = new Redis({
    ...options,
    lazyConnect: true,
    enableReadyCheck: false,
    maxRetriesPerRequest: null,
    disconnectTimeout: 200,
    retryStrategy,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("it does not answer")), CONNECT_MS);
      // The listener stays, so that later errors, which reconnecting cures, are not logged.
      redis.on("error", reject);
      redis
        .connect()
        // Only a cluster objects to two keys in one command.
        .then(() => redis.exists("dungeon-tuner:a", "dungeon-tuner:b"))
        .then(resolve, reject);
    });
    connected = true;
    return redis;
  } catch (error) {
    redis.disconnect();
    const said = messageOf(error) || (error as NodeJS.ErrnoException).code || "";
    const cause = /NOAUTH|WRONGPASS|\bAUTH\b/i.test(said)
      ? "the password is wrong or missing"
      : /^(CROSSSLOT|MOVED|CLUSTERDOWN)/.test(said)
        ? "it is part of a cluster, which is not supported. Use a single server"
        : said.replaceAll(options.password ?? "\0", "***");
    throw new RunError(`cannot use Redis at ${options.host}:${options.port}: ${cause.replace(/\.$/, "")}.`);
  } finally {
    clearTimeout(timer);
  }
}

/** Refuses a study that has no work for other machines. */
export async function connectFor(study: Study, url: string): Promise<Redis> {
  const { sources } = study;
  if (needsPlays(study) || sources.some(({ kind }) => kind !== "files")) return connect(url);
  throw new InputError(
    `${sources[0].place}: this study only reads files, so there is no map-making to share over Redis.`,
  );
}

/** Waits only a moment for the tidying up at the end, since Redis may be down. */
export async function tidyUp(steps: Promise<unknown>[]): Promise<void> {
  await Promise.race([Promise.allSettled(steps), sleep(500, undefined, { ref: false })]);
}
