import type { Doorway } from "./doorway.ts";
import { perRoom } from "./dungeon.ts";
import { scratchBuffer, type Workspace } from "./workspace.ts";

/**
 * How the rooms connect. A junction is whatever joins rooms: a passage (these come first), an opening or a trusted link.
 * The nodes are the rooms and then the junctions, and the neighbours of node n are `next[first[n]]` up to
 * `next[first[n + 1]]`. A junction lists its rooms. A room lists the room beyond each junction of two, and each junction
 * of more, which keeps a passage with thousands of rooms linear.
 */
export interface Graph {
  rooms: number;
  junctions: number;
  first: Int32Array;
  next: Int32Array;
}

export const countOn = ({ rooms, first }: Graph, junction: number): number =>
  first[rooms + junction + 1] - first[rooms + junction];

export function roomsOn({ rooms, first, next }: Graph, junction: number): number[] {
  const joined: number[] = [];
  for (let at = first[rooms + junction]; at < first[rooms + junction + 1]; at++) joined.push(next[at]);
  return joined;
}

const memberBuffer = scratchBuffer();

/** `doorways` come passage by passage, and each of the `pairs` is a further junction. */
export function graphOf(
  rooms: number,
  passages: number,
  doorways: Doorway[],
  pairs: [number, number][],
  workspace: Workspace,
): Graph {
  const junctions = passages + pairs.length;
  // At first it holds how many neighbours each node has.
  const first = workspace.wholes(rooms + junctions + 1).fill(0);
  const members = memberBuffer(doorways.length + 2 * pairs.length);
  const lastPassage = workspace.wholes(rooms).fill(-1);
  let listed = 0;
  for (const { room, passage } of doorways) {
    if (lastPassage[room] === passage) continue;
    lastPassage[room] = passage;
    members[listed++] = room;
    first[rooms + passage]++;
  }
  for (let pair = 0; pair < pairs.length; pair++) {
    members[listed++] = pairs[pair][0];
    members[listed++] = pairs[pair][1];
    first[rooms + passages + pair] = 2;
  }
  for (let node = rooms, at = 0; node < rooms + junctions; node++) {
    const count = first[node];
    for (const end = at + count; at < end; at++) first[members[at]] += +(count > 1);
  }
  // Then where each node's list ends. The lists are filled backwards, which leaves it at their beginnings.
  for (let node = 1; node < first.length; node++) first[node] += first[node - 1];
  const next = workspace.wholes(first[rooms + junctions]);
  const offset = next.length - listed;
  for (let node = rooms + junctions - 1; node >= rooms; node--) {
    const from = node === rooms ? 0 : first[node - 1] - offset;
    const end = first[node] - offset;
    first[node] = from + offset;
    for (let at = from; at < end; at++) {
      next[offset + at] = members[at];
      if (end - from > 1) next[--first[members[at]]] = end - from === 2 ? members[from + end - 1 - at] : node;
    }
  }
  return { rooms, junctions, first, next };
}

export const UNREACHED = -1;

export interface Routes {
  /** Hops from the nearest origin, or UNREACHED. */
  hops: Int32Array;
  /** The earliest room in the file among the neighbours one hop nearer; -1 for an origin. */
  parent: Int32Array;
  /** The rooms reached, nearest first. */
  order: Int32Array;
}

const queueBuffer = scratchBuffer();
const crossedBuffer = scratchBuffer();

export function routesFrom(origins: number[], graph: Graph, workspace: Workspace): Routes {
  const { rooms, junctions, first, next } = graph;
  const hops = workspace.wholes(rooms).fill(UNREACHED);
  const parent = workspace.wholes(rooms).fill(-1);
  const crossed = crossedBuffer(junctions).fill(0, 0, junctions);
  const queue = queueBuffer(rooms);
  let reached = 0;
  for (const origin of origins) {
    hops[origin] = 0;
    queue[reached++] = origin;
  }
  for (let done = 0; done < reached; done++) {
    const near = hops[queue[done]];
    for (let way = first[queue[done]], ways = first[queue[done] + 1]; way < ways; way++) {
      // The rooms beyond this way are a stretch of `next`: the way itself, or all that a larger junction lists.
      let from = queue[done];
      let at = way;
      let end = way + 1;
      if (next[way] >= rooms) {
        if (crossed[next[way] - rooms]++ > 0) continue;
        at = first[next[way]];
        end = first[next[way] + 1];
        for (let own = at; own < end; own++) if (next[own] < from && hops[next[own]] === near) from = next[own];
      }
      for (; at < end; at++) {
        const room = next[at];
        if (hops[room] === UNREACHED) {
          hops[room] = near + 1;
          parent[room] = from;
          queue[reached++] = room;
        } else if (hops[room] > near && from < parent[room]) parent[room] = from;
      }
    }
  }
  const order = workspace.wholes(reached);
  for (let at = 0; at < reached; at++) order[at] = queue[at];
  return { hops, parent, order };
}

/** For each room, how many others can be reached only through it. It is a depth-first search over all nodes. */
export function countGuarded(
  start: number,
  { rooms, junctions, first, next }: Graph,
  workspace: Workspace,
): Int32Array {
  const found = workspace.wholes(rooms + junctions).fill(0);
  const earliestReach = workspace.wholes(rooms + junctions);
  const tried = workspace.wholes(rooms + junctions);
  const above = workspace.wholes(rooms + junctions);
  const below = workspace.wholes(rooms + junctions).fill(0);
  const guarded = workspace.wholes(rooms).fill(0);
  let clock = 1;
  found[start] = earliestReach[start] = clock;
  tried[start] = first[start];
  for (let node = start; ; ) {
    if (tried[node] < first[node + 1]) {
      const beyond = next[tried[node]++];
      if (found[beyond] === 0) {
        found[beyond] = earliestReach[beyond] = ++clock;
        tried[beyond] = first[beyond];
        above[beyond] = node;
        node = beyond;
      } else earliestReach[node] = Math.min(earliestReach[node], found[beyond]);
    } else if (node === start) return guarded;
    else {
      const reach = earliestReach[node];
      const cutOff = below[node] + (node < rooms ? 1 : 0);
      node = above[node];
      below[node] += cutOff;
      if (node < rooms && reach >= found[node]) guarded[node] += cutOff;
      earliestReach[node] = Math.min(earliestReach[node], reach);
    }
  }
}

/** For each node, 1 if it can be reached from the start without entering one of the `barred` rooms. */
export function reachedWithout(start: number, barred: number[], { rooms, junctions, first, next }: Graph): number[] {
  const reached = perRoom(rooms + junctions, 0);
  for (const room of [start, ...barred]) reached[room] = 1;
  for (const waiting = [start]; waiting.length > 0; ) {
    const node = waiting.pop() as number;
    for (let way = first[node]; way < first[node + 1]; way++) {
      if (reached[next[way]] === 0) waiting.push(next[way]);
      reached[next[way]] = 1;
    }
  }
  for (const room of barred) reached[room] = 0;
  return reached;
}
