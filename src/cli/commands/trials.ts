import { targetText } from "../../aims/target.ts";
import { matchName } from "../../core/base/names.ts";
import { termsOf } from "../../core/preset/parsed-preset.ts";
import { settingsText } from "../../level/settings.ts";
import { present } from "../../report/blocks.ts";
import { type StoredTrial, withHistory } from "../../store/history.ts";
import { type Study, searchesSettings } from "../../study/study.ts";
import { SHAPE_FACTS } from "../../tables/map-shapes.ts";
import type { Options } from "../options.ts";
import { type DataColumn, printJsonList, printRows } from "../rows.ts";

interface TrialsOptions extends Options {
  bucket?: string;
  sort?: string;
  top?: number;
}

const SHOWN_PER_BUCKET = 10;

export default function trials(name: string, options: TrialsOptions): Promise<void> {
  return withHistory(options.db, async (history) => {
    const run = history.find(name);
    const { study } = history.record(run);
    const weights = termsOf(study.terms).map(({ fact }) => fact);
    const names = study.buckets.map((bucket) => bucket.name);
    const objective = study.objective ? ["objective"] : [];
    const orders = ["loss", ...objective, "number", ...weights];
    const sort = matchName("sort order", options.sort ?? objective[0] ?? "loss", orders);
    const buckets = options.bucket === undefined ? names : [matchName("bucket", options.bucket, names)];
    const found =
      options.top !== undefined || options.json || options.csv
        ? history.trials(run, { buckets, sort, top: options.top })
        : buckets.flatMap((bucket) => [...history.trials(run, { buckets: [bucket], sort, top: SHOWN_PER_BUCKET })]);
    return options.json ? printJsonList(found) : printRows(found, columnsFor(study, weights), options);
  });
}

type TrialColumn = DataColumn<StoredTrial>;

const DRIFT_COLUMNS: TrialColumn[] = [
  ["drift", ({ drift }) => drift],
  ...SHAPE_FACTS.map((fact): TrialColumn => [fact, ({ facts }) => facts?.[fact]]),
];

const columnsFor = (study: Study, terms: string[]) =>
  present<TrialColumn>([
    ["bucket", ({ bucket }) => bucket],
    ["number", ({ number }) => number],
    ["stage", ({ stage, fold }) => (fold === null ? stage : `${stage}, fold ${fold}`)],
    ["maps", ({ maps }) => maps],
    study.objective && ["objective", ({ objective }) => objective],
    ["loss", ({ loss }) => loss],
    ...terms.map((fact): TrialColumn => [fact, ({ weights }) => weights[fact]]),
    ["rule", ({ rule }) => rule.join(", ")],
    ["settings", ({ settings }) => settingsText(settings)],
    ...[...new Set(study.targets.map(targetText))].map((want): TrialColumn => [want, ({ targets }) => targets?.[want]]),
    ...(searchesSettings(study) ? DRIFT_COLUMNS : []),
  ]);
