import { basename, join } from "node:path";
import { at, InputError, quote } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import { writeFiles } from "../../base/write-files.ts";
import { parseDrift } from "../../evaluate/drift.ts";
import { presetWithin } from "../../evaluate/front.ts";
import { exportCode, isExportedCode, LANGUAGES } from "../../export/code.ts";
import { mapsInFiles, samplesOfRun } from "../../export/own-maps.ts";
import { madeUpMaps, takeSamples } from "../../export/samples.ts";
import { readPreset } from "../../level/preset.ts";
import { settingsText } from "../../report/wording.ts";
import { withHistory } from "../../store/history.ts";
import { printJson, say } from "../output.ts";
import { namedPreset } from "../presets.ts";

interface Options {
  db: string;
  format?: "json" | keyof typeof LANGUAGES;
  out?: string;
  samples?: number;
  samplesFrom?: string;
  drift?: string;
}

const isExportedPreset = (text: string) => typeof readPreset(JSON.parse(text)).provenance?.dungeonTuner === "string";

export default async function exportCommand(
  name: string,
  { db, format = "json", out, samples = 30, samplesFrom, drift }: Options,
): Promise<void> {
  const { preset: own, run, result } = await namedPreset(name, db, true);
  if (drift !== undefined && !result?.buckets.some(({ front }) => front))
    throw new InputError(`--drift is for a run that searched settings, and ${quote(name)} has no front.`);
  const found =
    result && drift !== undefined ? presetWithin(result, at("--drift", () => parseDrift(drift)) ?? Infinity) : own;
  const preset = {
    ...found,
    provenance: { ...found.provenance, dungeonTuner: found.provenance?.dungeonTuner ?? VERSION },
  };
  if (format === "json") {
    if (out === undefined) return printJson(preset);
    writeFiles([{ path: out, text: `${JSON.stringify(preset, null, 2)}\n`, isOurs: isExportedPreset }]);
    say(`Wrote ${out}.`);
  } else {
    if (out === undefined) throw new InputError(`${format} is written as several files. Name their folder with --out.`);
    const record = run && (await withHistory(db, (history) => history.record(run)));
    const theirs =
      samplesFrom !== undefined
        ? await takeSamples(mapsInFiles([samplesFrom], process.cwd()), preset, samples)
        : record && (await samplesOfRun(record, db, preset, samples));
    if (samplesFrom !== undefined && theirs?.length === 0)
      throw new InputError(`${samplesFrom}: holds no map that this preset can pick on. "pick" says why.`);
    if (record && theirs?.length === 0)
      say("The run's own maps are gone, so the samples are made up. --samples-from takes some of yours.");
    const lines = theirs?.length ? theirs : await takeSamples(madeUpMaps(preset, samples), preset, samples);
    const files = exportCode(preset, run ? `the run ${run.name}` : `the preset ${basename(name)}`, format, lines);
    writeFiles(files.map((file) => ({ path: join(out, file.name), text: file.text, isOurs: isExportedCode })));
    say(`Wrote ${files.map((file) => file.name).join(", ")} in ${out}.\nTo check it there: ${LANGUAGES[format].check}`);
  }
  for (const { name, settings } of preset.buckets) {
    if (settings) say(`For ${name} maps, set the game's generator to: ${settingsText(settings)}`);
  }
}
