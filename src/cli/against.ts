import { at, RunError } from "../base/errors.ts";
import { checkAgainst, requireComparable, storedIn } from "../inspect/against.ts";
import { gatedIn, missedIn, overLimit } from "../inspect/max-bad.ts";
import type { Preset } from "../level/preset.ts";
import { withMaps } from "../maps/study-maps.ts";
import { describeAgainst, worseSentences } from "../report/check/against.ts";
import { gateFailures } from "../report/check/max-bad.ts";
import { renderText } from "../report/text/render.ts";
import { type StoredRun, storedFiguresOf } from "../result/stored-figures.ts";
import { withHistory } from "../store/history.ts";
import type { Study } from "../study/study.ts";
import { goalText } from "../tables/loss.ts";
import type { Options } from "./options.ts";
import { print, printJson } from "./output.ts";
import { namedPreset } from "./presets.ts";

/** `check --against`. `studyFor` gives the study that goes with the preset. */
export async function against(
  name: string,
  studyFor: (preset: Preset) => Study,
  options: Options & { maxBad?: number },
): Promise<void> {
  const { preset, run, result } = await namedPreset(name, options.db);
  const study = studyFor(preset);
  const stored: StoredRun =
    run && result
      ? {
          goals: await withHistory(options.db, (history) => history.record(run).study.goals.map(goalText)),
          buckets: result.buckets.flatMap((bucket) => storedFiguresOf(bucket)),
        }
      : at(name, () => storedIn(preset));
  const title = run?.name ?? name;
  at(title, () => requireComparable(study, preset, stored));
  const { measurement, buckets } = await withMaps(study, options, (maps) =>
    checkAgainst(maps, preset, stored, options.maps),
  );
  const failures = [
    ...worseSentences(title, buckets),
    ...(options.maxBad === undefined
      ? []
      : gateFailures(overLimit(gatedIn(measurement), options.maxBad), missedIn(measurement), options.maxBad, study)),
  ];
  const passed = failures.length === 0;
  if (options.json) await printJson({ against: title, passed, buckets });
  else await print(renderText(describeAgainst(title, buckets, study, passed)));
  if (!passed) throw new RunError(`\n${failures.join("\n")}`);
}
