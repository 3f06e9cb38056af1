import { inOrder } from "../../base/async.ts";
import { withMaps } from "../../maps/study-maps.ts";
import { presetOrBaseline } from "../../study/pickers.ts";
import { readStudy } from "../../study/read-study.ts";
import { sourceIndex } from "../../study/study.ts";
import type { Options } from "../options.ts";
import { say, write } from "../output.ts";
import { namedPreset } from "../presets.ts";

const USUAL_MAPS = 10;

export default async function generate(file: string, options: Options): Promise<void> {
  const study = readStudy(file);
  const given = options.preset === undefined ? undefined : await namedPreset(options.preset, options.db);
  const { settings } = presetOrBaseline(study, given?.preset);
  const chosen = options.source === undefined ? [...study.sources.keys()] : [sourceIndex(study, options.source)];
  await withMaps(study, options, async ({ sources, pool }) => {
    for (const [turn, index] of chosen.entries()) {
      const portion = (maps: number) => Math.ceil((maps - turn) / chosen.length);
      const maps = options.maps === undefined ? undefined : portion(options.maps);
      if (maps === 0) continue;
      const fresh = sources[index].fresh({ maps, usual: portion(USUAL_MAPS), mixed: true }, [settings]);
      for await (const { lines, problems } of inOrder(fresh, pool.size + 1, ([batch]) =>
        pool.run("writeBatch", batch),
      )) {
        problems.forEach(say);
        if (problems.length > 0) process.exitCode = 2;
        await write(`${lines.join("\n")}\n`);
      }
    }
  });
}
