import type { Redis } from "ioredis";
import * as v from "valibot";

export const HEARTBEAT_MS = 500;
const PRESENT_MS = 5000;

/** Who is present, of those who keep saying so. Only Redis's own clock is used, as machines' clocks differ. */
export class Roster<Entry> {
  readonly #key: string;
  readonly #shape;

  constructor(
    readonly redis: Redis,
    name: string,
    entry: v.GenericSchema<Entry>,
  ) {
    this.#key = `dungeon-tuner:${name}`;
    this.#shape = v.object({ entry, seen: v.number() });
  }

  async #now(): Promise<number> {
    const [seconds, microseconds] = await this.redis.time();
    return Number(seconds) * 1000 + Number(microseconds) / 1000;
  }

  async sign(id: string, entry: Entry): Promise<void> {
    const record = JSON.stringify({ entry, seen: await this.#now() });
    await this.redis.multi().hset(this.#key, id, record).pexpire(this.#key, PRESENT_MS).exec();
  }

  async leave(id: string): Promise<void> {
    await this.redis.hdel(this.#key, id);
  }

  async present(): Promise<{ id: string; entry: Entry; seen: number }[]> {
    const [now, records] = await Promise.all([this.#now(), this.redis.hgetall(this.#key)]);
    const present = [];
    for (const [id, text] of Object.entries(records)) {
      const record = this.#read(text);
      if (record && record.seen > now - PRESENT_MS) present.push({ id, ...record });
      else await this.leave(id);
    }
    return present;
  }

  #read(text: string) {
    try {
      return v.parse(this.#shape, JSON.parse(text)) as { entry: Entry; seen: number };
    } catch {
      return undefined;
    }
  }
}
