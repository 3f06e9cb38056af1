import { NONE } from "../base/dungeon.ts";
import type { Gate } from "../layout/gates.ts";
import type { Layout } from "../layout/layout.ts";
import { divide, type int, wholes } from "../runtime.ts";
import { type Routes, UNREACHED } from "./routes.ts";

// Depth that follows the keys. A walker spreads from the start, a hop at a time, and waits at each lock. Where it finds a
// key, a bearer of that key spreads from there, and a lock opens for all when its keys' bearers have got to it.

const WALKER = 0;
/** So many bearers share a list of the nodes that they have met, with a bit each. */
const BEARERS_A_LIST = 30;

interface Spread {
  layout: Layout;
  routes: Routes;
  depth: int;
  /** The walker's nodes to leave at this depth, and the bearers', each after its bearer; and the bearers' for the next. */
  walking: int[];
  bearing: int[];
  later: int[];
  /** By key: its bearer, from 1. By bearer: its bit, its list, and how many of its locks it has yet to get to. */
  bearers: Map<string, int>;
  bits: int[];
  met: Int32Array[];
  shutLocks: int[];
  /** By node: how many keys a lock still lacks, whose bearers open it, and the bearers that wait there. */
  lacking: Int32Array;
  openers: Map<int, int[]>;
  waiting: Map<int, int[]>;
}

/** Every way has hops and a parent here. A lock has the hops at which it opens. */
export function routesByKeys(layout: Layout, start: int): Routes {
  const { nodes } = layout.graph;
  const routes: Routes = { hops: wholes(nodes, UNREACHED), parent: wholes(nodes, NONE), order: [start] };
  const spread: Spread = {
    layout,
    routes,
    depth: 0,
    walking: [],
    bearing: [],
    later: [],
    bearers: new Map(),
    bits: [0],
    met: [routes.hops],
    shutLocks: [0],
    lacking: wholes(nodes, 0),
    openers: new Map(),
    waiting: new Map(),
  };
  for (const gate of layout.gates)
    if (gate.lock.id !== "" && layout.graph.shut[gate.node] === 0) addLockFor(spread, gate);
  const { order } = routes;
  routes.hops[start] = 0;
  let left = 0;
  while (left < order.length || spread.later.length > 0) {
    spread.walking = order.slice(left, order.length);
    spread.bearing = spread.later;
    spread.later = [];
    left = order.length;
    spreadAtDepth(spread);
    spread.depth++;
  }
  return routes;
}

function addLockFor(spread: Spread, gate: Gate): void {
  const { bearers, bits, met, shutLocks } = spread;
  const openers: int[] = [];
  for (const key of gate.lock.keys) {
    if (!bearers.has(key)) {
      const isFirstOfList = bearers.size === BEARERS_A_LIST * divide(bearers.size, BEARERS_A_LIST);
      met.push(isFirstOfList ? wholes(spread.lacking.length, 0) : met[met.length - 1]);
      bits.push(isFirstOfList ? 1 : 2 * bits[bits.length - 1]);
      bearers.set(key, shutLocks.length);
      shutLocks.push(0);
    }
    const bearer = bearers.get(key) as int;
    shutLocks[bearer]++;
    openers.push(bearer);
  }
  spread.openers.set(gate.node, openers);
  spread.lacking[gate.node] = openers.length;
}

/** The walker goes first, so it is never behind a bearer. */
function spreadAtDepth(spread: Spread): void {
  const { walking, bearing } = spread;
  let walked = 0;
  let borne = 0;
  while (walked < walking.length || borne < bearing.length) {
    if (walked < walking.length) {
      walkOn(spread, walking[walked]);
      walked++;
    } else {
      if (spread.shutLocks[bearing[borne]] > 0) bearOn(spread, bearing[borne], bearing[borne + 1]);
      borne += 2;
    }
  }
}

function walkOn(spread: Spread, node: int): void {
  const { layout, depth } = spread;
  const { rooms, shut } = layout.graph;
  const { first, items } = layout.graph.onward;
  const { hops, parent, order } = spread.routes;
  const from = node < rooms ? node : parent[node];
  if (node < rooms) {
    for (const key of layout.dungeon.rooms[node].keys) {
      const bearer = spread.bearers.get(key) ?? WALKER;
      if (bearer === WALKER) continue;
      meets(spread, bearer, node);
      queueBearer(spread.bearing, bearer, node);
    }
  }
  const end = first[node + 1];
  for (let arc = first[node]; arc < end; arc++) {
    const next = items[arc];
    const further = next < rooms ? depth + 1 : depth;
    const known = hops[next];
    if (known === UNREACHED ? shut[next] === 1 : known !== further || parent[next] <= from) continue;
    hops[next] = further;
    parent[next] = from;
    if (next < rooms && known === UNREACHED) order.push(next);
    if (next >= rooms && spread.lacking[next] === 0) spread.walking.push(next);
  }
}

function bearOn(spread: Spread, bearer: int, node: int): void {
  const { lacking, waiting } = spread;
  const { rooms, shut } = spread.layout.graph;
  const { first, items } = spread.layout.graph.onward;
  const end = first[node + 1];
  for (let arc = first[node]; arc < end; arc++) {
    const next = items[arc];
    if (shut[next] === 1 || !meets(spread, bearer, next)) continue;
    if (lacking[next] > 0 && (spread.openers.get(next) as int[]).includes(bearer)) bringKey(spread, bearer, next);
    if (lacking[next] === 0) queueBearer(next < rooms ? spread.later : spread.bearing, bearer, next);
    else if (waiting.has(next)) (waiting.get(next) as int[]).push(bearer);
    else waiting.set(next, [bearer]);
  }
}

function bringKey(spread: Spread, bearer: int, lock: int): void {
  spread.shutLocks[bearer]--;
  spread.lacking[lock]--;
  if (spread.lacking[lock] > 0) return;
  spread.routes.hops[lock] = spread.depth;
  spread.walking.push(lock);
  if (spread.waiting.has(lock))
    for (const other of spread.waiting.get(lock) as int[]) queueBearer(spread.bearing, other, lock);
}

/** Whether it is the first time. */
function meets(spread: Spread, bearer: int, node: int): boolean {
  const met = spread.met[bearer];
  if ((met[node] & spread.bits[bearer]) !== 0) return false;
  met[node] += spread.bits[bearer];
  return true;
}

function queueBearer(queue: int[], bearer: int, node: int): void {
  queue.push(bearer);
  queue.push(node);
}
