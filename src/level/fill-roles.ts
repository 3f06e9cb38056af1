import { perRoom } from "../dungeon/dungeon.ts";
import { UNREACHED } from "../dungeon/graph.ts";
import type { Test } from "./condition.ts";
import { passes } from "./condition.ts";
import { factNamed, shareOfLargest } from "./facts.ts";
import { Locks } from "./locks.ts";
import type { Role, RoleFact } from "./roles.ts";
import type { Survey } from "./survey.ts";

/** Why a role stays empty, where none of its own goals is to blame. */
const REASONS = [
  "no room is free",
  "the room that it opens cannot be shut",
  "its key would lie behind a lock",
  "a role that it names is empty",
];
const [NO_ROOM, UNSHUTTABLE, LOCKED_IN, DEPENDENT] = REASONS.keys();
const FAULTS_PER_ROLE = 64;
const IS_ONE: Test = { value: 1, below: 0, at: 1, above: 0 };

/** Whether it runs from 0 to 1, and so is weighed as it is. */
export const isBounded = ({ fact, of }: RoleFact): boolean =>
  of === undefined ? factNamed(fact).bounded === true : fact === "behind";

/** Where the roles go, for one final room. */
export class Placement {
  /** The final room's, and then each role's that has had its turn. One that could not be filled has none. */
  readonly rooms: number[][];
  readonly locks: Locks;
  /** 1 for a room that is special, or has a role. */
  readonly #taken: number[];

  constructor(
    readonly map: Survey,
    final: number,
  ) {
    this.rooms = [[final]];
    this.locks = new Locks(map, final);
    const special = map.fact("special");
    this.#taken = perRoom(special.length, 0);
    for (let room = 0; room < special.length; room++) this.#taken[room] = special[room] | 0;
    this.#taken[final] = 1;
  }

  /** Gives the next role its rooms, or returns why it gets none: a position in REASONS and then in its goals. */
  fill(role: Role): number | undefined {
    const suitable = this.suitable(role);
    const rooms = typeof suitable === "number" ? [] : this.#best(role, suitable);
    this.rooms.push(rooms);
    if (typeof suitable === "number") return suitable;
    for (const room of rooms) this.#taken[room] = 1;
    if (role.opens !== undefined) this.locks.add(role.name, this.rooms[role.opens], rooms);
    return undefined;
  }

  /** The rooms that the next role could take, or why there are too few. */
  suitable({ name, goals, count, prefer, opens }: Role): number[] | number {
    const isEmpty = ({ of }: { of?: number }) => of !== undefined && this.rooms[of].length === 0;
    if (goals.some(isEmpty) || prefer.some(isEmpty) || isEmpty({ of: opens })) return DEPENDENT;
    const [taken, { hops }] = [this.#taken, this.map.routes];
    const left = perRoom(hops.length, 0);
    let kept = 0;
    for (let room = 0; room < hops.length; room++) if (hops[room] > 0 && taken[room] === 0) left[kept++] = room;
    if (kept < count) return NO_ROOM;
    const keep = (values: ArrayLike<number>, test: Test) => {
      const before = kept;
      kept = 0;
      for (let at = 0; at < before; at++) {
        left[kept] = left[at];
        kept += passes(values[left[at]], test);
      }
      return kept >= count;
    };
    for (let at = 0; at < goals.length; at++)
      if (!keep(this.#column(goals[at]), goals[at].test)) return REASONS.length + at;
    if (opens !== undefined) {
      if (!this.locks.canShut(this.rooms[opens])) return UNSHUTTABLE;
      if (!keep(this.locks.reachedWithout(name, this.rooms[opens]), IS_ONE)) return LOCKED_IN;
    }
    return left.slice(0, kept);
  }

  /** The best by `prefer`, and the earliest on a tie. */
  #best({ count, prefer }: Role, rooms: number[]): number[] {
    if (rooms.length === 1) return rooms;
    const scores = rooms.map(() => 0);
    for (const term of prefer) {
      const values = this.#column(term);
      const scaled = isBounded(term) ? values : shareOfLargest(values, []);
      for (let at = 0; at < rooms.length; at++) scores[at] += scaled[rooms[at]] * term.weight;
    }
    const best: number[] = [];
    while (best.length < count) {
      let top = 0;
      for (let at = 1; at < rooms.length; at++) if (scores[at] > scores[top]) top = at;
      best.push(rooms[top]);
      scores[top] = -Infinity;
    }
    return best;
  }

  /** Relations are 0 for a room that cannot be reached. */
  #column({ fact, of }: RoleFact): ArrayLike<number> {
    const { map } = this;
    if (of === undefined) return map.fact(fact);
    const [others, depths] = [this.rooms[of], map.routes.hops];
    if (fact === "behind") return map.behind(others);
    const hops = others.map((other) => map.hopsFrom(other));
    const column = perRoom(depths.length, 0);
    for (let room = 0; room < depths.length; room++) {
      if (depths[room] === UNREACHED) continue;
      let nearest = 0;
      for (let other = 1; other < others.length; other++) if (hops[other][room] < hops[nearest][room]) nearest = other;
      column[room] = hops[nearest][room] + (fact === "detour" ? depths[room] - depths[others[nearest]] : 0);
    }
    return column;
  }
}

/** 0 if every role can be filled. Otherwise it stands for the first that cannot, and why: see `describeFault`. */
export function firstFault(map: Survey, roles: Role[], final: number): number {
  const placement = new Placement(map, final);
  for (const [at, role] of roles.entries()) {
    // Which rooms the last role takes makes no difference.
    const reason = at === roles.length - 1 ? placement.suitable(role) : placement.fill(role);
    if (typeof reason === "number") return 1 + at * FAULTS_PER_ROLE + reason;
  }
  return 0;
}

/** `on` is the goal that left too few rooms, or another reason in words. */
export function describeFault(roles: Role[], fault: number): { role: string; on: string } {
  const { name, goals } = roles[Math.floor((fault - 1) / FAULTS_PER_ROLE)];
  const reason = (fault - 1) % FAULTS_PER_ROLE;
  return { role: name, on: REASONS[reason] ?? goals[reason - REASONS.length].text };
}
