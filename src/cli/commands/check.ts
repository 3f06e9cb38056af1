import { RunError } from "../../base/errors.ts";
import { unlessEmpty } from "../../dungeon/file.ts";
import { check } from "../../inspect/check.ts";
import { overLimit } from "../../inspect/max-bad.ts";
import { tryBot } from "../../inspect/try-bot.ts";
import { presets } from "../../level/preset.ts";
import { withMaps } from "../../maps/study-maps.ts";
import { checkBrief } from "../../report/check-brief.ts";
import { commandLine, dbOption, drawArguments, pathArgument } from "../../report/commands.ts";
import type { Address } from "../../sources/batch.ts";
import { usualName } from "../../study/pickers.ts";
import { sourceIndex } from "../../study/study.ts";
import { studyOrFiles } from "../../study/study-or-files.ts";
import { withSolid } from "../../study/tile-keys.ts";
import { inFull, inShort } from "../brief.ts";
import { checkDetails } from "../check-details.ts";
import { gateFailures } from "../gate.ts";
import { print, printJson } from "../output.ts";
import { namedPreset } from "../presets.ts";

interface Options {
  preset?: string;
  against?: string;
  source?: string;
  solid?: string;
  db: string;
  workers?: number;
  maps?: number;
  maxBad?: number;
  details?: boolean;
  json?: boolean;
}

export default async function checkCommand(paths: string[], options: Options): Promise<void> {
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
    const outcome = { buckets, problems, bot, ...read };
    const brief = checkBrief(outcome, study, { picker: preset, isGiven: given !== undefined, draw });
    const [worst] = buckets.flatMap((own) => own.worst);
    const next = [
      ...(worst && !options.details ? [draw(worst.address)] : []),
      ...(named.file && !given ? [commandLine(["tune", pathArgument(named.file)])] : []),
      ...(options.details ? [] : [commandLine([...process.argv.slice(2), "--details"])]),
    ];
    await print(options.details ? inFull(brief, checkDetails(outcome, study, draw), next) : inShort(brief, next));
  }
  if (failures.length > 0) throw new RunError(`\n${failures.join("\n")}`);
}
