import { commandLine, dbOption, drawArguments } from "../../advice/commands.ts";
import { RunError } from "../../base/errors.ts";
import { unlessEmpty } from "../../dungeon/file.ts";
import { check } from "../../inspect/check.ts";
import { overLimit } from "../../inspect/max-bad.ts";
import { tryBot } from "../../inspect/try-bot.ts";
import { presets } from "../../level/preset.ts";
import { withMaps } from "../../maps/study-maps.ts";
import { describeCheck } from "../../report/check/describe.ts";
import { gateFailures } from "../../report/check/max-bad.ts";
import { renderDescription } from "../../report/text/summary.ts";
import type { Address } from "../../sources/batch.ts";
import { usualName } from "../../study/pickers.ts";
import { sourceIndex } from "../../study/study.ts";
import { studyOrFiles } from "../../study/study-or-files.ts";
import { withSolid } from "../../study/tile-keys.ts";
import type { Options } from "../options.ts";
import { print, printJson } from "../output.ts";
import { namedPreset } from "../presets.ts";

interface CheckOptions extends Options {
  against?: string;
  maxBad?: number;
}

export default async function checkCommand(paths: string[], options: CheckOptions): Promise<void> {
  if (options.against !== undefined) {
    const { against } = await import("../against.ts");
    return against(options.against, (preset) => withSolid(studyOrFiles(paths, preset), options.solid), options);
  }
  const given = options.preset === undefined ? undefined : await namedPreset(options.preset, options.db);
  const named = studyOrFiles(paths, given?.preset ?? presets.classic, options.source);
  const only = options.source === undefined ? named.sources : [named.sources[sourceIndex(named, options.source)]];
  const study = withSolid({ ...named, sources: only }, options.solid);
  const { buckets, missedTargets, problems, bot, ...read } = await withMaps(study, options, async (maps) => ({
    ...(await check(maps, given?.preset, options.maps)),
    bot: await tryBot(maps, given?.preset),
  }));
  const settings = study.sources.flatMap(({ name, ranges, settings: fixed }) =>
    Object.keys({ ...ranges, ...fixed }).length > 0 ? { source: name, searched: ranges, fixed } : [],
  );
  const picker = given && ["--preset", options.preset as string, ...(given.run ? dbOption(options.db) : [])];
  const solid = options.solid === undefined ? [] : [`--solid=${options.solid}`];
  const draw = (address: Address) => commandLine([...drawArguments(named, address, picker), ...solid]);
  const explained = buckets.map((bucket) => ({
    ...bucket,
    findings: bucket.findings.map(({ address, ...finding }) => ({ ...finding, draw: address && draw(address) })),
    worst: bucket.worst.map(({ address, why }) => ({ why, draw: draw(address) })),
  }));
  const { maxBad } = options;
  const failures = maxBad === undefined ? [] : gateFailures(overLimit(buckets, maxBad), missedTargets, maxBad, study);
  const preset = options.preset ?? usualName(study);

  if (options.json)
    await printJson({
      preset,
      passed: failures.length === 0,
      buckets: explained,
      problems,
      settings: unlessEmpty(settings),
      bot,
      ...read,
    });
  else {
    const finished = { ...read, study, buckets, problems, bot, preset, hasGivenPreset: given !== undefined, draw };
    await print(renderDescription(describeCheck(finished, process.argv.slice(2), options.details)));
  }
  if (failures.length > 0) throw new RunError(`\n${failures.join("\n")}`);
}
