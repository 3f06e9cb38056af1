import { NONE } from "../base/numbers.ts";
import { floodNodes, listFor } from "../layout/graph.ts";
import { isOneWay, type Layout, MOST_SITUATIONS } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { type Explored, type Explorer, explore, explorerText } from "./explore.ts";
import { doneAfter, doneAtStart, isDone, type KeyGraph, keyGraphOf } from "./key-graph.ts";
import {
  comesBackFrom,
  findWalkableFrom,
  leadingTo,
  leadingToGoal,
  type WalkableArea,
  walkableAreaOn,
} from "./walkable-area.ts";

// Every playthrough of a map on which a move may be past undoing. A playthrough has only so many key events, so it fails just
// if it comes to a region from which neither the goal nor any further event can be reached.

/** Where a player stands after a key event, and which events are done. */
export interface Situation {
  region: int;
  done: string;
  /** The done events, without those that `doWhatIsFree` added. */
  chosen: string;
  /** The situation before it, and the region that was entered from there. NONE at the start. */
  before: int;
  move: int;
}

export interface Playthroughs {
  walkable: WalkableArea;
  /** The situations that were met, those with the fewest events first. */
  situations: Situation[];
  /** By region: 1 if some playthrough gets there. */
  visited: Int32Array;
  /** The situation from which a player can get stuck, and where. NONE if there is none. */
  failing: int;
  stuckAt: int;
  /** The pick has come to its limit of situations. */
  gaveUp: boolean;
}

/** The searches from one start on one layout that came to an end, by their goal and their explorer. */
export interface SolverCache {
  layout: Layout;
  start: int;
  finished: Map<string, Playthroughs>;
}

export function solverCacheFor(layout: Layout, start: int): SolverCache {
  return { layout, start, finished: new Map() };
}

/** The playthroughs for one explorer and goal. What has been proved once is cached, however little is left of the limit. */
function playthroughsFor(solverCache: SolverCache, explorer: Explorer, goal: int): Playthroughs {
  const { layout, start, finished } = solverCache;
  const key = `${goal} ${explorerText(explorer, layout.graph.nodes)}`;
  if (finished.has(key)) return finished.get(key) as Playthroughs;
  const playthroughs = tryPlaythroughs(layout, start, explorer, goal);
  if (!playthroughs.gaveUp) finished.set(key, playthroughs);
  return playthroughs;
}

/** With a `goal`, which is a node, it ends at the first playthrough that fails. Without one, it ends once every region is visited. */
function tryPlaythroughs(layout: Layout, start: int, explorer: Explorer, goal: int): Playthroughs {
  const keyGraph = keyGraphOf(layout, start, explorer, goal);
  const walkable = walkableAreaOn(keyGraph, goal === NONE ? NONE : keyGraph.regionOf[goal]);
  const atStart = doneAtStart(keyGraph);
  const situations: Situation[] = [{ region: 0, done: atStart, chosen: atStart, before: NONE, move: NONE }];
  const playthroughs: Playthroughs = {
    walkable,
    situations,
    visited: wholes(keyGraph.regions, 0),
    failing: NONE,
    stuckAt: NONE,
    gaveUp: false,
  };
  const beyond = pastReturn(keyGraph, walkable.goal);
  const isWanted = wholes(keyGraph.keys.length, 0);
  for (const region of beyond) for (const wanted of keyGraph.needs[region]) isWanted[wanted] = 1;
  if (beyond.length > 0 && walkable.goal !== NONE) for (const last of keyGraph.needs[walkable.goal]) isWanted[last] = 1;
  const mayReachGoal = wholes(keyGraph.regions, 0);
  for (const near of leadingToGoal(walkable)) mayReachGoal[near] = 1;
  const goesOn = wholes(keyGraph.regions, 0);
  const known: Set<string> = new Set();
  let unvisited = 0;
  for (let at = 0; at < keyGraph.regions; at++) if (keyGraph.regionOf[keyGraph.nodeOf[at]] === at) unvisited++;
  const { effort } = layout;
  let tried = 0;
  for (const situation of situations) {
    tried++;
    doWhatIsFree(walkable, situation, isWanted);
    for (const walked of walkable.order) {
      const visited = keyGraph.regionOf[keyGraph.nodeOf[walked]];
      unvisited -= 1 - playthroughs.visited[visited];
      playthroughs.visited[visited] = 1;
    }
    if (goal === NONE && unvisited === 0) break;
    if (goal !== NONE) {
      playthroughs.stuckAt = firstDeadEnd(walkable, mayReachGoal, goesOn);
      if (playthroughs.stuckAt !== NONE) {
        playthroughs.failing = tried - 1;
        break;
      }
      if (beyond.length === 0 && walkable.moves.includes(walkable.goal)) continue;
    }
    for (const move of walkable.moves) {
      if (move === walkable.goal) continue;
      const chosen = doneAfter(keyGraph, situation.chosen, move);
      const region = comesBackFrom(walkable, move) ? walkable.home : move;
      // Where every step can be walked back, all the rest follows from the locks on which keys were spent.
      const key = layout.graph.isDirected ? `${region} ${doneAfter(keyGraph, situation.done, move)}` : chosen;
      if (known.has(key)) continue;
      playthroughs.gaveUp = effort.situations >= MOST_SITUATIONS;
      if (playthroughs.gaveUp) return playthroughs;
      effort.situations++;
      known.add(key);
      situations.push({ region, done: doneAfter(keyGraph, situation.done, move), chosen, before: tried - 1, move });
    }
  }
  return playthroughs;
}

