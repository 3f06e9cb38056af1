import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { sum } from "../stats/averages.ts";

// A game asks again for the same size until a map is kept, so its levels must be counted by the size asked for.

export interface Count {
  maps: number;
  rejected: number;
  /** The summed loss of the maps that a game would keep, and of the others. */
  keptLoss: number;
  rejectedLoss: number;
  /** The summed room counts that the maps turned out to have, and their squares. */
  rooms: number;
  squares: number;
}

/** The size that stands for the maps of files, which are asked for none. */
export const UNASKED = 0;

export const FEWEST_MAPS = 20;
const FEWEST_KEPT = 5;
/** How many standard errors the room count must follow the size asked for, to count as heeding it. */
const HEEDED = 4;

const noCount = (): Count => ({ maps: 0, rejected: 0, keptLoss: 0, rejectedLoss: 0, rooms: 0, squares: 0 });

export function addCount(to: Count, more: Count, times = 1): Count {
  for (const key of Object.keys(to) as (keyof Count)[]) to[key] += times * more[key];
  return to;
}

/** One source's maps by the room count that it was asked for. */
export class SizeCounts {
  readonly counts = new Map<number, Count>();

  /** Each part's maps count so many times. */
  static join(parts: [SizeCounts, number][]): SizeCounts {
    const joined = new SizeCounts();
    for (const [part, times] of parts)
      for (const [size, count] of part.counts) addCount(joined.#at(size), count, times);
    return joined;
  }

  #at(size: number): Count {
    if (!this.counts.has(size)) this.counts.set(size, noCount());
    return this.counts.get(size) as Count;
  }

  add(asked: number, rooms: number, rejected: number, loss: number): void {
    const count = this.#at(asked);
    count.maps++;
    count.rejected += rejected;
    count[rejected ? "rejectedLoss" : "keptLoss"] += loss / FULL_LOSS;
    count.rooms += rooms;
    count.squares += rooms * rooms;
  }

  get asked(): number[] {
    return [...this.counts.keys()].sort((a, b) => a - b);
  }

  over(sizes: number[]): Count {
    return sizes.reduce((all, size) => addCount(all, this.counts.get(size) ?? noCount()), noCount());
  }

  get meanAsked(): number {
    return sum([...this.counts].map(([size, { maps }]) => size * maps)) / this.over(this.asked).maps;
  }

  /** Whether asking for more rooms clearly gives another number of them. With one size asked, whether that is what comes. */
  get isHeeded(): boolean {
    const { maps, rooms, squares } = this.over(this.asked);
    const mean = this.meanAsked;
    if (this.counts.size === 1) return mean !== UNASKED && squares === maps * mean * mean;
    const about = (of: (gap: number, count: Count) => number) =>
      sum([...this.counts].map(([size, count]) => of(size - mean, count)));
    const spread = squares - rooms ** 2 / maps;
    const explained = about((gap, count) => gap * count.rooms) ** 2 / about((gap, count) => gap * gap * count.maps);
    return spread > 1e-6 && explained * maps > HEEDED ** 2 * (spread - explained);
  }

  /** Runs of neighbouring sizes, each with at least so many maps and so many kept, unless all together have fewer. */
  runsOf(sizes: number[], maps: number, kept = 0): number[][] {
    const runs: number[][] = [];
    let open: number[] = [];
    let count = noCount();
    for (const size of sizes) {
      open.push(size);
      addCount(count, this.#at(size));
      if (count.maps < maps || count.maps - count.rejected < kept) continue;
      runs.push(open);
      open = [];
      count = noCount();
    }
    return open.length > 0 ? [...runs.slice(0, -1), [...(runs.at(-1) ?? []), ...open]] : runs;
  }

  /** The finest runs in which the share of maps that are kept can be told. */
  strataOf(sizes: number[]): number[][] {
    return this.runsOf(sizes, FEWEST_MAPS, FEWEST_KEPT);
  }

  /** By size, how many levels a kept map stands for: where few are kept, the game goes on until it has one. */
  get weights(): Map<number, number> {
    // A size that has had a fair trial, and no map kept, gives a game no such level.
    const everKept = this.asked.filter((size) => {
      const { maps, rejected } = this.#at(size);
      return rejected < maps || maps < USUAL_ATTEMPTS;
    });
    return new Map(
      this.strataOf(everKept).flatMap((sizes) => {
        const { maps, rejected } = this.over(sizes);
        return sizes.map((size): [number, number] => [size, maps / Math.max(1, maps - rejected)]);
      }),
    );
  }
}
