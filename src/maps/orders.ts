import pLimit from "p-limit";
import type { Maker, Order } from "../execute/maker.ts";
import { MAX_ORDER } from "../execute/maker.ts";
import type { KeptMaps } from "../store/kept-maps.ts";
import type { Watch } from "./map-source.ts";
import { Pace } from "./pace.ts";

/** Long enough to dwarf the cost of handing an order out, short enough that little is lost with it. */
const ORDER_SECONDS = 0.25;

/** Gets generators' answers: from the kept maps, or from one maker, in orders of a size that suits its pace. */
export class Orders {
  readonly #paces: Pace[] = [];
  readonly #limit = pLimit(2);

  constructor(
    readonly maker: Maker,
    readonly kept?: KeptMaps,
  ) {}

  /** The time on the clock that one more new map takes to make. */
  secondsPerMap(source: number): number {
    return (
      (this.#paces[source]?.perMap ?? 0) /
      Math.max(1, Math.min(this.maker.slots, this.maker.instancesOf?.(source) ?? Infinity))
    );
  }

  /** The answer to each request. With a shelf, those on it are not made again, and new ones are kept at once. */
  async answers({ source, settings, requests }: Order, shelf: string | undefined, watch: Watch): Promise<string[]> {
    const { maker } = this;
    const answers = (shelf && this.kept?.get(shelf, settings, requests)) || requests.map(() => undefined);
    const missing = [...answers.keys()].filter((at) => answers[at] === undefined);
    watch.count?.(requests.length - missing.length);
    this.#paces[source] ??= new Pace();
    const pace = this.#paces[source];

    const fill = async (places: number[]) => {
      watch.check?.();
      const asked = places.map((at) => requests[at]);
      const { output, seconds } = await maker.make({ source, settings, requests: asked });
      if (shelf) this.kept?.put(shelf, settings, asked, output);
      pace.add(asked.length, seconds);
      watch.timed?.(asked, seconds);
      for (const [index, at] of places.entries()) answers[at] = output[index];
      watch.count?.(asked.length);
    };
    // An order is sized when its turn comes, by the pace known then, and puts the next one in the queue.
    const orderNext = async (): Promise<void> => {
      let next: Promise<void> | undefined;
      // Twice the slots, so that a worker finds its next order waiting.
      this.#limit.concurrency = 2 * Math.max(1, maker.slots);
      await this.#limit(async () => {
        if (missing.length === 0) return;
        const fairShare = missing.length / Math.max(1, maker.slots);
        const size = pace.perMap > 0 ? Math.ceil(Math.min(ORDER_SECONDS / pace.perMap, fairShare, MAX_ORDER)) : 1;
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
    return answers as string[];
  }
}
