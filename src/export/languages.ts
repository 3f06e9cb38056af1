import { CSHARP, GDSCRIPT, literalOf, PYTHON, TYPESCRIPT } from "./literals.ts";

export interface Language {
  /** The picker, which is all that a game needs, and then the templates that are written beside it. */
  files: string[];
  comment: string;
  /** How to run the self-check, in the folder. */
  check: string;
  /** Takes them by name, with the default first. */
  presets(named: [name: string, preset: object][]): string;
  /** Takes lines of JSON. */
  samples(lines: string[]): string;
}

/** The presets as one literal. It takes a list, since an object would put a name such as "2" before the others. */
function inOrder(named: [string, object][], notation: typeof CSHARP): string {
  const entries = named.map(([name, preset]) => notation.entry(notation.text(name), literalOf(preset, notation)));
  return [notation.object[0], ...entries.map((entry) => `${entry},`.replace(/^/gm, notation.indent)), "}"].join("\n");
}

const godot = (flag: string, presets: string, lines: string): Language => ({
  files: ["final_room.gd", "tuning.gd", "check/samples.gd", "check/self_check.gd"],
  comment: "#",
  check: `godot ${flag} -s check/self_check.gd`,
  presets: (named) => `const ${presets} = ${inOrder(named, GDSCRIPT)}`,
  samples: (samples) => `const ${lines} = ${literalOf(samples, GDSCRIPT)}`,
});

export const LANGUAGES = {
  csharp: {
    files: ["FinalRoom.cs", "Tuning.cs", "check/Samples.cs", "check/SelfCheck.cs"],
    comment: "//",
    check: "call SelfCheck.Run(), or: mcs -define:DUNGEON_TUNER_CHECK -out:check.exe *.cs check/*.cs && mono check.exe",
    presets: (named) => `static readonly Settings Presets = ${inOrder(named, CSHARP)};`,
    samples: (lines) => `public static readonly string[] Lines = ${literalOf(lines, { ...CSHARP, list: ["{", "}"] })};`,
  },
  gdscript: godot("--headless", "PRESETS: Dictionary", "LINES: Array[String]"),
  godot3: godot("--no-window", "PRESETS", "LINES"),
  python: {
    files: ["final_room.py", "check/samples.py", "check/self_check.py"],
    comment: "#",
    check: "python3 -m check.self_check",
    presets: (named) => `PRESETS: dict[str, dict[str, Any]] = ${inOrder(named, PYTHON)}`,
    samples: (lines) => `LINES: list[str] = ${literalOf(lines, PYTHON)}`,
  },
  typescript: {
    files: ["finalRoom.ts", "check/samples.ts", "check/selfCheck.ts"],
    comment: "//",
    check: "run check/selfCheck.ts",
    presets(named) {
      const names = named.map(([name]) => TYPESCRIPT.text(name));
      // The type describes a preset as it is on one floor.
      const cast = named.some(([, preset]) => "floors" in preset) ? " as never" : "";
      return [
        `export const PRESETS: Record<${names.join(" | ")}, Preset> = ${inOrder(named, TYPESCRIPT)}${cast};`,
        `export const PRESET: Preset = PRESETS[${names[0]}];`,
      ].join("\n\n");
    },
    samples: (lines) => `export const LINES: string[] = ${literalOf(lines, TYPESCRIPT)};`,
  },
} satisfies Record<string, Language>;

export type CodeFormat = keyof typeof LANGUAGES;
