import type { Gate } from "../layout/gates.ts";
import { listFor, partsOf } from "../layout/graph.ts";
import { locksFor } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { countReached, explore, exploreAround, isWalled } from "../survey/explore.ts";
import type { Survey } from "../survey/survey.ts";
import { type Placement, sealingOf } from "./placement.ts";

/** The nodes of the map's own locks whose every side can be reached, in the finished level, without opening such a lock. */
export function bypassedLocks(survey: Survey, placement: Placement): int[] {
  const { layout, dominators } = survey;
  const { graph, gateSet } = layout;
  const bypassed: int[] = [];
  if (layout.locksOf.size === 0) return bypassed;
  const { player, walls } = sealingOf(survey, placement);
  const apart: Set<int> = new Set();
  for (const own of layout.gates) apart.add(own.node);
  apart.add(placement.final);
  const partOf = partsOf(graph, apart);
  const finished = explore(layout, survey.start, player).reached;
  for (const key of layout.locksOf.keys()) {
    let without = wholes(0, 0);
    for (const lock of locksFor(layout, key)) {
      const gate = layout.gateAt.get(lock) as Gate;
      const sides = listFor(graph.beside, lock);
      let isKept =
        !gate.secret &&
        dominators.span[lock] <= 1 &&
        sides.length > 1 &&
        countReached(graph.beside, lock, finished) === sides.length;
      let isLooped = true;
      for (const side of sides) {
        if (isWalled(player, lock, side)) isKept = false;
        if (partOf[side] !== partOf[sides[0]] || gateSet.has(side)) isLooped = false;
      }
      for (const here of gate.cells) if (walls.has(here)) isKept = false;
      if (!isKept) continue;
      if (!isLooped && without.length === 0)
        without = exploreAround(layout, survey.start, player, locksFor(layout, key)).reached;
      if (isLooped || countReached(graph.beside, lock, without) === sides.length) bypassed.push(lock);
    }
  }
  return bypassed;
}
