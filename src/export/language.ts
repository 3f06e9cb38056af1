import type { Condition } from "../level/condition.ts";
import type { Sample } from "./samples.ts";

/** A bucket as exported code holds it. */
export interface CodedBucket {
  name: string;
  minRooms: number;
  /** The step "goals" has that text and fact. */
  rule: CodedCondition[];
  /** In the order of the sum, and negative for a penalty. A fact that is `scaled` is divided by the map's largest. */
  weights: { fact: string; weight: number; scaled: boolean }[];
}

export type CodedCondition = Condition & { text: string };

export interface CodedPreset {
  special: string[];
  /** Costs are in millionths. */
  goals: (CodedCondition & { cost: number })[];
  /** The facts that a map must have, and those of all that the preset names which need rectangles. */
  needed: string[];
  needRectangles: string[];
  buckets: CodedBucket[];
}

/** How to write data in one language. Users' text goes into string literals only, and never into a name. */
export interface Language {
  files: string[];
  comment: string;
  /** How to run the self-check, in the folder. */
  check: string;
  preset(preset: CodedPreset): string[];
  samples(samples: Sample[]): string[];
}

const unicodeEscape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A double-quoted literal that all three languages read alike. Whatever `unsafe` matches is written as an escape. */
export function stringLiteral(text: string, unsafe = /[^ -~]/g): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(unsafe, (match) => match.split("").map(unicodeEscape).join(""))}"`;
}

/** Text for a line comment: printable ASCII has no line end, in any of the languages' senses. */
export const commentText = (text: string): string => text.replace(/[^ -~]|\\/g, "?");

/** Plain data as JSON-like source. */
export function dataLiteral(
  data: unknown,
  text: (value: string) => string,
  key: (name: string, depth: number) => string,
  depth = 0,
): string {
  const inner = (value: unknown) => dataLiteral(value, text, key, depth + 1);
  if (typeof data === "string") return text(data);
  if (Array.isArray(data)) return `[${data.map(inner).join(", ")}]`;
  if (typeof data !== "object" || data === null) return String(data);
  const entries = Object.entries(data).filter(([, value]) => value !== undefined);
  return `{ ${entries.map(([name, value]) => `${key(name, depth)}: ${inner(value)}`).join(", ")} }`;
}
