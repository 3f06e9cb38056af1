import { fileOf, numberInFile } from "../../base/map-id.ts";
import { shownPath } from "../../base/text-file.ts";
import { plural } from "../../base/wording.ts";
import type { Level } from "../../core/base/output.ts";
import { buildLevel } from "../../core/level/level.ts";
import { rulesOf } from "../../core/preset/parsed-preset.ts";
import { InputError } from "../../core/runtime.ts";
import { readBatch } from "../../execute/read-batch.ts";
import { styleOf } from "../../level/pick.ts";
import { chooseUnder } from "../../level/survey-for-tuning.ts";
import { specUnder } from "../../maps/study-tables.ts";
import { describeLevel, levelSentence } from "../../report/picked-level.ts";
import { renderText } from "../../report/text/render.ts";
import { fileBatches } from "../../sources/files/batches.ts";
import { findFiles } from "../../sources/files/find.ts";
import { withSolid } from "../../study/map-options.ts";
import { studyOfFiles } from "../../study/study-or-files.ts";
import { joinReadings, NOTHING_READ, requireUsable } from "../../tables/reading-notes.ts";
import type { Options } from "../options.ts";
import { print, say, write } from "../output.ts";
import { namedPreset } from "../presets.ts";

interface PickOptions extends Options {
  cellSize?: number;
  seed?: number;
}

export default async function pickCommand(patterns: string[], options: PickOptions): Promise<void> {
  const { preset: named } = await namedPreset(options.preset ?? "classic", options.db);
  const files = await findFiles(patterns, process.cwd());
  const study = withSolid(studyOfFiles(patterns, named, options), options.solid);
  const preset = study.baseline;
  const spec = specUnder(preset, study);
  const rules = rulesOf(preset);
  const style = styleOf({ cellSize: options.cellSize });
  const startIsChosen = preset.start !== undefined;
  let all = NOTHING_READ;
  for await (const batch of fileBatches(files, Infinity, study.sources[0].tiles)) {
    const levels: (Level | string)[] = [];
    const reading = readBatch(batch, spec, ({ map, problem }) =>
      levels.push(map ? buildLevel(chooseUnder(map, rules), style, options.seed) : problem),
    );
    const alone = all.maps === 0 && batch.ids.length === 1;
    all = joinReadings(all, reading);
    if (alone) requireUsable(study.sources, [all], spec);
    for (const [index, id] of batch.ids.entries()) {
      const level = levels[index];
      const file = shownPath(batch.paths[fileOf(id)]);
      if (typeof level === "string") {
        say(level);
        // A line for every map, so that the output lines up with the input.
        if (options.json) await write(`${JSON.stringify({ error: level })}\n`);
      } else if (options.json) await write(`${JSON.stringify(files.length > 1 ? { file, ...level } : level)}\n`);
      else {
        const several = numberInFile(id) > 1 || batch.ids[index + 1] === id + 1;
        await print(
          alone
            ? renderText(describeLevel(level, startIsChosen))
            : `${file}${several ? `, map ${numberInFile(id)}` : ""}: ${levelSentence(level, startIsChosen)}`,
        );
      }
    }
  }
  if (all.unusable < all.maps) requireUsable(study.sources, [all], spec);
  if (all.unusable > 0) throw new InputError(`${all.unusable} of ${plural(all.maps, "map")} could not be used.`);
}
