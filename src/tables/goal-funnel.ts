import type { Goal } from "../core/preset/goals.ts";
import type { Step } from "./picker.ts";
import { RuleFilter } from "./rule-filter.ts";
import type { Table } from "./table.ts";

/**
 * How many rooms of some maps reach the goals with nothing broken, and how many of those are left after each goal in turn. A room that
 * misses a goal goes on with what the goal's cost leaves of it. The tables must have all their candidates.
 */
export function funnelOf(tables: Table[], rule: Step[], goals: Goal[]): number[] {
  const left = [0, ...goals.map(() => 0)];
  for (const table of tables) {
    const filter = new RuleFilter(table, rule);
    for (let map = 0; map < table.ids.length; map++) {
      filter.begin(map);
      filter.applySteps(0, filter.goalsAt);
      for (let index = 0; index < filter.count; index++) {
        if (table.charged[filter.rows[index]] !== 0) continue;
        left[0]++;
        const misses = table.misses[filter.rows[index]];
        for (let goal = 0, part = 1; goal < goals.length && part > 0; goal++) {
          if (misses & (1 << goal)) part *= 1 - goals[goal].cost;
          left[goal + 1] += part;
        }
      }
    }
  }
  return left;
}
