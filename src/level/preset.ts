import { at, InputError, matchName, quote } from "../base/errors.ts";
import { type Fields, field, isObject, requireShallow } from "../base/fields.ts";
import { conditionText, knowable, parseCondition } from "./condition.ts";
import { factName, requireKnowable } from "./facts.ts";
import { GOALS, isGoalsWord, MAX_CONDITIONS, readCost } from "./goals.ts";
import type { Roles } from "./roles.ts";
import { readRoles } from "./roles.ts";
import { type Terms, termsOf, type Weights } from "./score.ts";

export const PRESET_VERSION = 2;

export type Settings = Record<string, unknown>;
export type SettingsBySource = Record<string, Settings>;

export interface PresetBucket {
  name: string;
  /** The bucket holds maps from this many rooms up to the next bucket's `minRooms`. */
  minRooms: number;
  rule: string[];
  weights: Weights;
  /** The generator settings that these weights were proved with, by source. They do not affect a pick. */
  settings?: SettingsBySource;
}

/** All that a pick depends on. */
export interface Preset {
  /** Format 1 has no goals. */
  version: 1 | typeof PRESET_VERSION;
  special: string[];
  terms: Terms;
  /** What every level must have. The step "goals" in a rule keeps the rooms that come nearest. */
  goals?: { want: string; cost: number }[];
  /** More rooms to place. That all can be is one more goal. */
  roles?: Roles;
  buckets: PresetBucket[];
  provenance?: Record<string, unknown>;
}

function builtIn(rule: string[], weights: Weights): Preset {
  const buckets = [
    { name: "small", minRooms: 0, rule, weights },
    { name: "large", minRooms: 30, rule, weights },
  ];
  return { version: PRESET_VERSION, special: ["shop", "reward"], terms: {}, goals: [], buckets };
}

const CLASSIC = { depthShare: 0.4, leaf: 0.2, turniness: 0.2, areaShare: 0.1, nearSpecial: 0.1 };
const DEPTH_ALONE = { depthShare: 1, leaf: 0, turniness: 0, areaShare: 0, nearSpecial: 0 };

export const presets = {
  classic: builtIn(["special == 0", "depthShare >= 0.6", "closable == 1"], CLASSIC),
  "classic-strict": builtIn(["special == 0", "depth >= 6", "depthPerRoom >= 0.6", "closable == 1"], CLASSIC),
  farthest: builtIn([], DEPTH_ALONE),
  "leaf-first": builtIn(["leaf == 1"], DEPTH_ALONE),
};

export const builtInPreset = (name: string): Preset | undefined =>
  Object.entries(presets).find(([known]) => known === name.toLowerCase())?.[1];

/** The position of the bucket that holds a map with this many rooms. */
export function bucketIndex(buckets: readonly { minRooms: number }[], rooms: number): number {
  let index = buckets.length - 1;
  while (index > 0 && rooms < buckets[index].minRooms) index--;
  return index;
}

/** Checks a parsed preset file. */
export function readPreset(json: unknown): Preset {
  const buckets = isObject(json) ? field(json, "buckets") : undefined;
  const version = isObject(json) ? field(json, "version") : undefined;
  if (typeof version === "number" && version > PRESET_VERSION) {
    throw new InputError(`this preset has format version ${version}, from a newer dungeon-tuner. Upgrade to read it.`);
  }
  if (
    !isObject(json) ||
    (version !== 1 && version !== PRESET_VERSION) ||
    !Array.isArray(buckets) ||
    buckets.length === 0
  ) {
    throw new InputError('this is not a preset, which has a "version" and "buckets". "export" writes one.');
  }
  requireShallow(json);
  refuseUnknownKeys(json, ["version", "special", "terms", "goals", "roles", "buckets", "provenance"]);
  const goals = readGoals(field(json, "goals") ?? []);
  const terms = readTerms(field(json, "terms") ?? {});
  const special = texts(field(json, "special") ?? presets.classic.special, "special");
  const roles = field(json, "roles");
  const provenance = field(json, "provenance");
  const preset: Preset = {
    version,
    special: special.map((type) => type.trim().toLowerCase()),
    terms,
    ...(version > 1 && { goals }),
    ...(roles !== undefined && { roles: readRoles(roles) }),
    buckets: buckets.map((bucket, index) => at(`bucket ${index + 1}`, () => readBucket(bucket, terms))),
    ...(isObject(provenance) && { provenance }),
  };
  if (preset.buckets.some(({ minRooms }, i, all) => (i === 0 ? minRooms !== 0 : minRooms <= all[i - 1].minRooms))) {
    throw new InputError('"minRooms" must be 0 in the first bucket and rise from each bucket to the next.');
  }
  if (
    version === 1 &&
    (goals.length > 0 || roles !== undefined || preset.buckets.some(({ rule }) => rule.includes(GOALS)))
  ) {
    throw new InputError('a preset with goals has "version": 2.');
  }
  if (new Set(preset.buckets.map(({ name }) => name)).size < buckets.length) {
    throw new InputError("two buckets have the same name. Give each its own.");
  }
  return preset;
}

