import { partFor } from "./program.ts";
import { readCore } from "./read/core.ts";
import type { ReadFile } from "./read/source.ts";
import { toCSharp } from "./write/csharp.ts";
import { toGdScript } from "./write/gdscript.ts";
import { toPython } from "./write/python.ts";
import { toOneFile } from "./write/typescript.ts";
import type { Translation } from "./write/writer.ts";

/** What each language's own public calls use. */
const CALLS = [
  "levelOf",
  "factsOfRooms",
  "beginAttempts",
  "bestMade",
  "bestGenerated",
  "orderFor",
  "generatorSettings",
  "mapOfCells",
  "mapOfStoreys",
  "mapOfPrefabs",
  "mapOfScreens",
  "rulesOf",
  "rulesForCall",
  "doorStyleOf",
  "matchName",
];

/** The core for each format of "export". `read` takes paths from the project's root. */
export function translate(read: ReadFile): Record<string, Translation> {
  const core = readCore(
    "src/core",
    ["level/attempts.ts", "level/room-facts.ts", "from-engine/map-of-cells.ts", "preset/call-rules.ts"],
    read,
  );
  const forGames = partFor(core, CALLS);
  return {
    csharp: toCSharp(forGames),
    gdscript: toGdScript(forGames, true),
    godot3: toGdScript(forGames, false),
    python: toPython(partFor(core, [...CALLS, "checkPreset"])),
    typescript: toOneFile("src/level/index.ts", read, ["PRESET"]),
  };
}
