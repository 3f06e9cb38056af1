import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { exportCode, isExportedCode, LANGUAGES } from "../../export/code.ts";
import { makeSamples } from "../../export/samples.ts";
import { readPreset } from "../../level/preset.ts";
import { settingsText } from "../../report/wording.ts";
import { withHistory } from "../../store/history.ts";
import { printJson, say } from "../output.ts";
import { writeFiles } from "../write-files.ts";

interface Options {
  db: string;
  format?: "json" | keyof typeof LANGUAGES;
  out?: string;
  samples?: number;
}

const isExportedPreset = (text: string) => typeof readPreset(JSON.parse(text)).provenance?.dungeonTuner === "string";

export default async function exportCommand(
  name: string,
  { db, format = "json", out, samples = 30 }: Options,
): Promise<void> {
  const { preset, run } = await withHistory(db, (history) => history.proven(history.find(name)));
  if (format === "json") {
    if (out === undefined) return printJson(preset);
    writeFiles([{ path: out, text: `${JSON.stringify(preset, null, 2)}\n`, isOurs: isExportedPreset }]);
    say(`Wrote ${out}.`);
  } else {
    if (out === undefined) throw new InputError(`${format} is written as several files. Name their folder with --out.`);
    const files = exportCode(preset, run, format, makeSamples(preset, samples));
    writeFiles(files.map((file) => ({ path: join(out, file.name), text: file.text, isOurs: isExportedCode })));
    say(`Wrote ${files.map((file) => file.name).join(", ")} in ${out}.\nTo check it there: ${LANGUAGES[format].check}`);
  }
  for (const { name, settings } of preset.buckets) {
    if (settings) say(`For ${name} maps, set the game's generator to: ${settingsText(settings)}`);
  }
}
