import { NONE } from "../base/numbers.ts";
import { type Gate, nodesOfGates } from "../layout/gates.ts";
import { countFor, type Graph, listFor, partsOf } from "../layout/graph.ts";
import { type Placement, sealingOf } from "../roles/placement.ts";
import { type int, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { countReached, explore, isWalled } from "../solver/explore.ts";
import type { Survey } from "../survey/survey.ts";

/** The nodes of the map's own locks that shut nothing off in the finished level. */
export function bypassedLocks(survey: Survey, placement: Placement): int[] {
  const { layout, start } = survey;
  const { graph, locksOf } = layout;
  const bypassed: int[] = [];
  if (locksOf.size === 0) return bypassed;
  const sealing = sealingOf(survey, placement);
  const { player } = sealing;
  const apart = nodesOfGates(layout.gates);
  if (placement.final !== NONE) apart.push(placement.final);
  const partOf = partsOf(graph, apart);
  const { reached } = explore(layout, start, player);
  const keys: string[] = [];
  for (const key of locksOf.keys()) keys.push(key);
  for (const key of keys) {
    // A way round may need no key at all, or lie behind another lock that needs this one.
    let without = wholes(0, 0);
    for (const lock of locksOf.get(key) as int[]) {
      if (bypassed.includes(lock) || !mayBeNeedless(survey, sealing, lock, reached)) continue;
      if (!isWithinOnePart(graph, lock, partOf)) {
        player.lacks = key;
        if (without.length === 0) without = explore(layout, start, player).reached;
        if (countReached(graph.beside, lock, without) < countFor(graph.beside, lock)) continue;
      }
      bypassed.push(lock);
    }
  }
  return bypassed;
}

/** Whether a lock is in plain sight and not walled up, and its sides are all `reached` and can be some other way. */
function mayBeNeedless(survey: Survey, sealing: Sealing, lock: int, reached: Int32Array): boolean {
  const { beside } = survey.layout.graph;
  const { secret, cells } = survey.layout.gateAt.get(lock) as Gate;
  if (secret || survey.dominators.span[lock] > 1) return false;
  for (const here of cells) if (sealing.walls.has(here)) return false;
  for (const side of listFor(beside, lock))
    if (reached[side] === 0 || isWalled(sealing.player, lock, side)) return false;
  return countFor(beside, lock) > 1;
}

function isWithinOnePart(graph: Graph, lock: int, partOf: Int32Array): boolean {
  const sides = listFor(graph.beside, lock);
  for (const side of sides) if (partOf[side] !== partOf[sides[0]]) return false;
  return true;
}
