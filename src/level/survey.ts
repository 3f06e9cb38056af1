import type { Areas } from "../dungeon/areas.ts";
import { areasOf } from "../dungeon/areas.ts";
import { type Dungeon, hasGeometry } from "../dungeon/dungeon.ts";
import { findEntrances } from "../dungeon/entrances.ts";
import type { Gating } from "../dungeon/gating.ts";
import { hasGates, readGating, staysSolvable } from "../dungeon/gating.ts";
import { findCandidates, type Routes, routesFrom } from "../dungeon/graph.ts";
import type { Doorway } from "../dungeon/layout.ts";
import { type Layout, readLayout } from "../dungeon/layout.ts";
import { factNamed, lackedBecause } from "./facts.ts";

/** One map under study. Each fact is worked out when it is first asked for. */
export class Survey {
  readonly layout: Layout;
  readonly routes: Routes;
  readonly candidates: number[];
  readonly geometry: boolean;
  /** Undefined for a map with no secret door and no lock. */
  readonly gating: Gating | undefined;
  #areas: Areas | undefined;
  #entrances: (Doorway | undefined)[] | undefined;
  readonly #known = new Map<string, number[]>();

  constructor(
    readonly dungeon: Dungeon,
    /** The room types that count as special, in lower case. */
    readonly special: readonly string[],
  ) {
    this.geometry = hasGeometry(dungeon);
    const shut = readLayout(dungeon);
    const gating = hasGates(dungeon) ? readGating(dungeon, shut) : undefined;
    const unlocks = gating !== undefined && gating.keys.size > 0;
    this.gating = gating;
    this.layout = unlocks ? readLayout(dungeon, gating.keys) : shut;
    this.#areas = unlocks ? undefined : gating?.areas;
    this.routes = routesFrom([dungeon.start], this.layout);
    const candidates = findCandidates(dungeon.start, this.layout);
    this.candidates = unlocks
      ? candidates.filter((room) =>
          staysSolvable(dungeon, gating, this.layout, this.routes, room, this.entrances[room]),
        )
      : candidates;
  }

  /** For each room, the doorway that it would keep as the final room. */
  get entrances(): (Doorway | undefined)[] {
    this.#entrances ??= findEntrances(this.layout, this.routes.parent);
    return this.#entrances;
  }

  /** Of the layout, in which the locks that can be opened are open. */
  get areas(): Areas {
    this.#areas ??= areasOf(this.dungeon, this.layout);
    return this.#areas;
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
