import { perRoom } from "./dungeon.ts";
import type { Layout } from "./layout.ts";

export const UNREACHED = -1;

export interface Routes {
  /** Hops from the nearest origin, or UNREACHED. */
  hops: number[];
  /** The earliest room in the file among the neighbours one hop nearer; -1 for an origin. */
  parent: number[];
  /** The rooms reached, nearest first. */
  order: number[];
}

export function routesFrom(origins: number[], { junctions, junctionsOf }: Layout): Routes {
  const hops = perRoom(junctionsOf.length, UNREACHED);
  const parent = perRoom(junctionsOf.length, -1);
  const crossed = perRoom(junctions.length, 0);
  const order = origins.slice();
  for (const origin of origins) hops[origin] = 0;
  for (let next = 0; next < order.length; next++) {
    const from = order[next];
    const near = hops[from];
    const ways = junctionsOf[from];
    for (let way = 0; way < ways.length; way++) {
      if (crossed[ways[way]]) continue;
      crossed[ways[way]] = 1;
      const joined = junctions[ways[way]];
      let earliest = from;
      for (let at = 0; at < joined.length; at++)
        if (joined[at] < earliest && hops[joined[at]] === near) earliest = joined[at];
      for (let at = 0; at < joined.length; at++) {
        const room = joined[at];
        if (hops[room] === UNREACHED) {
          hops[room] = near + 1;
          parent[room] = earliest;
          order.push(room);
        } else if (hops[room] > near && earliest < parent[room]) parent[room] = earliest;
      }
    }
  }
  return { hops, parent, order };
}

/** For each room, how many others can be reached only through it. */
export function countGuarded(start: number, { junctions, junctionsOf }: Layout): number[] {
  // A depth-first search over rooms and junctions alike; junction j is node `rooms + j`. A junction of two rooms,
  // as most are, is stepped over.
  const rooms = junctionsOf.length;
  const found = perRoom(rooms + junctions.length, 0);
  const earliestReach = found.slice();
  const tried = found.slice();
  const above = found.slice();
  const below = found.slice();
  const guarded = perRoom(rooms, 0);
  let clock = 1;
  found[start] = earliestReach[start] = clock;
  for (let node = start; ; ) {
    const around = node < rooms ? junctionsOf[node] : junctions[node - rooms];
    if (tried[node] < around.length) {
      let next = around[tried[node]++];
      if (node < rooms) {
        const joined = junctions[next];
        next = joined.length === 2 ? joined[0] + joined[1] - node : rooms + next;
      }
      if (found[next] === 0) {
        found[next] = earliestReach[next] = ++clock;
        above[next] = node;
        node = next;
      } else earliestReach[node] = Math.min(earliestReach[node], found[next]);
    } else if (node === start) break;
    else {
      const reach = earliestReach[node];
      const beyond = below[node] + (node < rooms ? 1 : 0);
      node = above[node];
      below[node] += beyond;
      if (node < rooms && reach >= found[node]) guarded[node] += beyond;
      earliestReach[node] = Math.min(earliestReach[node], reach);
    }
  }
  return guarded;
}

/** For each room, 1 if it can be reached from the start without entering one of the `barred`. */
export function reachedWithout(start: number, barred: number[], { junctions, junctionsOf }: Layout): number[] {
  const reached = perRoom(junctionsOf.length, 0);
  const crossed = perRoom(junctions.length, 0);
  for (const room of [start, ...barred]) reached[room] = 1;
  for (const waiting = [start]; waiting.length > 0; ) {
    for (const junction of junctionsOf[waiting.pop() as number]) {
      if (crossed[junction]++ > 0) continue;
      for (const room of junctions[junction]) {
        if (reached[room] === 0) waiting.push(room);
        reached[room] = 1;
      }
    }
  }
  for (const room of barred) reached[room] = 0;
  return reached;
}
