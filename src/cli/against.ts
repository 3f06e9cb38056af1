import { at, RunError } from "../base/errors.ts";
import { amount, count, percent, points, span, wholePercent } from "../base/wording.ts";
import { type BucketChanges, type Change, checkAgainst, requireComparable, storedIn } from "../inspect/against.ts";
import { gatedIn, missedIn, overLimit } from "../inspect/max-bad.ts";
import type { Preset } from "../level/preset.ts";
import { withMaps } from "../maps/study-maps.ts";
import { lossName } from "../report/wording.ts";
import { type StoredRun, storedFiguresOf } from "../result/stored-figures.ts";
import { withHistory } from "../store/history.ts";
import type { Study } from "../study/study.ts";
import { goalText, lossIsShare } from "../tables/loss.ts";
import { gateFailures } from "./gate.ts";
import { paragraph, print, printJson } from "./output.ts";
import { namedPreset } from "./presets.ts";
import { table } from "./table.ts";

interface Options {
  db: string;
  workers?: number;
  maps?: number;
  maxBad?: number;
  json?: boolean;
}

/** `check --against`. `studyFor` gives the study that goes with the preset. */
export async function against(name: string, studyFor: (preset: Preset) => Study, options: Options): Promise<void> {
  const { preset, run, result } = await namedPreset(name, options.db);
  const study = studyFor(preset);
  const stored: StoredRun =
    run && result
      ? {
          goals: await withHistory(options.db, (history) => history.record(run).study.goals.map(goalText)),
          buckets: result.buckets.flatMap((own) => storedFiguresOf(own)),
        }
      : at(name, () => storedIn(preset));
  const title = run?.name ?? name;
  at(title, () => requireComparable(study, preset, stored));
  const { measurement, buckets } = await withMaps(study, options, (maps) =>
    checkAgainst(maps, preset, stored, options.maps),
  );
  const worse = buckets.flatMap(({ name, changes }) =>
    changes.filter((own) => own.worse).map((own) => `${own.what} in ${name}, ${cellsOf(own).slice(0, 2).join(" to ")}`),
  );
  const failures = [
    ...(worse.length > 0 ? [`Worse than ${title}: ${worse.join("; ")}.`] : []),
    ...(options.maxBad === undefined
      ? []
      : gateFailures(overLimit(gatedIn(measurement), options.maxBad), missedIn(measurement), options.maxBad, study)),
  ];
  if (options.json) await printJson({ against: title, passed: failures.length === 0, buckets });
  else {
    const verdict = failures.length === 0 ? [`Nothing is clearly worse than in ${title}.`] : [];
    await print(
      [`The preset of ${title}, played on today's maps`, ...buckets.map((own) => block(own, study)), ...verdict].join(
        "\n\n",
      ),
    );
  }
  if (failures.length > 0) throw new RunError(`\n${failures.join("\n")}`);
}

function cellsOf({ kind, stored, now }: Change): string[] {
  if (kind !== "bad")
    return [
      amount(stored),
      ...(now ? [amount(now.mean), `${amount(now.low)} to ${amount(now.high)}`] : ["no levels", ""]),
    ];
  return [stored === null ? "no maps" : percent(stored), ...(now ? [percent(now.mean), span(now)] : ["no maps", ""])];
}

function block({ name, storedMaps, maps, shows, changes }: BucketChanges, { goals, drift }: Study): string {
  const rows = changes
    .filter(({ kind, stored, now }) => kind !== "fact" || stored || now?.mean)
    .map((own) => [
      own.kind === "bad" ? lossName(lossIsShare(goals)) : own.what,
      ...cellsOf(own),
      own.worse ? (own.kind === "fact" ? `past the drift of ${wholePercent(drift ?? 0)}` : "worse") : "",
    ]);
  return [
    `${name}: ${count(storedMaps)} maps then, ${count(maps)} now`,
    table(["", "stored", "now", "95% interval", ""], rows, "  "),
    ...(shows < 1 ? [paragraph(`A rise of ${points(shows)} points would show 19 times in 20.`)] : []),
  ].join("\n");
}