function firstDeadEnd(walkable: WalkableArea, mayReachGoal: Int32Array, goesOn: Int32Array): int {
  leadingTo(walkable, walkable.moves, goesOn);
  for (const region of walkable.order)
    if (mayReachGoal[region] === 0 || goesOn[region] !== walkable.stamp) return region;
  return NONE;
}

/**
 * Does the key events that cannot harm a playthrough: taking a key that is not wanted past a point of no return, and
 * opening locks for all of which there are keys in hand. It leaves `walkable` as the area from there.
 */
function doWhatIsFree(walkable: WalkableArea, situation: Situation, isWanted: Int32Array): void {
  const { keyGraph } = walkable;
  let before = "-";
  while (situation.done !== before) {
    before = situation.done;
    findWalkableFrom(walkable, situation.region, before);
    for (const move of walkable.moves) {
      if (move !== walkable.goal && comesBackFrom(walkable, move) && isFree(walkable, before, move, isWanted))
        situation.done = doneAfter(keyGraph, situation.done, move);
    }
  }
}

function isFree(walkable: WalkableArea, done: string, move: int, isWanted: Int32Array): boolean {
  const { events, eventsOf } = walkable.keyGraph;
  for (const eventOfMove of eventsOf[move]) {
    const { key, change } = events[eventOfMove];
    if (change > 0 && isWanted[key] === 1) return false;
    if (change > 0) continue;
    let spare = walkable.hand[key];
    for (let event = 0; event < events.length; event++)
      if (events[event].key === key && events[event].change < 0 && !isDone(done, event)) spare--;
    if (spare < 0) return false;
  }
  return true;
}

/** The regions from which a player may be unable to get back, with every lock open. Without keys it is of no account. */
function pastReturn(keyGraph: KeyGraph, goal: int): int[] {
  const beyond: int[] = [];
  if (!keyGraph.layout.graph.isDirected || keyGraph.keys.length === 0) return beyond;
  const isBeyond = wholes(keyGraph.regions, 0);
  const searched = wholes(keyGraph.regions, 0);
  if (goal !== NONE) isBeyond[goal] = 1;
  for (let region = 0; region < keyGraph.regions; region++) {
    const node = keyGraph.nodeOf[region];
    if (isBeyond[region] === 1 || !isOneWay(keyGraph.layout, node) || loopsBack(keyGraph, region, isBeyond, searched))
      continue;
    for (const cutOff of floodNodes(keyGraph.onward, isBeyond, region, 1)) beyond.push(cutOff);
  }
  return beyond;
}

/** Whether a one-way gate has just two sides, and a way past no lock leads from the far one back to the near. */
function loopsBack(keyGraph: KeyGraph, gate: int, isBeyond: Int32Array, searched: Int32Array): boolean {
  const entries = listFor(keyGraph.back, gate);
  const sides = listFor(keyGraph.onward, gate);
  if (entries.length !== 1 || sides.length !== 1 || keyGraph.needs[gate].length > 0) return false;
  const queue: int[] = [gate];
  for (const region of queue) {
    for (const next of listFor(keyGraph.onward, region)) {
      if (searched[next] === gate + 1 || isBeyond[next] === 1 || keyGraph.needs[next].length > 0) continue;
      if (next === entries[0]) return true;
      searched[next] = gate + 1;
      queue.push(next);
    }
  }
  return false;
}

/** How far an explorer gets in at least one playthrough. */
export function exploreEveryOrder(solverCache: SolverCache, explorer: Explorer): Explored {
  const { layout, start } = solverCache;
  const explored = explore(layout, start, explorer);
  if (!layout.hasHazards || layout.locksOf.size + explorer.needs.size === 0) return explored;
  const playthroughs = playthroughsFor(solverCache, explorer, NONE);
  const { regionOf } = playthroughs.walkable.keyGraph;
  explored.isSure = !playthroughs.gaveUp;
  if (explored.isSure) for (const node of explored.queue) explored.reached[node] = playthroughs.visited[regionOf[node]];
  return explored;
}

/**
 * A softlock is a playthrough that can no longer reach the final room. This looks for one, first for a player who finds no
 * secret door and then for one who finds all. It returns the search that found one or gave up, or else an empty list.
 */
export function findSoftlocks(solverCache: SolverCache, player: Explorer, final: int): Playthroughs[] {
  const lost: Playthroughs[] = [];
  let hasSecrets = false;
  for (const gate of solverCache.layout.shutGates) if (gate.secret) hasSecrets = true;
  const { findsSecrets } = player;
  for (let finds = 0; finds <= (hasSecrets ? 1 : 0); finds++) {
    player.findsSecrets = finds === 1;
    const playthroughs = playthroughsFor(solverCache, player, final);
    if (playthroughs.failing === NONE && !playthroughs.gaveUp) continue;
    lost.push(playthroughs);
    break;
  }
  player.findsSecrets = findsSecrets;
  return lost;
}
