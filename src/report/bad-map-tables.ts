import type { Nothing } from "../base/collections.ts";
import { percent } from "../base/wording.ts";
import { BROKEN_WORDS } from "../core/preset/broken.ts";
import type { Blame, Evidence, GoalFigures, RoleFailure } from "../result/evidence.ts";
import { type TableBlock, type TableColumn, table, tableOf } from "./blocks.ts";
import { rateText } from "./labels.ts";

// The tables that say why maps are bad, for a run and for a check.

/** Whose fault the loss is, with a column for each blame. A condition that costs nothing has no row. */
export function blameTable(byHeading: Record<string, Blame>): TableBlock {
  const blames = Object.values(byHeading);
  const costly = blames.flatMap(({ rule }) => rule.filter(({ loss }) => loss > 0).map(({ condition }) => condition));
  const row = (label: string, lossOf: (blame: Blame) => number | undefined) => [
    label,
    ...blames.map(lossOf).map(rateText),
  ];
  const ruleRow = (step: string) =>
    row(
      `The rule: ${step} removes the good rooms`,
      ({ rule }) => rule.find(({ condition }) => condition === step)?.loss,
    );
  return table(
    ["Why maps are bad", ...Object.keys(byHeading)],
    [
      row("The generator: the map has no good room", ({ generator }) => generator),
      ...[...new Set(costly)].map(ruleRow),
      row("The weights: they pass over a good room", ({ score }) => score),
    ],
  );
}

const ROLES_LISTED = 5;

export const emptyRolesTable = (failures: RoleFailure[] = []): TableBlock | Nothing =>
  failures.length > 0 &&
  tableOf(failures.slice(0, ROLES_LISTED), [
    ["Role left empty", ({ role }) => role],
    ["on", ({ on }) => on],
    ["maps", ({ rate }) => percent(rate)],
  ]);

export const EASING_COLUMNS: TableColumn<Pick<GoalFigures, "saving" | "halving">>[] = [
  ["dropping it saves", ({ saving }) => percent(Math.max(0, saving ?? 0))],
  ["easing it to this saves half", ({ halving }) => halving ?? "-"],
];

const BROKEN_MEANINGS: Record<string, string> = {
  "no final room": "",
  "no start room": ": none meets the start's goals",
  unreachable: ": a room or an exit is cut off",
  unclosable: ": the final room cannot be shut",
  unsolvable: ": a lock stays shut, or one can get stuck",
  special: ": the final room is special",
};

export const brokenLabel = (what: string): string => what + BROKEN_MEANINGS[what];

export function brokenTable({ broken }: Evidence): TableBlock | undefined {
  if (!broken) return undefined;
  const rows = BROKEN_WORDS.flatMap((word) => {
    const rates = [broken.baseline, broken.tuned].map((all) => all.find(({ what }) => what === word)?.rate ?? 0);
    return rates.some(Boolean) ? [[brokenLabel(word), ...rates.map(percent)]] : [];
  });
  return table(["Broken", "before", "after"], rows);
}
