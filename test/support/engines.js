import { join } from "node:path";
import { lacksProgram } from "./needs.js";
import { ROOT } from "./workshop.js";

const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
const godot = (program, flag) => ({
  format: "gdscript",
  needs: [program],
  run: (script) => [[program, flag, "-s", `${script}.gd`]],
  check: "self_check",
});

/** Where exported code runs. `run` gives the commands that build and start one script beside it. */
export const ENGINES = {
  TypeScript: {
    ...{ format: "typescript", needs: [], check: "selfCheck" },
    run: (script) => [
      [process.execPath, TSC, "--strict", "--noUnusedLocals", "--module", "nodenext", `${script}.ts`],
      [process.execPath, `${script}.js`],
    ],
  },
  Mono: {
    ...{ format: "csharp", needs: ["mcs", "mono"], check: "SelfCheck" },
    run: (script) => [
      [
        "mcs",
        "-warnaserror",
        "-langversion:6",
        script === "SelfCheck" ? "-define:DUNGEON_TUNER_CHECK" : `-main:${script}`,
        "-out:run.exe",
        "-recurse:*.cs",
      ],
      ["mono", "run.exe"],
    ],
  },
  "Godot 4": godot("godot4", "--headless"),
  "Godot 3": godot("godot3-server", "--no-window"),
};

export const lacksEngine = (name) => lacksProgram(...ENGINES[name].needs);

/** The outcome of the last step that ran. */
export async function runIn(engine, shop, script = ENGINES[engine].check) {
  let outcome;
  for (const [program, ...args] of ENGINES[engine].run(script)) {
    outcome = await shop.launch(program, args, { env: { XDG_DATA_HOME: shop.folder } }).done;
    if (outcome.code !== 0) break;
  }
  return outcome;
}
