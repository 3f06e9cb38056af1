import { statSync } from "node:fs";
import { resolve } from "node:path";
import { at } from "../base/errors.ts";
import { parseJson, TextError } from "../base/json.ts";
import { readText, shownPath } from "../base/text-file.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { builtInPreset, type Preset, presets, readPreset } from "../level/preset.ts";

/** The built-in preset of this name, or the preset file at this path, if there is either. */
export function findPreset(name: string, folder: string): Preset | undefined {
  const path = resolve(folder, name);
  const builtIn = builtInPreset(name);
  if (builtIn || !statSync(path, { throwIfNoEntry: false })?.isFile()) return builtIn;
  const text = at(shownPath(path), () => readText(path));
  try {
    return readPreset(parseJson(text));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const line = error instanceof TextError ? `:${error.line + 1}` : "";
    throw new InputError(`${shownPath(path)}${line}: ${error.message}`);
  }
}

export const noSuchPreset = (name: string): string =>
  `${quote(name)} is neither a preset file nor a built-in preset (${Object.keys(presets).join(", ")}).`;
