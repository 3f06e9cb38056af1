// Translates the core into dist/ports, where "export" finds it. The build runs this.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { NotPlain, partFor } from "./program.ts";
import { readCore } from "./read/core.ts";
import { toCSharp } from "./write/csharp.ts";
import { toGdScript } from "./write/gdscript.ts";
import { toPython } from "./write/python.ts";
import { toOneFile } from "./write/typescript.ts";

/** What each language's own public calls use. */
const CALLS = ["levelOf", "bestOfAttempts", "factsOfRooms", "tunedSettings", "rulesOf", "doorStyleOf", "matchName"];

const read = (path: string) => readFileSync(path, "utf8");

try {
  const core = readCore("src/core", ["level/level.ts", "preset/check-preset.ts"], read);
  const forGames = partFor(core, CALLS);
  const ports = {
    csharp: toCSharp(forGames),
    gdscript: toGdScript(forGames, true),
    godot3: toGdScript(forGames, false),
    python: toPython(partFor(core, [...CALLS, "checkPreset"])),
    typescript: toOneFile("src/level/index.ts", read, ["tunedSettings", "Settings"], ["PRESET"]),
  };
  mkdirSync("dist/ports", { recursive: true });
  for (const [format, port] of Object.entries(ports)) writeFileSync(`dist/ports/${format}.json`, JSON.stringify(port));
} catch (error) {
  if (!(error instanceof NotPlain)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
