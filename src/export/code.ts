import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { conditionText, parseCondition } from "../level/condition.ts";
import { FACT_NAMES, factNamed } from "../level/facts.ts";
import { costOf, GOALS, goalsOf } from "../level/goals.ts";
import type { Preset } from "../level/preset.ts";
import { neededByTerms, termsOf } from "../level/score.ts";
import { csharp } from "./csharp.ts";
import { gdscript } from "./gdscript.ts";
import type { CodedCondition, CodedPreset } from "./language.ts";
import { commentText } from "./language.ts";
import type { Sample } from "./samples.ts";
import { typescript } from "./typescript.ts";

export const LANGUAGES = { csharp, gdscript, typescript };

/** Every file of an export says in its first line that it will be replaced. */
export const isExportedCode = (text: string): boolean =>
  /^(\/\/|#) Written by dungeon-tuner export, from .*\. The next export replaces it\.\n/.test(text);

function coded(preset: Preset): CodedPreset {
  const terms = termsOf(preset.terms);
  const step = (text: string): CodedCondition => ({
    text,
    ...(text === GOALS ? { fact: text, op: "==", value: 0 } : parseCondition(text)),
  });
  return {
    special: preset.special,
    goals: goalsOf(preset).map((goal) => ({ ...step(conditionText(goal)), cost: costOf(goal) })),
    needed: neededByTerms(terms),
    needRectangles: FACT_NAMES.filter((fact) => factNamed(fact).needs),
    buckets: preset.buckets.map(({ name, minRooms, rule, weights }) => ({
      ...{ name, minRooms, rule: rule.map(step) },
      weights: terms.map(({ fact, sign }) => ({
        fact,
        weight: sign * (weights[fact] ?? 0),
        scaled: !factNamed(fact).bounded,
      })),
    })),
  };
}

/** A picker, its samples and its self-check: the language's templates with their marked regions filled in. */
export function exportCode(
  preset: Preset,
  origin: string,
  format: keyof typeof LANGUAGES,
  samples: Sample[],
): { name: string; text: string }[] {
  const language = LANGUAGES[format];
  const comment = (text: string) => `${language.comment} ${commentText(text)}`;
  const settings = preset.buckets.flatMap(({ minRooms, settings }) =>
    settings ? comment(`From ${minRooms} rooms, proved with the generator settings ${JSON.stringify(settings)}`) : [],
  );
  const regions = {
    preset: [...settings, ...language.preset(coded(preset))],
    samples: language.samples(samples),
  };

  return language.files.map((name) => {
    const template = readFileSync(createRequire(import.meta.url).resolve(`#templates/${format}/${name}`), "utf8");
    const body = template.replace(
      /^( *)\S+ <(preset|samples)>[\s\S]*?<\/\2>/m,
      (_, indent: string, region: keyof typeof regions) => regions[region].map((line) => indent + line).join("\n"),
    );
    return {
      name,
      text: `${comment(`Written by dungeon-tuner export, from ${origin}. The next export replaces it.`)}\n${body}`,
    };
  });
}
