import { Command, InvalidArgumentError, Option } from "commander";
import { VERSION } from "../base/version.ts";
import { MAX_ROOMS } from "../core/base/dungeon.ts";
import { DEEPEST_FLOOR } from "../core/preset/call-rules.ts";
import { MAX_MAPS, MAX_SEED } from "../sources/requests.ts";
import { DEFAULT_DATABASE } from "../store/location.ts";
import { say } from "./output.ts";

function numberFrom(low: number, high: number, whole = true) {
  return (text: string) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${whole ? "whole " : ""}number from ${low} to ${high}.`);
  };
}

// The options that several commands share.
const db = new Option("--db <file>", "the history database").default(DEFAULT_DATABASE);
const json = new Option("--json", "print JSON");
const details = new Option("--details", "print every figure, and not only the summary").conflicts("json");
const csv = new Option("--csv", "print CSV").conflicts("json");
const workers = new Option(
  "--workers <n>",
  "threads, and copies of a generator program (default: one per core)",
).argParser(numberFrom(1, 256));
const preset = new Option(
  "--preset <preset>",
  "a built-in preset, a preset file or a run (default: the study's baseline or else its goals; for files, classic)",
);
const redis = new Option("--redis [url]", "share the map-making through Redis (default URL: $DUNGEON_TUNER_REDIS)");
const solid = new Option("--solid <characters>", 'the tiles that block the way, like "#~ " or 1');
const source = new Option("--source <name>", "which of the study's sources");
const floor = (text: string) => new Option("--floor <n>", text).argParser(numberFrom(1, DEEPEST_FLOOR));

export const program = new Command("dungeon-tuner")
  .description("Tunes how a roguelike chooses its final room, and proves the gain on fresh maps.")
  .version(VERSION)
  .addHelpText(
    "after",
    '\nA run is named by its study (the latest) or as name@2.\nTo begin: "dungeon-tuner init", then "dungeon-tuner tune".',
  )
  .configureOutput({ writeErr: (text) => say(text.trimEnd()) })
  .exitOverride();

/** A command's code is loaded only when it runs, so that each starts quickly. */
function command(usage: string, ...shared: Option[]): Command {
  const added = program.command(usage);
  for (const option of shared) added.addOption(option);
  return added.action(async (...values) => (await import(`./commands/${added.name()}.js`)).default(...values));
}

const maps = numberFrom(1, MAX_MAPS);
/** An option that takes one of some words, in any letter case. */
function oneOf(flags: string, text: string, choices: string[]): Option {
  const option = new Option(flags, text).choices(choices);
  const check = option.parseArg as (value: string, previous: unknown) => string;
  return option.argParser((value, previous) => check(value.toLowerCase(), previous));
}
const format = (text: string, choices: string[]) => oneOf("--format <format>", text, choices);

command("init [file]")
  .description("write a commented study file (default: study.yaml)")
  .addOption(
    oneOf("--engine <engine>", "write all that a game needs: the library, a study and a generator to fill in", [
      "godot",
      "unity",
      "python",
      "javascript",
    ]),
  );
command("tune [study]", db, workers, redis, details, json)
  .description("run a study, or resume it (default: study.yaml)")
  .option("--budget <time>", "the most that the run may take, like 10m or 8h");
command("pick <files...>", preset, source, floor("which floor, if the preset has floors"), solid, db, json)
  .description("choose each map's final room, and place its doors and things")
  .option("--seed <seed>", "the seed that places the things (default: a hash of the map)", numberFrom(0, MAX_SEED))
  .option(
    "--cell-size <metres>",
    "the side of a cell, for the doors' geometry (default: 1)",
    numberFrom(0.05, 1e6, false),
  );
command("generate <study>", source, floor("only this floor's (default: all, in order)"), preset, db, workers, json)
  .description("write a study's maps as JSON Lines")
  .option("--maps <n>", "how many (default: 10 from generators, all from files)", maps);
command(
  "check [study-or-files...]",
  preset,
  source,
  floor("only this floor (default: all)"),
  solid,
  db,
  workers,
  details,
  json,
)
  .description("test a batch of maps, and explain what is wrong with them (default: study.yaml)")
  .option("--maps <n>", "how many (default: 200 a bucket from a generator, all from files)", maps)
  .option(
    "--max-bad <share>",
    "exit with 1 if a bucket has more bad maps than this, like 0.05, or misses a target",
    numberFrom(0, 1, false),
  )
  .addOption(
    new Option(
      "--against <run-or-preset>",
      "play its preset, and exit with 1 if the levels are clearly worse than it stored",
    ).conflicts(["preset", "source", "floor"]),
  );
command("draw <study-or-file>", preset, source, floor("which floor (default: 1)"), solid, db, json)
  .description("draw one map, as text or SVG")
  .option("--map <n>", "which map of the files, from 1", numberFrom(1, 2 ** 32 - 1))
  .option("--study <file>", "pick on a map file as this study would")
  .option("--seed <seed>", "the seed for the generator (default: 1) and for the things", numberFrom(0, MAX_SEED))
  .option("--special <types>", "the special room types, in place of the preset's: shop,vault")
  .option("--rooms <n>", "the rooms to ask it for (default: by the seed)", numberFrom(2, MAX_ROOMS))
  .addOption(format("default: svg with --out, otherwise text", ["text", "svg"]))
  .option("--out <file>", "write the picture here");
command("list", db, json, csv).description("list the runs");
command("show <run>", db, details, json, csv).description("show a run's result, or its best so far");
command("trials <run>", floor("only this floor's"), db, json, csv)
  .description("list a run's trials")
  .option("--bucket <name>", "only this bucket's")
  .option("--sort <by>", "targets, one target, objective, loss, number or a weight's name (default: the best first)")
  .option("--top <n>", "only the first n (default: 10 a bucket in a table, otherwise all)", numberFrom(1, 2 ** 31));
command("compare <first> <second>", db, workers, json, csv)
  .description("compare two runs or presets on the same fresh maps")
  .option("--study <file>", "whose maps and goals (default: the first run's)")
  .option("--maps <n>", "how many (default: 2000 a bucket from a generator, all from files)", maps);
command("sql <query>", db, json, csv).description(
  "run a read-only query on the views runs, trials, plays, results and floors",
);
command("delete <run>", db).description("delete a run").option("-y, --yes", "do not ask");
command("export <runs-or-presets...>", db, json, workers)
  .description(
    "write the preset of a run or a study, a preset file or a built-in one: as JSON, as code, or with an engine's library",
  )
  .addOption(
    format("default: json", [
      "json",
      "csharp",
      "gdscript",
      "godot3",
      "python",
      "typescript",
      "godot-addon",
      "unity-package",
    ]),
  )
  .option(
    "--out <path>",
    "the file for JSON (default: stdout), the folder for code, or the game's for an add-on or package (default: here)",
  )
  .option("--namespace <name>", "for C# (default: DungeonTuner)")
  .option(
    "--point <names>",
    "take these of the run's other settings, like small-2, or one for each bucket: small-2,large-3",
  )
  .addOption(
    new Option(
      "--trial <n>",
      "test this trial on fresh maps and export it: 12, or with buckets small-12,large-40",
    ).conflicts(["point", "drift"]),
  )
  .addOption(
    new Option("--drift <share>", "take each bucket's best settings within this drift, like 0.5 or any").conflicts(
      "point",
    ),
  )
  .option("--samples <n>", "how many sample maps go with the code (default: 30)", numberFrom(1, 10_000))
  .option("--samples-from <file>", "take them from these maps (default: from the run's own source)");
command("report <run>", db)
  .description("write a run's report as one HTML file")
  .option("--out <file>", "where to", "report.html");
command("ui [study]", db)
  .description("open the workbench in the browser (default: study.yaml)")
  .option("--port <n>", "on this port (default: any that is free)", numberFrom(1, 65_535))
  .option("--no-open", "only print its address");
command("worker <study>", redis, workers).description("lend this machine to a study's runs");
