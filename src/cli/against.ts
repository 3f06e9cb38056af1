import { at, RunError } from "../base/errors.ts";
import { goalText } from "../evaluate/loss.ts";
import { promisedIn } from "../evaluate/promised.ts";
import { checkAgainst, requireComparable, type Stored, storedIn } from "../inspect/against.ts";
import { gatedIn, missedIn, overLimit } from "../inspect/gate.ts";
import type { Preset } from "../level/preset.ts";
import { withMaps } from "../maps/study-maps.ts";
import { describeAgainst, worseSentences } from "../report/check/against.ts";
import { gateFailures } from "../report/check/max-bad.ts";
import { renderText } from "../report/text/render.ts";
import { withHistory } from "../store/history.ts";
import type { Study } from "../study/study.ts";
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
  const stored: Stored =
    run && result
      ? {
          goals: await withHistory(options.db, (history) => history.record(run).study.goals.map(goalText)),
          buckets: result.buckets.flatMap((bucket) => promisedIn(bucket)),
        }
      : at(name, () => storedIn(preset));
  const title = run?.name ?? name;
  at(title, () => requireComparable(study, preset, stored));
  const { ledger, buckets } = await withMaps(study, options, (maps) =>
    checkAgainst(maps, preset, stored, options.maps),
  );
  const failures = [
    ...worseSentences(title, buckets),
    ...(options.maxBad === undefined
      ? []
      : gateFailures(overLimit(gatedIn(ledger), options.maxBad), missedIn(ledger), options.maxBad, study)),
  ];
  const passed = failures.length === 0;
  if (options.json) await printJson({ against: title, passed, buckets });
  else await print(renderText(describeAgainst(title, buckets, study, passed)));
  if (!passed) throw new RunError(`\n${failures.join("\n")}`);
}
