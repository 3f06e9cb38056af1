import { NONE } from "../base/numbers.ts";
import type { Gate } from "../layout/gates.ts";
import type { Layout } from "../layout/layout.ts";
import { divide, type int, wholes } from "../runtime.ts";
import { type Routes, UNREACHED } from "./routes.ts";

// Depth that follows the keys. A walker spreads from the start, a hop at a time, and waits at each lock. Where it finds a
// key, a bearer of that key spreads from there, and a lock opens for all when its keys' bearers have got to it.

const WALKER = 0;
/** So many bearers share a list of the nodes that they have met, with a bit each. */
const BEARERS_A_LIST = 30;

interface KeySearch {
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

/** The routes on a map with open gates. Every way has hops and a parent here, and a lock has the hops at which it opens. */
export function routesByKeys(layout: Layout, start: int): Routes {
  const { nodes } = layout.graph;
  const routes: Routes = { hops: wholes(nodes, UNREACHED), parent: wholes(nodes, NONE), order: [start] };
  const search: KeySearch = {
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
    if (gate.lock.id !== "" && layout.graph.shut[gate.node] === 0) addLockFor(search, gate);
  const { order } = routes;
  routes.hops[start] = 0;
  let left = 0;
  while (left < order.length || search.later.length > 0) {
    search.walking = order.slice(left, order.length);
    search.bearing = search.later;
    search.later = [];
    left = order.length;
    spreadAtDepth(search);
    search.depth++;
  }
  return routes;
}

function addLockFor(search: KeySearch, gate: Gate): void {
  const { bearers, bits, met, shutLocks } = search;
  const openers: int[] = [];
  for (const key of gate.lock.keys) {
    if (!bearers.has(key)) {
      const isFirstOfList = bearers.size === BEARERS_A_LIST * divide(bearers.size, BEARERS_A_LIST);
      met.push(isFirstOfList ? wholes(search.lacking.length, 0) : met[met.length - 1]);
      bits.push(isFirstOfList ? 1 : 2 * bits[bits.length - 1]);
      bearers.set(key, shutLocks.length);
      shutLocks.push(0);
    }
    const bearer = bearers.get(key) as int;
    shutLocks[bearer]++;
    openers.push(bearer);
  }
  search.openers.set(gate.node, openers);
  search.lacking[gate.node] = openers.length;
}

/** The walker goes first, so it is never behind a bearer. */
function spreadAtDepth(search: KeySearch): void {
  const { walking, bearing } = search;
  let walked = 0;
  let borne = 0;
  while (walked < walking.length || borne < bearing.length) {
    if (walked < walking.length) {
      walkOn(search, walking[walked]);
      walked++;
    } else {
      if (search.shutLocks[bearing[borne]] > 0) bearOn(search, bearing[borne], bearing[borne + 1]);
      borne += 2;
    }
  }
}

function walkOn(search: KeySearch, node: int): void {
  const { layout, depth } = search;
  const { rooms, shut } = layout.graph;
  const { first, items } = layout.graph.onward;
  const { hops, parent, order } = search.routes;
  const from = node < rooms ? node : parent[node];
  if (node < rooms) {
    for (const key of layout.dungeon.rooms[node].keys) {
      const bearer = search.bearers.get(key) ?? WALKER;
      if (bearer === WALKER) continue;
      meets(search, bearer, node);
      queueBearer(search.bearing, bearer, node);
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
    if (next >= rooms && search.lacking[next] === 0) search.walking.push(next);
  }
}

function bearOn(search: KeySearch, bearer: int, node: int): void {
  const { lacking, waiting } = search;
  const { rooms, shut } = search.layout.graph;
  const { first, items } = search.layout.graph.onward;
  const end = first[node + 1];
  for (let arc = first[node]; arc < end; arc++) {
    const next = items[arc];
    if (shut[next] === 1 || !meets(search, bearer, next)) continue;
    if (lacking[next] > 0 && (search.openers.get(next) as int[]).includes(bearer)) bringKey(search, bearer, next);
    if (lacking[next] === 0) queueBearer(next < rooms ? search.later : search.bearing, bearer, next);
    else if (waiting.has(next)) (waiting.get(next) as int[]).push(bearer);
    else waiting.set(next, [bearer]);
  }
}

function bringKey(search: KeySearch, bearer: int, lock: int): void {
  search.shutLocks[bearer]--;
  search.lacking[lock]--;
  if (search.lacking[lock] > 0) return;
  search.routes.hops[lock] = search.depth;
  search.walking.push(lock);
  if (search.waiting.has(lock))
    for (const other of search.waiting.get(lock) as int[]) queueBearer(search.bearing, other, lock);
}

/** Notes that a bearer has got to a node, and returns whether that is the first time. */
function meets(search: KeySearch, bearer: int, node: int): boolean {
  const met = search.met[bearer];
  if ((met[node] & search.bits[bearer]) !== 0) return false;
  met[node] += search.bits[bearer];
  return true;
}

function queueBearer(queue: int[], bearer: int, node: int): void {
  queue.push(bearer);
  queue.push(node);
}
