import { MAX_ROOMS, pairKey } from "../base/dungeon.ts";
import { stepsAround } from "../base/geometry.ts";
import { missingKey } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { type Doorway, positionsOf } from "../layout/doorway.ts";
import type { Gate } from "../layout/gates.ts";
import { countFor, listFor, reachedWithout } from "../layout/graph.ts";
import { nodeAt, type RoomPair } from "../layout/grid.ts";
import {
  canHoldDoor,
  doorwaysOf,
  gapsOf,
  isOneWay,
  type Layout,
  linksOf,
  opensOnto,
  waysWithin,
} from "../layout/layout.ts";
import type { TrustedLink } from "../layout/links.ts";
import { mayStep } from "../layout/one-way.ts";
import { divide, type int, sortedWholes, wholes } from "../runtime.ts";
import { type Explorer, explore, plainExplorer } from "../solver/explore.ts";
import { dominates } from "../survey/dominators.ts";
import { entrancesOf } from "../survey/entrances.ts";
import { FREE_ACCESS, type Survey } from "../survey/survey.ts";

/** One cell of a secret door, or of a lock that is taken for a wall, with the way in. */
export interface SecretDoor {
  position: int;
  side: int;
  gate: Gate;
}

/**
 * What is walled up so that the entrance is the only way into the final room. What lies behind the room alone, such as
 * stairs, a chest or a secret closet, is left as it is.
 */
export interface Sealing {
  doorways: int[];
  isSealed: Set<int>;
  /** The positions of those doorways' cells. */
  walls: Set<int>;
  /** The junctions that no longer lead into the room, and those of them that now lead nowhere. */
  cutOff: Set<int>;
  abandoned: Set<int>;
  /** The secret doors that lead in from outside. */
  secretDoors: SecretDoor[];
  /** The trusted links that the game must drop, each from the room outside. */
  links: RoomPair[];
  /** Someone who meets all of these walls. */
  player: Explorer;
  /** The keys to shut locks that can be had outside. */
  keys: Set<string>;
}

export function noSealing(): Sealing {
  return {
    doorways: [],
    isSealed: new Set(),
    walls: new Set(),
    cutOff: new Set(),
    abandoned: new Set(),
    secretDoors: [],
    links: [],
    player: plainExplorer(),
    keys: FREE_ACCESS.secretKeys,
  };
}

/** Whether a shut gate can become wall. One with more than two sides would part the others. A link from a corridor stays, as does a mark. */
export function canBeWalled(layout: Layout, gate: Gate): boolean {
  for (const here of gate.cells) if (layout.marks.has(here)) return false;
  return gate.sides.length <= 2 && (gate.cells.length > 0 || gate.node >= layout.firstLink);
}

/** What must be walled up if this room is final. `roleKeys` are the keys that roles will add to the map's own. */
export function seal(survey: Survey, final: int, roleKeys: string[]): Sealing {
  const sealing = noSealing();
  const outside = reachedAround(survey, final, roleKeys, sealing);
  sealDoorways(survey, final, outside, sealing);
  sealSecretDoors(survey, final, outside, sealing);
  sealLinks(survey, final, outside, sealing);
  if (survey.layout.hasHazards) noteWalls(survey.layout, sealing);
  return sealing;
}

/** Whether a node that the dominator tree leaves out is a simple way that can be reached. */
export function isPassedOver(survey: Survey, node: int): boolean {
  const { graph, gateSet } = survey.layout;
  const { first, items } = graph.beside;
  const at = first[node];
  if (node < graph.rooms || first[node + 1] !== at + 2 || gateSet.has(node)) return false;
  return Math.max(items[at], items[at + 1]) < graph.rooms && survey.dominators.preorder[items[at]] !== NONE;
}

/** Whether a node can plainly be reached, but only by way of a room. */
export function isOnlyThrough(survey: Survey, final: int, node: int): boolean {
  const { dominators } = survey;
  const { first, items } = survey.layout.graph.beside;
  if (dominators.preorder[node] !== NONE) return dominates(dominators, final, node);
  if (!isPassedOver(survey, node)) return false;
  const at = first[node];
  return dominates(dominators, final, items[at]) && dominates(dominators, final, items[at + 1]);
}

