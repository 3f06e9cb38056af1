import { digest } from "../../base/digest.ts";
import { RunError } from "../../base/errors.ts";
import { formatDuration } from "../../base/units.ts";
import { amount, count, percent, plural, span } from "../../base/wording.ts";
import { quote } from "../../core/base/text.ts";
import { MAP_PREFIX } from "../../core/survey/facts.ts";
import { unlessEmpty } from "../../dungeon/file.ts";
import type { Blame } from "../../evaluate/blame.ts";
import { lossIsShare } from "../../evaluate/loss.ts";
import type { Estimate } from "../../evaluate/statistics.ts";
import type { Checked, HowRead } from "../../inspect/check.ts";
import { check } from "../../inspect/check.ts";
import { overLimit } from "../../inspect/gate.ts";
import type { BotTrial } from "../../inspect/try-bot.ts";
import { tryBot } from "../../inspect/try-bot.ts";
import { presets } from "../../level/preset.ts";
import { withMaps } from "../../maps/study-maps.ts";
import { isEmptyShape } from "../../report/batch.ts";
import { adviceFor, brokenLabel, mendingAdvice } from "../../report/broken.ts";
import { commandLine, dbOption, drawArguments } from "../../report/commands.ts";
import {
  blameRows,
  EASING_HEAD,
  easingCells,
  regenerationText,
  roleRows,
  rungsOf,
  shortTime,
} from "../../report/ladder.ts";
import { searchedSentences } from "../../report/settings.ts";
import { lossName } from "../../report/wording.ts";
import type { Address } from "../../sources/batch.ts";
import { usualName } from "../../study/pickers.ts";
import type { Study } from "../../study/study.ts";
import { sizeText, sourceIndex } from "../../study/study.ts";
import { studyOrFiles } from "../../study/study-or-files.ts";
import { withSolid } from "../../study/tile-keys.ts";
import { gateFailures } from "../gate.ts";
import { paragraph, print, printJson } from "../output.ts";
import { namedPreset } from "../presets.ts";
import { adviceBlock, ladderTable } from "../summary.ts";
import { table } from "../table.ts";

interface Options {
  preset?: string;
  against?: string;
  source?: string;
  solid?: string;
  db: string;
  workers?: number;
  maps?: number;
  maxBad?: number;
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
    const blocks = explained.flatMap(({ findings, worst }, at) => [
      heading(buckets[at], study) + (buckets[at].maps > 0 ? `\n${figuresOf(buckets[at], study)}` : ""),
      ...ladderBlocks(buckets[at], study),
      ...adviceFor(
        buckets[at].broken.map(({ what, rate }) => ({ what, rate: rate.mean })),
        study.allow,
        buckets[at].withAnyStart,
        lossIsShare(study.goals),
      ).map(adviceBlock),
      ...mendingAdvice(buckets[at].withMending).map(adviceBlock),
      ...findings.map(({ what, remedy, draw }) =>
        [paragraph(what), paragraph(`Remedy: ${remedy}`, "    "), draw && `    ${draw}`].filter(Boolean).join("\n"),
      ),
      ...(worst.length > 0
        ? [
            [
              "  The worst maps",
              ...worst.map(({ why, draw }) => `    ${draw}\n${paragraph(why.join("; "), "      ")}`),
            ].join("\n"),
          ]
        : []),
    ]);
    const unusable =
      problems.length > 0
        ? [["Unusable maps, which count as bad", ...problems.map((line) => `  ${line}`)].join("\n")]
        : [];
    await print(
      [
        `Picking with ${preset}`,
        ...readingBlocks(read, study),
        ...blocks,
        ...unusable,
        ...(bot ? [botBlock(bot)] : []),
      ].join("\n\n"),
    );
  }
  if (failures.length > 0) throw new RunError(`\n${failures.join("\n")}`);
}

const ANSWERS_LISTED = 8;

function botBlock({ levels, secondsPerPlay, run, notes }: BotTrial): string {
  if (levels.length === 0) return "The bot was not tried, since no map gave a level that a game would keep.";
  const names = [...new Set(levels.flatMap(({ answers }) => Object.keys(answers)))].slice(0, ANSWERS_LISTED);
  const rows = levels.map(({ level, answers }) => [level, ...names.map((name) => amount(answers[name]))]);
  const cost = run && ` A run plays about ${count(run.plays)} levels, in ${formatDuration(run.seconds)}.`;
  return [
    `The bot, on ${plural(levels.length, "level")}`,
    table(["", ...names], rows, "  "),
    ...[`A play takes ${shortTime(secondsPerPlay)}.${cost ?? ""}`, ...notes].map((text) => paragraph(text)),
  ].join("\n");
}

