/** Works on up to `width` items at once, and yields the results in the items' order. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const running: Promise<Result>[] = [];
  for await (const item of items) {
    const result = work(item);
    // A failure surfaces when its turn comes; until then it must not count as unhandled.
    result.catch(() => {});
    running.push(result);
    if (running.length >= width) yield await (running.shift() as Promise<Result>);
  }
  for (const result of running) yield await result;
}

export function* slices<T>(items: T[], size: number): Generator<T[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}

/** Lets a limited number through at a time, first come first served. The limit may change. */
export class Turnstile {
  #inside = 0;
  readonly #queue: (() => void)[] = [];

  constructor(readonly limit: () => number) {}

  enter(): Promise<void> {
    return new Promise((admit) => {
      this.#queue.push(admit);
      this.#admit();
    });
  }

  leave(): void {
    this.#inside--;
    this.#admit();
  }

  #admit(): void {
    for (; this.#queue.length > 0 && this.#inside < this.limit(); this.#inside++) this.#queue.shift()?.();
  }
}

/** Seconds of work per map, leaning on recent work, since code runs slowly until it has warmed up. */
export class Pace {
  #maps = 0;
  #seconds = 0;

  add(maps: number, seconds: number): void {
    this.#maps = this.#maps * 0.9 + maps;
    this.#seconds = this.#seconds * 0.9 + seconds;
  }

  get perMap(): number {
    return this.#maps > 0 ? this.#seconds / this.#maps : 0;
  }
}

/** Rejects with the signal's reason as soon as it aborts, without waiting for the work to wind down. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
