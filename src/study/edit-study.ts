import { isScalar, isSeq } from "yaml";
import { isPlayed } from "../aims/level-facts.ts";
import { readText, shownPath } from "../base/text-file.ts";
import { writeFiles } from "../base/write-files.ts";
import { ARROW } from "../core/preset/by-floor.ts";
import { conditionText, parseCondition } from "../core/preset/condition.ts";
import { InputError } from "../core/runtime.ts";
import { wantOf } from "../level/goal-words.ts";
import { parseStudy } from "./read-study.ts";
import type { Study } from "./study.ts";
import { pairIn, YamlText } from "./yaml-splice.ts";

/**
 * One change to a study. A goal is known by its text, so an edit still holds after others have been made to the file:
 * `was` alone removes it, `want` alone adds it, and both change it. A role without a definition is removed.
 */
export type StudyEdit =
  | { kind: "goal"; was?: string; want?: string }
  | { kind: "role"; name: string; definition?: Record<string, unknown> }
  | { kind: "mend" | "start"; isOn: boolean };

/** The text after an edit, or undefined if the edit is about a goal that the text does not have. */
export function edited(text: string, edit: StudyEdit): string | undefined {
  const yaml = new YamlText(text);
  if (edit.kind === "goal") return withGoal(yaml, edit);
  if (edit.kind === "role") return yaml.withEntry("roles", edit.name, edit.definition);
  if (edit.kind === "mend") return yaml.withKey(yaml.root, "mend", edit.isOn);
  return yaml.withKey(yaml.root, "start", edit.isOn ? "any" : undefined);
}

const normalised = (want: string) => conditionText(parseCondition(want));

function withGoal(yaml: YamlText, { was, want }: { was?: string; want?: string }): string | undefined {
  const list = pairIn(yaml.root, "goals")?.value;
  const goals = (isSeq(list) ? list.items : [list]).flatMap((item) => {
    const node = pairIn(item, "want")?.value ?? item;
    return isScalar(node) && typeof node.value === "string" && !isPlayed(node.value) && !node.value.includes(ARROW)
      ? { item, node, text: normalised(node.value) }
      : [];
  });
  const wanted = want && normalised(want);
  const goal = goals.find(({ text }) => text === (was ?? wanted));
  if (was === undefined) return goal || !wanted ? yaml.text : yaml.withItem("goals", wanted);
  if (!goal) return undefined;
  if (!wanted) return isSeq(list) ? yaml.without(list, goal.item) : yaml.withKey(yaml.root, "goals", undefined);
  const [from, to] = goal.node.range as number[];
  // Only the number changes, so that the goal keeps its spelling.
  const changed = yaml.text.slice(from, to).replace(/([<>=]\s*)[-+.\de]+/i, `$1${parseCondition(wanted).value}`);
  return yaml.splice(from, to, changed);
}

export function withExamples({ text }: Study, file: string): string {
  const yaml = new YamlText(text);
  return yaml.withKey(yaml.root, "examples", file);
}

/** The study with some edits, and those of them that still have something to change. */
export function draftOf(study: Study, edits: StudyEdit[]): { draft: Study; applied: StudyEdit[] } {
  let { text } = study;
  const applied = edits.filter((edit) => {
    const [before, after] = [text, edited(text, edit)];
    if (
      after === undefined &&
      study.floors &&
      edit.kind === "goal" &&
      study.goals.some((goal) => wantOf(goal) === edit.was)
    )
      throw new InputError(`the goal ${edit.was} goes by floor, so change it in the study file.`);
    text = after ?? text;
    return text !== before;
  });
  if (text === study.text) return { draft: study, applied: [] };
  return { draft: parseStudy(text, study.folder, study.file), applied };
}

/** Writes the new text, unless it is no valid study or the file no longer is what `study` was read from. */
export function saveStudy({ folder, file = "", text: before }: Study, text: string): void {
  parseStudy(text, folder, file);
  if (readText(file) !== before)
    throw new InputError(`${shownPath(file)} was edited just now, so nothing was saved. Save again.`);
  writeFiles([{ path: file, text, isOurs: () => true }]);
}
