import { statisticText } from "../../aims/statistic.ts";
import { targetText } from "../../aims/target.ts";
import { present } from "../../base/collections.ts";
import { matchName } from "../../core/base/names.ts";
import { quote } from "../../core/base/text.ts";
import { termsOf } from "../../core/preset/parsed-preset.ts";
import { InputError } from "../../core/runtime.ts";
import { settingsText } from "../../level/settings.ts";
import type { History, Run } from "../../store/history.ts";
import { type StoredTrial, withHistory } from "../../store/history.ts";
import { type TrialOrder, usualOrder } from "../../store/trial-order.ts";
import { ALL_FLOORS, floorsOf, type Study, searchesSettings, studyOnFloor, trialBuckets } from "../../study/study.ts";
import { SHAPE_FACTS } from "../../tables/map-shapes.ts";
import type { Options } from "../options.ts";
import { type DataColumn, printJsonList, printRows } from "../rows.ts";

interface TrialsOptions extends Options {
  bucket?: string;
  sort?: string;
  top?: number;
}

const SHOWN_PER_BUCKET = 10;
/** A probe on fewer maps would rank by its luck. */
const FEWEST_MAPS_SHOWN = 10;

export default function trials(name: string, options: TrialsOptions): Promise<void> {
  return withHistory(options.db, async (history) => {
    const run = history.find(name);
    const { study } = history.record(run);
    const names = trialBuckets(study);
    const named = options.bucket === undefined ? undefined : matchName("bucket", options.bucket, names);
    if (study.floors && (named ?? ALL_FLOORS) === ALL_FLOORS) return floorTrials(history, run, study, options);
    if (options.floor !== undefined) throw new InputError("--floor is for the trials of a run with floors.");
    const weights = termsOf(study.terms).map(({ fact }) => fact);
    const sort = options.sort === undefined ? usualOrder(study) : orderNamed(options.sort, study, weights);
    const buckets = named === undefined ? names : [named];
    const found =
      options.top !== undefined || options.json || options.csv
        ? history.trials(run, { buckets, sort, top: options.top })
        : buckets.flatMap((bucket) => {
            const top = searchesSettings(study) ? undefined : SHOWN_PER_BUCKET;
            const sorted = history.trials(run, { buckets: [bucket], sort, top });
            return top || sort === "number" ? firstOf(sorted, () => true) : firstOf(sorted, isNewSettings());
          });
    return options.json ? printJsonList(found) : printRows(found, columnsFor(study, weights), options);
  });
}

/** In the order in which they were made. A table of all floors shows the last of each, which is nearest to the preset. */
function floorTrials(history: History, run: Run, study: Study, options: TrialsOptions): Promise<void> {
  const { floor, top, json, csv } = options;
  const { length: last } = floorsOf(study);
  if ((floor ?? 1) > last) throw new InputError(`--floor: ${run.name} has the floors 1 to ${last}.`);
  const sort = options.sort === undefined ? "number" : orderNamed(options.sort, studyOnFloor(study, floor), []);
  const all = [...history.trials(run, { buckets: [ALL_FLOORS], sort })];
  const isBrief = [floor, top, json, csv, options.sort].every((option) => option === undefined);
  const shown = isBrief
    ? [...new Map(all.map((trial) => [trial.floor, trial])).values()]
    : all.filter((trial) => trial.floor === (floor ?? trial.floor)).slice(0, top);
  if (json) return printJsonList(shown);
  const targetsOn = (trial: StoredTrial) => studyOnFloor(study, trial.floor).targets;
  const statistics = new Set(floorsOf(study).flatMap(({ targets }) => targets.map(statisticText)));
  const figureColumn = (name: string): TrialColumn => [
    name,
    (trial) =>
      targetsOn(trial).flatMap((target) =>
        statisticText(target) === name ? trial.targets?.[targetText(target)] : [],
      )[0],
  ];
  const columns = present<TrialColumn>([
    ...(["floor", "number", "maps"] as const).map((key): TrialColumn => [key, (trial) => trial[key]]),
    ...[...statistics].map(figureColumn),
    study.objective && ["objective", ({ objective }) => objective],
    ["loss", ({ loss }) => loss],
    SETTINGS_COLUMN,
  ]);
  return printRows(shown, columns, options);
}

function firstOf(trials: Iterable<StoredTrial>, isShown: (trial: StoredTrial) => boolean): StoredTrial[] {
  const shown: StoredTrial[] = [];
  for (const trial of trials) if (isShown(trial) && shown.push(trial) === SHOWN_PER_BUCKET) break;
  return shown;
}

/** Hundreds of trials may differ only in their weights, so a table shows the first for each set of settings. */
function isNewSettings(): (trial: StoredTrial) => boolean {
  const seen = new Set<string>();
  return ({ settings, maps }) => maps >= FEWEST_MAPS_SHOWN && seen.size < seen.add(settingsText(settings)).size;
}

/** A target is named by its whole text, or by as much of it as tells it from the others. */
function orderNamed(typed: string, { targets, objective }: Study, weights: string[]): TrialOrder {
  const squeezed = (text: string) => text.replace(/\s/g, "").toLowerCase();
  const names = present([targets.length > 0 && "targets", objective && "objective", "loss", "number", ...weights]);
  if (names.some((name) => squeezed(name) === squeezed(typed))) return matchName("sort order", typed.trim(), names);
  const having = (isNamed: (text: string) => boolean) =>
    targets.filter((target) => isNamed(squeezed(targetText(target))));
  const [found = []] = [
    having((text) => text === squeezed(typed)),
    having((text) => text.startsWith(`${squeezed(typed)}:`)),
    having((text) => text.includes(squeezed(typed))),
  ].filter(({ length }) => length > 0);
  const texts = [...new Set(found.map(targetText))];
  if (texts.length > 1)
    throw new InputError(`--sort: ${quote(typed)} fits several targets: ${texts.join("; ")}. Name one.`);
  return found[0] ?? matchName("sort order", typed, [...names, ...targets.map(targetText)]);
}

type TrialColumn = DataColumn<StoredTrial>;

const SETTINGS_COLUMN: TrialColumn = ["settings", ({ settings }) => settingsText(settings)];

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
    ...[...new Set(study.targets.map(targetText))].map((want): TrialColumn => [want, ({ targets }) => targets?.[want]]),
    study.objective && ["objective", ({ objective }) => objective],
    ["loss", ({ loss }) => loss],
    searchesSettings(study) && SETTINGS_COLUMN,
    ...terms.map((fact): TrialColumn => [fact, ({ weights }) => weights[fact]]),
    ["rule", ({ rule }) => rule.join(", ")],
    !searchesSettings(study) && SETTINGS_COLUMN,
    ...(searchesSettings(study) ? DRIFT_COLUMNS : []),
  ]);
