import { type Gated, NONE } from "../base/dungeon.ts";
import { floodFrom, listFor } from "../layout/graph.ts";
import { doorwaysOf, type Layout } from "../layout/layout.ts";
import { type Doorway, positionsOf } from "../layout/passages.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { dominates } from "../survey/dominators.ts";
import { type Explorer, explore } from "../survey/explore.ts";
import { factOf } from "../survey/facts.ts";
import { seal } from "../survey/sealing.ts";
import { entrancesOf, type Survey } from "../survey/survey.ts";

/** The rooms that one role locks, and those in which its key lies. */
export interface RoleLock {
  key: string;
  rooms: int[];
  keyRooms: int[];
}

/** The key that a doorway needs by the map's own locks, or "". A lock on only some of its cells can be walked round. */
export function ownLockOf(layout: Layout, doorway: Doorway): string {
  const { grid } = layout;
  if (!grid.gateNodes.has(doorway.position)) return "";
  const { lock } = grid.gated.get(doorway.position) as Gated;
  for (const here of positionsOf(doorway))
    if (!grid.gateNodes.has(here) || (grid.gated.get(here) as Gated).lock !== lock) return "";
  return lock;
}

/** The ways into a room from outside, that is from where the start can get without passing through it. */
export interface WaysIn {
  doorways: int[];
  /** The rooms from which a trusted link leads in. */
  linked: int[];
  secret: boolean;
}

export function waysInto(survey: Survey, final: int, room: int): WaysIn {
  const { layout } = survey;
  const { graph } = layout;
  const ways: WaysIn = { doorways: [], linked: [], secret: false };
  if (room === final) {
    const entrance = entrancesOf(survey)[room];
    if (entrance === NONE) ways.linked.push(survey.routes.parent[room]);
    else ways.doorways.push(entrance);
    return ways;
  }
  const barred = wholes(graph.nodes, 0);
  barred[room] = 1;
  const outside = floodFrom(graph, survey.start, barred);
  for (const index of doorwaysOf(layout, room))
    if (outside[layout.doorways[index].passage] === 1) ways.doorways.push(index);
  for (const link of layout.openLinks) {
    const other = link.one + link.other - room;
    if ((link.one === room || link.other === room) && outside[other] === 1) ways.linked.push(other);
  }
  ways.linked = sortedWholes(ways.linked);
  for (const way of listFor(graph.back, room)) if (graph.shut[way] === 1 && outside[way] === 1) ways.secret = true;
  return ways;
}

/** Whether every way into these rooms can take a lock: none is secret, unsound, or another lock's already. */
export function canShut(survey: Survey, final: int, locks: RoleLock[], rooms: int[]): boolean {
  const { layout } = survey;
  const closable = factOf(survey, "closable");
  for (const room of rooms) if (closable[room] === 0) return false;
  if (layout.gates.length === 0 && locks.length === 0) return true;
  const taken: Set<int> = new Set();
  for (const lock of locks) {
    for (const room of lock.rooms)
      for (const index of waysInto(survey, final, room).doorways) taken.add(layout.doorways[index].position);
  }
  for (const room of rooms) {
    const ways = waysInto(survey, final, room);
    if (ways.secret) return false;
    for (const index of ways.doorways) {
      const doorway = layout.doorways[index];
      if (taken.has(doorway.position) || ownLockOf(layout, doorway) !== "") return false;
    }
  }
  return true;
}

/** Those of some `places` that can be reached over the sealed floor while the key of one more lock lies nowhere. */
export function placesBefore(survey: Survey, final: int, locks: RoleLock[], added: RoleLock, places: int[]): int[] {
  const before: int[] = [];
  if (survey.layout.gates.length === 0 && locks.length === 0 && added.rooms[0] === final) {
    for (const room of places) if (!dominates(survey.dominators, final, room)) before.push(room);
    return before;
  }
  const { player } = seal(survey, final);
  for (const lock of locks) addLock(player, lock);
  addLock(player, added);
  const { reached } = explore(survey.layout, survey.start, player);
  for (const room of places) if (reached[room] === 1) before.push(room);
  return before;
}

/** A role's key and one of the map's own are the same if they have the same name. */
function addLock(player: Explorer, lock: RoleLock): void {
  const key = lock.key.toLowerCase();
  for (const room of lock.rooms) player.needs.set(room, key);
  for (const room of lock.keyRooms) player.gives.set(room, key);
}