/**
 * Whether a node is the final room, or can plainly be reached only through it and is no mere stub of its own. It must
 * stay so, even where a secret door leads there too.
 */
function isInside(survey: Survey, final: int, node: int): boolean {
  if (!isOnlyThrough(survey, final, node)) return false;
  const { graph, junctionOf, meetings, marked } = survey.layout;
  const junction = junctionOf[node];
  if (node < graph.rooms || marked.has(junction)) return true;
  return countFor(meetings, junction) > 1 || meetings.items[meetings.first[junction]] !== final;
}

/** Whether there is a shut lock anywhere, or a secret door that may lead into the final room or into what lies behind it. */
function hasGateToWeigh(survey: Survey, final: int): boolean {
  for (const gate of survey.layout.shutGates) {
    if (gate.lock.id !== "" || survey.layout.graph.isDirected) return true;
    for (const side of gate.sides) if (isOnlyThrough(survey, final, side)) return true;
  }
  return false;
}

/**
 * 1 for each node that can be reached without going inside, secret doors and all. A shut lock counts as a way round
 * only if its key can be had so. Empty where no shut gate matters, since the dominators then say it all.
 */
function reachedAround(survey: Survey, final: int, roleKeys: string[], sealing: Sealing): Int32Array {
  const { layout } = survey;
  if (!hasGateToWeigh(survey, final)) return wholes(0, 0);
  const explorer = plainExplorer();
  explorer.findsSecrets = true;
  explorer.passesDoors = true;
  explorer.keys = roleKeys;
  for (let node = 0; node < layout.graph.nodes; node++) if (isInside(survey, final, node)) explorer.barred.add(node);
  const { reached, keys } = explore(layout, survey.start, explorer);
  sealing.keys = keys;
  return reached;
}

/** Whether a node is inside, or leads by some shut gate to a room or a mark that lies behind the final room. */
function isBehind(survey: Survey, final: int, outside: Int32Array, node: int): boolean {
  if (isInside(survey, final, node)) return true;
  if (outside.length === 0 || outside[node] === 1) return false;
  const { graph, gates, junctionOf, marked } = survey.layout;
  const barred: int[] = [final];
  for (const gate of gates) if (missingKey(gate.lock, survey.access.secretKeys) !== "") barred.push(gate.node);
  const reached = reachedWithout(graph, node, barred);
  for (let other = 0; other < graph.nodes; other++)
    if (reached[other] === 1 && (other < graph.rooms || marked.has(junctionOf[other]))) return true;
  return false;
}

function sealDoorways(survey: Survey, final: int, outside: Int32Array, sealing: Sealing): void {
  const { layout } = survey;
  const { grid, doorways } = layout;
  const entrance = entrancesOf(survey)[final];
  const finalDoorways = doorwaysOf(layout, final);
  // The ways and the junctions that still lead into the room.
  const openWays: Set<int> = new Set();
  const openPassages: Set<int> = new Set();
  for (const gap of gapsOf(layout, final)) {
    openWays.add(gap);
    openPassages.add(layout.junctionOf[gap]);
  }
  for (const index of finalDoorways) {
    const { passage, thoroughfare } = doorways[index];
    if (
      index !== entrance &&
      canHoldDoor(layout, index) &&
      !thoroughfare &&
      leadsIn(survey, final, outside, doorways[index])
    ) {
      wallUp(doorways, index, sealing);
      continue;
    }
    openPassages.add(passage);
    for (const here of positionsOf(doorways[index])) openWays.add(nodeAt(grid, here));
  }
  sealing.player.walledRoom = final;
  for (const index of finalDoorways) {
    for (const here of positionsOf(doorways[index]))
      if (!openWays.has(nodeAt(grid, here))) sealing.player.walledWays.add(nodeAt(grid, here));
    const { passage } = doorways[index];
    if (openPassages.has(passage) || sealing.cutOff.has(passage)) continue;
    sealing.cutOff.add(passage);
    if (countFor(layout.meetings, passage) > 2 || layout.marked.has(passage) || layout.besideShutGate.has(passage))
      continue;
    if (layout.unwallable.has(passage)) continue;
    sealing.abandoned.add(passage);
    // The passage now leads nowhere, so its far end is walled up too.
    for (const room of listFor(layout.meetings, passage)) {
      for (const far of doorwaysOf(layout, room))
        if (doorways[far].passage === passage && doorways[far].sound) wallUp(doorways, far, sealing);
    }
  }
}

