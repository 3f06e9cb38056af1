import { readOwnFile } from "../base/own-file.ts";
import type { Preset } from "../level/preset.ts";
import { csharp } from "./csharp.ts";
import { gdscript } from "./gdscript.ts";
import { commentText } from "./language.ts";
import { typescript } from "./typescript.ts";

export const LANGUAGES = { csharp, gdscript, typescript };

/** Every file of an export says in its first line that it will be replaced. */
export const isExportedCode = (text: string): boolean =>
  /^(\/\/|#) Written by dungeon-tuner export, from .*\. The next export replaces it\.\n/.test(text);

/** A picker, its helpers and its self-check: the language's templates with their marked regions filled in. */
export function exportCode(
  preset: Preset,
  origin: string,
  format: keyof typeof LANGUAGES,
  samples: string[],
): { name: string; text: string }[] {
  const language = LANGUAGES[format];
  const template = (name: string) => readOwnFile(`#source/export/templates/${format}/${name}`);
  const regions = { preset: language.preset(preset), samples: language.samples(samples) };
  const heading = commentText(`Written by dungeon-tuner export, from ${origin}. The next export replaces it.`);
  return language.files.map((name, at) => {
    const text = at === 0 ? language.picker((part) => template(`picker/${part}`)) : template(name);
    const body = text.replace(
      /^( *)\S+ <(preset|samples)>[\s\S]*?<\/\2>/m,
      (_, indent: string, region: keyof typeof regions) => regions[region].map((line) => indent + line).join("\n"),
    );
    return { name, text: `${language.comment} ${heading}\n${body}` };
  });
}
