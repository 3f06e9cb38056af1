import { amount, percent } from "../../base/wording.ts";
import type { Checked } from "../../inspect/check.ts";
import type { Study } from "../../study/study.ts";
import { type Blocks, type TableColumn, tableOf } from "../blocks.ts";
import { lossNameFor } from "../labels.ts";
import { withMargin } from "../summary-parts.ts";

// What `check` tells of a study with many sources: a row for each source and size, where few would each get a passage.

const MOST_SOURCES_EXPLAINED = 2;

export const hasManySources = ({ sources }: Study): boolean => sources.length > MOST_SOURCES_EXPLAINED;

/** The source and size with the most bad maps. */
export const worstOf = (buckets: Checked[]): Checked =>
  buckets.reduce((worst, other) => ((other.bad?.mean ?? -1) > (worst.bad?.mean ?? -1) ? other : worst));

export function sourcesTables(all: Checked[], study: Study): Blocks {
  const buckets = all.filter(({ maps }) => maps > 0);
  const hasSizes = new Set(buckets.map(({ name }) => name)).size > 1;
  const label: TableColumn<Checked> = ["", ({ source, name }) => (hasSizes ? `${source}, ${name}` : source)];
  /** A column that is left out if it has nothing but zeros. */
  const column = (
    head: string,
    figureOf: (bucket: Checked) => number | undefined,
    show = percent,
  ): TableColumn<Checked> | false =>
    buckets.some(figureOf) && [
      head,
      (bucket) => (figureOf(bucket) === undefined ? "-" : show(figureOf(bucket) as number)),
    ];
  const namesIn = (namesOf: (bucket: Checked) => string[]) => [...new Set(buckets.flatMap(namesOf))];
  const causes = [
    ...namesIn(({ broken }) => broken.map(({ what }) => what)).map((what) =>
      column(what, ({ broken }) => broken.find((other) => other.what === what)?.rate.mean ?? 0),
    ),
    ...namesIn(({ goals }) => goals.map(({ goal }) => goal)).map((goal) =>
      column(goal, ({ goals }) => goals.find((other) => other.goal === goal)?.missed?.mean),
    ),
  ];
  return [
    tableOf(buckets, [
      label,
      ["maps", ({ maps }) => String(maps)],
      column("unusable", ({ unusable }) => unusable, String),
      [lossNameFor(study.goals).toLowerCase(), ({ bad }) => (bad ? withMargin(bad) : "-")],
      column(
        "attempts",
        ({ regeneration }) => regeneration?.mean,
        (attempts) => attempts.toFixed(1),
      ),
      column("runs out", ({ regeneration }) => +(regeneration?.runsOut ?? 0).toFixed(3)),
      column("door faults", ({ doorFaults }) => doorFaults?.mean),
      ...["rooms", "loops", "meanArea"].map((fact) => column(fact, ({ dungeon }) => dungeon[fact]?.mean, amount)),
      column("objective", ({ objective }) => objective?.figure.mean, amount),
    ]),
    causes.some(Boolean) && tableOf(buckets, [["Broken by, or misses", label[1]], ...causes]),
  ];
}
