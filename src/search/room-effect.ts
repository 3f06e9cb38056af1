import { isPlayed } from "../aims/level-facts.ts";
import type { Statistic } from "../aims/statistic.ts";
import { kindOfFact } from "../core/facts/facts.ts";
import { searchesThresholds } from "../study/study.ts";
import type { SearchContext } from "./rule-search.ts";

/** Whether a statistic is the same whichever room is final, so that no search of the picker can move it. */
export function ignoresRoom({ study, log, fold }: SearchContext, statistic: Statistic): boolean {
  if (isPlayed(statistic.fact)) return log.training.played(fold).ignoringRoom.has(statistic);
  // A threshold may decide which maps are kept.
  return kindOfFact(statistic.fact) === "map" && !searchesThresholds(study);
}
