import { type Dungeon, hasGeometry } from "../dungeon/dungeon.ts";
import { findCandidates, type Routes, routesFrom } from "../dungeon/graph.ts";
import { type Layout, readLayout } from "../dungeon/layout.ts";
import { factNamed, lackedBecause } from "./facts.ts";

/** One map under study. Each fact is worked out when it is first asked for. */
export class Survey {
  readonly layout: Layout;
  readonly routes: Routes;
  readonly candidates: number[];
  readonly geometry: boolean;
  readonly #known = new Map<string, number[]>();

  constructor(
    readonly dungeon: Dungeon,
    /** The room types that count as special, in lower case. */
    readonly special: readonly string[],
  ) {
    this.geometry = hasGeometry(dungeon);
    this.layout = readLayout(dungeon);
    this.routes = routesFrom([dungeon.start], this.layout);
    this.candidates = findCandidates(dungeon.start, this.layout);
  }

  /** The fact's value for each room. It means nothing for a room that cannot be reached. */
  fact(name: string): number[] {
    let column = this.#known.get(name);
    if (!column) {
      column = factNamed(name).measure(this);
      this.#known.set(name, column);
    }
    return column;
  }

  /** Why a condition on one of these facts cannot be judged on this map, if that is so. */
  lacks(facts: readonly string[]): string | undefined {
    for (const fact of facts) {
      const reason = lackedBecause(fact, this);
      if (reason) return `"${fact}" cannot be measured, because ${reason}. Drop that goal or condition for such maps.`;
    }
    return undefined;
  }
}
