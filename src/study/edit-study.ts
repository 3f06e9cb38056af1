import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import { digest } from "../base/digest.ts";
import { readText, shownPath } from "../base/text-file.ts";
import { writeFiles } from "../base/write-files.ts";
import { InputError } from "../core/runtime.ts";
import { parseStudy } from "./read-study.ts";
import type { Study } from "./study.ts";

// Edits that touch only the characters in question, so that comments and layout stay as they are.

const under = (node: unknown, key: string) =>
  isMap(node) ? node.items.find((pair) => String(pair.key).toLowerCase() === key)?.value : undefined;

/** `values` are by goal, as the file lists them. */
export function withThresholds(study: Study, values: number[]): string {
  const list = under(parseDocument(study.text).contents, "goals");
  const nodes = (isSeq(list) ? list.items : [list]).map((node) => under(node, "want") ?? node);
  // From the end, so that the earlier positions still hold.
  return values.reduceRight((text, value, at) => {
    const goal = study.goals[at];
    if (goal.kind === "roles" || value === goal.value) return text;
    const node = nodes[at];
    if (!isScalar(node) || !node.range) throw new InputError(`goal ${at + 1} is an alias, so change it in the file.`);
    const [from, to] = node.range;
    return text.slice(0, from) + text.slice(from, to).replace(/([<>=]\s*)[-+.\de]+/i, `$1${value}`) + text.slice(to);
  }, study.text);
}

export function withExamples({ text }: Study, file: string): string {
  const root = parseDocument(text).contents;
  const [start = 0] = root?.range ?? [];
  if (isMap(root) && root.flow)
    return `${text.slice(0, start + 1)} "examples": ${JSON.stringify(file)},${text.slice(start + 1)}`;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = text.slice(text.lastIndexOf("\n", start) + 1, start).replace(/\S/g, "");
  return `${text}${/[\r\n]$/.test(text) ? "" : end}${indent}examples: ${JSON.stringify(file)}${end}`;
}

/** Writes the new text, unless it is no sound study or the file no longer is the `version` that it was made from. */
export function saveStudy({ folder, file = "" }: Study, version: string, text: string): void {
  if (digest(readText(file)) !== version)
    throw new InputError(
      `${shownPath(file)} was edited meanwhile, so nothing was saved. The page now shows the file as it is.`,
    );
  parseStudy(text, folder, file);
  writeFiles([{ path: file, text, isOurs: () => true }]);
}