const IGNORED_LISTED = 12;

function readingBlocks({ ignored, floorCharacters, notes }: HowRead, { sources }: Study): string[] {
  const listed = ignored
    .slice(0, IGNORED_LISTED)
    .map(({ what, on, count }) => `${what.slice(0, 60)} on ${plural(count, on)}`);
  if (ignored.length > listed.length) listed.push(`${ignored.length - listed.length} more, which --json lists`);
  return [
    ...searchedSentences(sources),
    ...notes,
    ...(listed.length > 0 ? [`Ignored: ${listed.join("; ")}.`] : []),
    ...(floorCharacters.length > 0
      ? [`Taken for floor: ${floorCharacters.map(quote).join(" ")}. To make one block the way, list it under "solid".`]
      : []),
  ].map((text) => paragraph(text, ""));
}

function heading({ name, source, maps, unusable }: Checked, study: Study): string {
  const size = sizeText(
    study,
    study.buckets.findIndex((bucket) => bucket.name === name),
  );
  const amount =
    maps === 0 ? "no maps of this size" : plural(maps, "map") + (unusable > 0 ? `, ${unusable} unusable` : "");
  return `${study.sources.length > 1 ? `${source}, ` : ""}${name} (${size}): ${amount}`;
}

function ladderBlocks({ ladder, blame, regeneration, secondsPerMap, goals, roles }: Checked, study: Study): string[] {
  if (!ladder || !blame) return [];
  const rungs = rungsOf(
    {
      today: ladder.today,
      weights: ladder.weightsAlone,
      enforced: ladder.enforced,
      regenerated: regeneration?.loss,
    },
    study,
  );
  const empty = roleRows(roles);
  const columns: [string, Blame][] = [["as it is", blame.preset]];
  if (blame.enforced && digest(blame.enforced) !== digest(blame.preset))
    columns.push(["goals enforced", blame.enforced]);
  return [
    rungs.length > 1 && ladderTable(lossName(lossIsShare(study.goals)), rungs),
    regeneration && paragraph(regenerationText(regeneration, secondsPerMap).join(" ")),
    table(...blameRows(columns), "  "),
    table(
      ["Goal", ...EASING_HEAD],
      goals.map((own) => [own.goal, ...easingCells(own)]),
      "  ",
    ),
    empty && table(...empty, "  "),
  ].filter((block) => typeof block === "string");
}

function figuresOf(bucket: Checked, { goals }: Study): string {
  const rate = (label: string, estimate: Estimate | null) => [
    label,
    ...(estimate ? [percent(estimate.mean), span(estimate)] : ["-", ""]),
  ];
  const mean = (label: string, estimate: Estimate | null) => [
    label,
    ...(estimate ? [amount(estimate.mean), `${amount(estimate.low)} to ${amount(estimate.high)}`] : ["-", ""]),
  ];
  const rows = [
    rate(goals.length > 0 ? lossName(lossIsShare(goals)) : "Bad maps (any failure or fault)", bucket.bad),
    ...bucket.broken.flatMap(({ what, rate: own }) =>
      what === "no final room" ? [] : [rate(`  ${brokenLabel(what)}`, own)],
    ),
    ...bucket.goals.map(({ goal, missed }) => rate(`  misses ${goal}`, missed)),
    rate("Failures", bucket.failures),
    rate("  no final room", bucket.noFinalRoom),
    ...bucket.skipped.map(({ condition, rate: skipped }) => rate(`  skips ${condition}`, skipped)),
    ...(bucket.objective ? [mean(`Objective ${bucket.objective.want}`, bucket.objective.figure)] : []),
    ...bucket.targets.map(({ want, figure, verdict }) => mean(`Target ${want}: ${verdict}`, figure)),
    mean("Mean depth of the final room", bucket.meanDepth),
    rate("Final room is a dead end", bucket.leafShare),
    rate("Final room too close to the start", bucket.tooClose),
    rate("Maps with unreachable rooms", bucket.unreachable),
    rate(`Maps with door faults (${plural(bucket.unsoundDoorways, "unsound doorway")})`, bucket.doorFaults),
    ...Object.entries(bucket.dungeon).flatMap(([fact, figure]) =>
      isEmptyShape(fact, figure?.mean) ? [] : [mean(`A map's ${fact.replace(MAP_PREFIX, "value ")}`, figure)],
    ),
  ];
  const columns = bucket.maps > 1 ? 3 : 2;
  return table(
    ["", "figure", "95% interval"].slice(0, columns),
    rows.map((row) => row.slice(0, columns)),
    "  ",
  );
}