function readGoals(json: unknown): NonNullable<Preset["goals"]> {
  const example = `"goals" is a list of up to ${MAX_CONDITIONS}, each like { "want": "area >= 42", "cost": 1 }.`;
  if (!Array.isArray(json) || json.length > MAX_CONDITIONS) throw new InputError(example);
  return json.map((given, index) =>
    at(`goal ${index + 1}`, () => {
      const goal = typeof given === "string" ? { want: given } : given;
      const want = isObject(goal) && field(goal, "want");
      if (typeof want !== "string") throw new InputError(example);
      refuseUnknownKeys(goal, ["want", "cost"]);
      return { want: conditionText(knowable(parseCondition(want))), cost: readCost(field(goal, "cost")) };
    }),
  );
}

export function readTerms(json: unknown): Terms {
  const example = 'Write it like { "values.danger": "reward" }.';
  if (!isObject(json)) throw new InputError(`"terms" maps facts to "reward" or "penalise". ${example}`);
  return Object.fromEntries(
    Object.entries(json).map(([typed, way]) => {
      requireKnowable(factName(typed));
      const spelt = String(way).replace(/ize$/i, "ise");
      return [factName(typed), matchName("direction", spelt, ["reward", "penalise"] as const)];
    }),
  );
}

function refuseUnknownKeys(json: Fields, known: string[]): void {
  for (const key of Object.keys(json)) matchName("key", key, known);
}

function texts(json: unknown, name: string): string[] {
  if (Array.isArray(json) && json.every((entry) => typeof entry === "string")) return json;
  throw new InputError(`"${name}" must be a list of texts.`);
}

function readBucket(json: unknown, terms: Terms): PresetBucket {
  const [name, minRooms, rule, given, settings] = ["name", "minrooms", "rule", "weights", "settings"].map((key) =>
    isObject(json) ? field(json, key) : undefined,
  );
  if (!isObject(json) || typeof name !== "string" || !Number.isInteger(minRooms) || !isObject(given)) {
    throw new InputError('a bucket needs "name", "minRooms", "rule" and "weights".');
  }
  refuseUnknownKeys(json, ["name", "minRooms", "rule", "weights", "settings"]);
  const weights: Weights = Object.fromEntries(termsOf(terms).map(({ fact }) => [fact, 0]));
  for (const [typed, weight] of Object.entries(given)) {
    if (typeof weight !== "number" || !(weight >= 0)) {
      throw new InputError(`the weight ${quote(typed)} must be a number from 0 to 1, not ${quote(weight)}.`);
    }
    weights[matchName("weight", typed, Object.keys(weights))] = weight;
  }
  const sum = Object.values(weights).reduce((a, b) => a + b);
  if (Math.abs(sum - 1) > 0.005) throw new InputError(`the weights sum to ${+sum.toFixed(4)}; they must sum to 1.`);
  if (settings !== undefined && !(isObject(settings) && Object.values(settings).every(isObject))) {
    throw new InputError('"settings" must hold an object of settings for each source.');
  }
  const steps = texts(rule, "rule").map((text) =>
    isGoalsWord(text) ? GOALS : conditionText(knowable(parseCondition(text))),
  );
  if (steps.indexOf(GOALS) !== steps.lastIndexOf(GOALS)) throw new InputError('the rule has "goals" twice. Keep one.');
  return {
    name,
    minRooms: minRooms as number,
    rule: steps,
    weights,
    ...(settings && { settings: settings as SettingsBySource }),
  };
}
