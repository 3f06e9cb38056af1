import { type Target, targetText } from "../aims/target.ts";
import type { Study } from "../study/study.ts";

/** `loss`, `targets`, `objective`, `number`, a weight's name, or one target. */
export type TrialOrder = string | Target;

/** The order in which the ranking puts a study's trials. */
export const usualOrder = ({ targets, objective }: Study): string =>
  targets.length > 0 ? "targets" : objective ? "objective" : "loss";

const BY_OBJECTIVE = "figures ->> 'lack' NULLS LAST, loss, number";
/** As `shortfallAt` has it. */
const SHORTFALL = "(SELECT sum(ln(1 + pow(max(value, 0), 2))) FROM json_each(figures, '$.gaps'))";
const entryOf = (json: string) => `(SELECT value FROM json_each(${json}) WHERE key = @key)`;

const NAMED_ORDERS = new Map([
  ["loss", "comparable DESC, loss, number"],
  ["targets", `comparable DESC, figures ->> 'overAttempts', ${SHORTFALL} NULLS LAST, ${BY_OBJECTIVE}`],
  ["objective", `comparable DESC, ${BY_OBJECTIVE}`],
  ["number", "number"],
]);

/** An ORDER BY clause, and the values that it names. The best or the largest come first. */
export function orderClause(order: TrialOrder): { sql: string; values: object } {
  if (typeof order === "string")
    return { sql: NAMED_ORDERS.get(order) ?? `${entryOf("weights")} DESC, number`, values: { key: order } };
  const { op, value, upTo = Infinity } = order;
  const [low, high] = op[0] === "<" ? [-Infinity, value] : [value, upTo];
  const figure = entryOf("figures, '$.targets'");
  return {
    sql: `comparable DESC, min(${figure} - @low, @high - ${figure}) DESC, number`,
    values: { key: targetText(order), low, high },
  };
}
