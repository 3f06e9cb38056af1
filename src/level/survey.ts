import type { Areas } from "../dungeon/areas.ts";
import { areasOf } from "../dungeon/areas.ts";
import type { Doorway } from "../dungeon/doorway.ts";
import { type Dungeon, hasGeometry, perRoom } from "../dungeon/dungeon.ts";
import { findEntrances } from "../dungeon/entrances.ts";
import type { Gating } from "../dungeon/gating.ts";
import { hasGates, readGating } from "../dungeon/gating.ts";
import { countGuarded, type Routes, reachedWithout, routesFrom } from "../dungeon/graph.ts";
import { type Layout, readLayout } from "../dungeon/layout.ts";
import { OWN_MEMORY, ReusedMemory, type Workspace } from "../dungeon/workspace.ts";
import { FACT_NAMES, factNamed, lackedBecause } from "./facts.ts";
import { factsWithin, isRolesFact, MAX_ROOMS_WITH_ROLES } from "./roles.ts";
import { staysSolvable } from "./sealing.ts";

const PASSING = new ReusedMemory();

/** One map under study. Each fact is worked out when it is first asked for. It lasts as long as its workspace does. */
export class Survey {
  readonly layout: Layout;
  readonly routes: Routes;
  /** For each room, how many others can be reached only through it. */
  readonly guards: Int32Array;
  readonly geometry: boolean;
  /** Undefined for a map with no secret door and no lock. */
  readonly gating: Gating | undefined;
  #areas: Areas | undefined;
  readonly #candidates: (number[] | undefined)[] = [undefined, undefined];
  readonly #behind: number[][] = [];
  readonly #hops: number[][] = [];
  #entrances: Int32Array | undefined;
  /** By the number of the fact. */
  readonly #known = new Array<Float64Array | undefined>(FACT_NAMES.length);

  constructor(
    readonly dungeon: Dungeon,
    /** The room types that count as special, in lower case. */
    readonly special: readonly string[],
    readonly workspace: Workspace = OWN_MEMORY,
    /** With every secret door and lock shut. */
    shut = readLayout(dungeon, workspace),
  ) {
    this.geometry = hasGeometry(dungeon);
    const gating = hasGates(dungeon) ? readGating(dungeon, shut) : undefined;
    const unlocks = gating !== undefined && gating.keys.size > 0;
    this.gating = gating;
    this.layout = unlocks ? readLayout(dungeon, workspace, gating.keys) : shut;
    this.#areas = unlocks ? undefined : gating?.areas;
    this.routes = routesFrom([dungeon.start], this.layout.graph, workspace);
    this.guards = countGuarded(dungeon.start, this.layout.graph, workspace);
  }

  /** A number for each room, yet to be written. */
  column(): Float64Array {
    return this.workspace.numbers(this.guards.length);
  }

  /**
   * The rooms that could be final, in file order: the reachable ones, but for the start, that cut no other room off or,
   * if `guarding`, any. The deepest room guards none, so without locks there is one whenever the start reaches a room.
   */
  candidates(guarding = false): number[] {
    const known = this.#candidates[+guarding];
    if (known) return known;
    const { guards, routes } = this;
    const rooms: number[] = [];
    for (let room = 0; room < guards.length; room++)
      if (routes.hops[room] > 0 && (guarding || guards[room] === 0)) rooms.push(room);
    const solvable = this.gating?.keys.size ? rooms.filter((room) => staysSolvable(this, room)) : rooms;
    this.#candidates[+guarding] = solvable;
    return solvable;
  }

  /** For each room, 1 if every way to it from the start passes one of these, or it is one. */
  behind(rooms: number[]): number[] {
    const known = rooms.length === 1 && this.#behind[rooms[0]];
    if (known) return known;
    const { hops, order, parent } = this.routes;
    const column = perRoom(hops.length, 0);
    // Only a room whose own path passes one can be behind them, and if as many do as one room guards, they all are.
    for (const room of rooms) column[room] = 1;
    let passing = 0;
    for (let at = 1; at < order.length; at++) {
      if (column[parent[order[at]]] === 0) continue;
      column[order[at]] = 1;
      passing++;
    }
    if (passing > (rooms.length === 1 ? this.guards[rooms[0]] : 0)) {
      const reached =
        rooms.length === 1 && this.guards[rooms[0]] === 0
          ? undefined
          : reachedWithout(this.dungeon.start, rooms, this.layout.graph);
      for (const room of order) if (reached ? reached[room] : room !== rooms[0]) column[room] = 0;
    }
    if (rooms.length === 1) this.#behind[rooms[0]] = column;
    return column;
  }

  /** The hops from one room to each. */
  hopsFrom(room: number): number[] {
    this.#hops[room] ??= Array.from(routesFrom([room], this.layout.graph, PASSING.clear()).hops);
    return this.#hops[room];
  }

  /** For each room, the position among the doorways of its `entranceOf`, or -1. */
  get entrances(): Int32Array {
    this.#entrances ??= findEntrances(this.layout, this.routes.parent, this.workspace);
    return this.#entrances;
  }

  /** The doorway that a room would keep as the final room. */
  entranceOf(room: number): Doorway | undefined {
    return this.entrances[room] < 0 ? undefined : this.layout.doorways[this.entrances[room]];
  }

  /** Of the layout, in which the locks that can be opened are open. */
  get areas(): Areas {
    this.#areas ??= areasOf(this.dungeon, this.layout);
    return this.#areas;
  }

  /** With every secret door and lock an area of its own. */
  get shutAreas(): Areas {
    return this.gating?.areas ?? this.areas;
  }

  /**
   * The fact's value for each room. It means nothing for a room that cannot be reached, and a costly fact is worked
   * out only for the rooms that are `wanted`.
   */
  fact(name: string, wanted?: number[]): Float64Array {
    const { number, measure, measureRoom } = factNamed(name);
    this.#known[number] ??= measure(this);
    const column = this.#known[number];
    if (!measureRoom) return column;
    for (const room of wanted ?? this.routes.order) if (column[room] < 0) column[room] = measureRoom(this, room);
    return column;
  }

  /** Why a condition on one of these facts cannot be judged on this map, if that is so. */
  lacks(facts: readonly string[]): string | undefined {
    if (this.geometry && this.layout.links.length === 0 && this.dungeon.rooms.length <= MAX_ROOMS_WITH_ROLES)
      return undefined;
    for (const fact of facts) {
      if (isRolesFact(fact)) {
        const lack =
          this.dungeon.rooms.length > MAX_ROOMS_WITH_ROLES
            ? `the map has ${this.dungeon.rooms.length} rooms; the limit with roles is 2,000.`
            : this.lacks(factsWithin(fact));
        if (lack) return lack;
      }
      const reason = lackedBecause(fact, this);
      if (reason) return `"${fact}" cannot be measured, because ${reason}. Drop that goal or condition for such maps.`;
    }
    return undefined;
  }
}