/** Whether a doorway is a way into the final room. One that only leads out, or to what lies behind the room, is not. */
function leadsIn(survey: Survey, final: int, outside: Int32Array, doorway: Doorway): boolean {
  const { grid, graph } = survey.layout;
  if (!graph.isDirected) return !isBehind(survey, final, outside, doorway.passage);
  for (const here of positionsOf(doorway)) if (!isBehind(survey, final, outside, nodeAt(grid, here))) return true;
  return false;
}

/** Tells the player of the other walls too. It matters where one could be stuck, or spend a key, in a passage that is walled up. */
function noteWalls(layout: Layout, sealing: Sealing): void {
  const { grid, doorways } = layout;
  const { player, walls } = sealing;
  player.walledEnds = new Map();
  for (const index of sealing.doorways) {
    const { room } = doorways[index];
    for (const here of positionsOf(doorways[index])) {
      const node = nodeAt(grid, here);
      if (room !== player.walledRoom && !opensOnto(layout, room, node, walls)) player.walledEnds.set(node, room);
    }
  }
  for (const way of waysWithin(layout, sealing.doorways)) player.barred.add(way);
}

function wallUp(doorways: Doorway[], index: int, sealing: Sealing): void {
  if (sealing.isSealed.has(index)) return;
  sealing.isSealed.add(index);
  sealing.doorways.push(index);
  for (const here of positionsOf(doorways[index])) sealing.walls.add(here);
}

function sealSecretDoors(survey: Survey, final: int, outside: Int32Array, sealing: Sealing): void {
  if (outside.length === 0) return;
  const { grid, shutGates } = survey.layout;
  const steps = stepsAround(grid.width);
  for (const gate of shutGates) {
    if (outside[gate.node] === 0 || !canBeWalled(survey.layout, gate)) continue;
    for (const position of gate.cells) {
      for (let side = 0; side < 4; side++) {
        const node = nodeAt(grid, position + steps[side]);
        if (node === NONE || !isInside(survey, final, node) || !mayStep(grid, position, position + steps[side]))
          continue;
        sealing.secretDoors.push({ position, side, gate });
        sealing.player.barred.add(gate.node);
        break;
      }
    }
  }
}

function sealLinks(survey: Survey, final: int, outside: Int32Array, sealing: Sealing): void {
  if (survey.layout.links.length === 0) return;
  // With no doorway for an entrance, a link from the parent is the way in.
  const wayIn = entrancesOf(survey)[final] === NONE ? survey.routes.parent[final] : NONE;
  const keys: int[] = [];
  const outer: TrustedLink[] = [];
  for (const link of outside.length > 0 ? survey.layout.links : linksOf(survey.layout, final)) {
    const to = isInside(survey, final, link.one) ? link.one : link.other;
    const from = link.one + link.other - to;
    if (!isInside(survey, final, to) || (to === final && from === wayIn)) continue;
    if (isBehind(survey, final, outside, from)) continue;
    outer.push(link);
    if (to === link.other || !isOneWay(survey.layout, link.node)) keys.push(from * MAX_ROOMS + to);
  }
  const pairs: Set<int> = new Set();
  for (const key of sortedWholes(keys)) {
    const one = divide(key, MAX_ROOMS);
    const other = key - one * MAX_ROOMS;
    if (!pairs.has(pairKey(one, other))) sealing.links.push({ one, other });
    pairs.add(pairKey(one, other));
  }
  // The links between two rooms go or stay together, and those that only lead out stay.
  for (const link of outer) if (pairs.has(pairKey(link.one, link.other))) sealing.player.barred.add(link.node);
}
