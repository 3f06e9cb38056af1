import { Command, InvalidArgumentError, Option } from "commander";
import { VERSION } from "../base/version.ts";
import { MAX_ROOMS } from "../core/base/dungeon.ts";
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

const SHARED = {
  db: () => new Option("--db <file>", "the history database").default(DEFAULT_DATABASE),
  json: () => new Option("--json", "print JSON"),
  details: () => new Option("--details", "print every figure, and not only the summary").conflicts("json"),
  csv: () => new Option("--csv", "print CSV").conflicts("json"),
  workers: () =>
    new Option("--workers <n>", "threads, and copies of a generator program (default: one per core)").argParser(
      numberFrom(1, 256),
    ),
  preset: () =>
    new Option(
      "--preset <preset>",
      "a built-in preset, a preset file or a run (default: the study's baseline or else its goals; for files, classic)",
    ),
  redis: () => new Option("--redis [url]", "share the map-making through Redis (default URL: $DUNGEON_TUNER_REDIS)"),
  solid: () => new Option("--solid <characters>", 'the tiles that block the way, like "#~ " or 1'),
  source: () => new Option("--source <name>", "which of the study's sources"),
};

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
function command(usage: string, description: string, shared: (keyof typeof SHARED)[]): Command {
  const [name, ...parameters] = usage.split(" ");
  const added = program.command(name).description(description);
  for (const parameter of parameters) added.argument(parameter);
  for (const option of shared) added.addOption(SHARED[option]());
  return added.action(async (...values) => (await import(`./commands/${name}.js`)).default(...values));
}

const maps = numberFrom(1, MAX_MAPS);
const format = (text: string, choices: string[]) => {
  const option = new Option("--format <format>", text).choices(choices);
  const check = option.parseArg as (value: string, previous: unknown) => string;
  return option.argParser((value, previous) => check(value.toLowerCase(), previous));
};

command("init [file]", "write a commented study file (default: study.yaml)", []);
command("tune [study]", "run a study, or resume it (default: study.yaml)", [
  "db",
  "workers",
  "redis",
  "details",
  "json",
]).option("--budget <time>", "the most that the run may take, like 10m or 8h");
command("pick <files...>", "choose each map's final room and place its doors", [
  "preset",
  "source",
  "solid",
  "db",
  "json",
]).option(
  "--cell-size <metres>",
  "the side of a cell, for the doors' geometry (default: 1)",
  numberFrom(0.05, 1e6, false),
);
command("generate <study>", "write a study's maps as JSON Lines", ["source", "preset", "db", "workers", "json"]).option(
  "--maps <n>",
  "how many (default: 10 from generators, all from files)",
  maps,
);
command("check <study-or-files...>", "test a batch of maps, and explain what is wrong with them", [
  "preset",
  "source",
  "solid",
  "db",
  "workers",
  "details",
  "json",
])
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
    ).conflicts(["preset", "source"]),
  );
command("draw <study-or-file>", "draw one map, as text or SVG", ["preset", "source", "solid", "db", "json"])
  .option("--map <n>", "which map of the files, from 1", numberFrom(1, 2 ** 32 - 1))
  .option("--study <file>", "pick on a map file as this study would")
  .option("--seed <seed>", "the seed to give the generator (default: 1)", numberFrom(0, MAX_SEED))
  .option("--special <types>", "the special room types, in place of the preset's: shop,vault")
  .option("--rooms <n>", "the rooms to ask it for (default: by the seed)", numberFrom(2, MAX_ROOMS))
  .addOption(format("default: svg with --out, otherwise text", ["text", "svg"]))
  .option("--out <file>", "write the picture here");
command("list", "list the runs", ["db", "json", "csv"]);
command("show <run>", "show a run's result, or its best so far", ["db", "details", "json", "csv"]);
command("trials <run>", "list a run's trials", ["db", "json", "csv"])
  .option("--bucket <name>", "only this bucket's")
  .option("--sort <by>", "loss, objective, number or a weight's name (default: the objective, or else loss)")
  .option("--top <n>", "only the first n (default: 10 a bucket in a table, otherwise all)", numberFrom(1, 2 ** 31));
command("compare <first> <second>", "compare two runs or presets on the same fresh maps", [
  "db",
  "workers",
  "json",
  "csv",
])
  .option("--study <file>", "whose maps and goals (default: the first run's)")
  .option("--maps <n>", "how many (default: 2000 a bucket from a generator, all from files)", maps);
command("sql <query>", "run a read-only query on the views runs, trials and results", ["db", "json", "csv"]);
command("delete <run>", "delete a run", ["db"]).option("-y, --yes", "do not ask");
command(
  "export <runs-or-presets...>",
  "write a run's preset, a preset file or a built-in one as JSON, or several as a picker in the game's language",
  ["db", "json"],
)
  .addOption(format("default: json", ["json", "csharp", "gdscript", "godot3", "python", "typescript"]))
  .option("--out <path>", "the file for JSON (default: stdout), or the folder for code")
  .option("--namespace <name>", "for C# (default: DungeonTuner)")
  .option(
    "--point <names>",
    "take these of the run's other settings, like small-2, or one for each bucket: small-2,large-3",
  )
  .addOption(
    new Option("--drift <share>", "take each bucket's best point within this drift, like 0.5 or any").conflicts(
      "point",
    ),
  )
  .option("--samples <n>", "how many sample maps go with the code (default: 30)", numberFrom(1, 10_000))
  .option("--samples-from <file>", "take them from these maps (default: from the run's own source)");
command("report <run>", "write a run's report as one HTML file", ["db"]).option(
  "--out <file>",
  "where to",
  "report.html",
);
command("ui [study]", "open the workbench in the browser (default: study.yaml)", ["db"])
  .option("--port <n>", "on this port (default: any that is free)", numberFrom(1, 65_535))
  .option("--no-open", "only print its address");
command("worker <study>", "lend this machine to a study's runs", ["redis", "workers"]);
