import pLimit from "p-limit";
import { BOT, MAX_ORDER, type Maker, type Order, type PlayOrder } from "../execute/maker.ts";
import type { KeptMaps } from "../store/kept-maps.ts";
import type { Watch } from "./map-source.ts";
import { Pace } from "./pace.ts";

/** Long enough to dwarf the cost of handing an order out, short enough that little is lost with it. */
const ORDER_SECONDS = 0.25;

/** Short, since an order that is needed now may have to wait for it. */
const SPARE_ORDER_SECONDS = 0.1;

/** Maps that will be needed later, and the shelf that they are to wait on. */
export interface Ahead extends Order {
  shelf: string;
  timed: Watch["timed"];
}

/** Gets generators' and bots' answers: from the kept maps, or from one maker, in orders of a size that suits its pace. */
export class Orders {
  readonly #paces = new Map<number, Pace>();
  readonly #limit = pLimit(2);
  /** The orders that the maker has. */
  #out = 0;
  #ahead: Ahead[] = [];
  readonly #spareOrders = new Set<Promise<unknown>>();

  constructor(
    readonly maker: Maker,
    readonly kept?: KeptMaps,
  ) {}

  /** The time on the clock that one more new map, or play, takes. */
  secondsPerMap(source: number): number {
    return this.#paceOf(source).perMap / this.slotsFor(source);
  }

  slotsFor(source: number): number {
    return Math.max(1, Math.min(this.maker.slots, this.maker.instancesOf?.(source) ?? Infinity));
  }

  /** From now on, whenever the maker would stand idle, it makes some of these and they are kept. */
  makeAhead(ahead: Ahead[]): void {
    this.#ahead = ahead;
  }

  /** Resolves once those that are being made ahead are kept, so that none is made twice. */
  async stopAhead(): Promise<void> {
    this.#ahead = [];
    await Promise.all(this.#spareOrders);
  }

  #useSpareTime(): void {
    while (this.#ahead.length > 0 && this.#out < this.slotsFor(this.#ahead[0].source)) {
      const { source, settings, requests, shelf, timed } = this.#ahead[0];
      const perMap = this.#paceOf(source).perMap || SPARE_ORDER_SECONDS;
      const some = requests.splice(0, Math.min(MAX_ORDER, Math.ceil(SPARE_ORDER_SECONDS / perMap)));
      if (requests.length === 0) this.#ahead.shift();
      const kept = this.kept?.get(shelf, settings, some) ?? [];
      const missing = some.filter((_, at) => kept[at] === undefined);
      if (missing.length === 0) continue;
      // A failure comes again when the map is needed, and is reported then.
      const order = this.#make({ source, settings, requests: missing }, shelf, timed)
        .catch(() => (this.#ahead = []))
        .finally(() => this.#spareOrders.delete(order));
      this.#spareOrders.add(order);
    }
  }

  async #make(order: Order, shelf: string | undefined, timed: Watch["timed"]): Promise<string[]> {
    this.#out++;
    const { output, seconds } = await this.maker.make(order).finally(() => this.#out--);
    this.#useSpareTime();
    if (shelf) this.kept?.put(shelf, order.settings, order.requests, output);
    this.#paceOf(order.source).add(output.length, seconds);
    timed?.(order.requests, seconds);
    return output;
  }

  #paceOf(source: number): Pace {
    if (!this.#paces.has(source)) this.#paces.set(source, new Pace());
    return this.#paces.get(source) as Pace;
  }

  /** The answer to each request. With a shelf, those on it are not made again, and new ones are kept at once. */
  async answers({ source, settings, requests }: Order, shelf: string | undefined, watch: Watch): Promise<string[]> {
    const answers = (shelf && this.kept?.get(shelf, settings, requests)) || requests.map(() => undefined);
    const missing = [...answers.keys()].filter((at) => answers[at] === undefined);
    watch.count?.(requests.length - missing.length);
    await this.#inOrders(source, missing, MAX_ORDER, async (places) => {
      watch.check?.();
      const asked = places.map((at) => requests[at]);
      const output = await this.#make({ source, settings, requests: asked }, shelf, watch.timed);
      for (const [index, at] of places.entries()) answers[at] = output[index];
      watch.count?.(asked.length);
    });
    return answers as string[];
  }

  /** Hands each answer to `take` as it comes. Here that is one by one, so that a kill loses next to none. */
  async plays(levels: PlayOrder, watch: Watch, take: (at: number, answer: string) => void): Promise<void> {
    const { maker } = this;
    await this.#inOrders(BOT, [...levels.keys()], maker.remote ? MAX_ORDER : 1, async (places) => {
      watch.check?.();
      const { output, seconds } = await maker.play(places.map((at) => levels[at]));
      this.#paceOf(BOT).add(output.length, seconds);
      for (const [index, at] of places.entries()) take(at, output[index]);
    });
  }

  /** Forgets the plays so far, which took the time that the bot needs to start. */
  setPlayTime(seconds: number): void {
    this.#paces.delete(BOT);
    this.#paceOf(BOT).add(1, seconds);
  }

  async #inOrders(source: number, missing: number[], most: number, fill: (places: number[]) => Promise<void>) {
    const [{ maker }, pace] = [this, this.#paceOf(source)];
    // An order is sized when its turn comes, by the pace known then, and puts the next one in the queue.
    const orderNext = async (): Promise<void> => {
      let next: Promise<void> | undefined;
      // Twice the slots, so that a worker finds its next order waiting.
      this.#limit.concurrency = 2 * Math.max(1, maker.slots);
      await this.#limit(async () => {
        if (missing.length === 0) return;
        const fairShare = missing.length / Math.max(1, maker.slots);
        const size = pace.perMap > 0 ? Math.ceil(Math.min(ORDER_SECONDS / pace.perMap, fairShare, most)) : 1;
        const places = missing.splice(0, size);
        next = orderNext();
        next.catch(() => {});
        await fill(places).catch((error) => {
          missing.length = 0;
          throw error;
        });
      });
      await next;
    };
    if (missing.length > 0) await orderNext();
  }
}
