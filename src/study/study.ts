import { parse, resolve } from "node:path";
import { aimsFor, needsPlays, type Objective, statisticsOf } from "../aims/aims.ts";
import { answerName, isPlayed } from "../aims/level-facts.ts";
import type { Target } from "../aims/target.ts";
import { digest } from "../base/digest.ts";
import { amount } from "../base/wording.ts";
import { matchName } from "../core/base/names.ts";
import { GOALS, type Goal } from "../core/preset/goals.ts";
import type { Allowance, Mending, Preset, StartDefinition, Terms, Things, Weights } from "../level/preset.ts";
import type { NumberDomain } from "../sources/setting-kinds.ts";
import type { Source, UserProgram } from "../sources/source.ts";
import { goalText } from "../tables/loss.ts";
import type { OpenCondition } from "./searched-condition.ts";

/** A study file, checked and with its defaults filled in. */
export interface Study {
  name: string;
  seed: number;
  /** What each floor has of its own. The rest of a study with floors is that of its first. */
  floors?: Floor[];
  /** Which floor it describes, from 1. */
  floor?: number;
  sources: Source[];
  goals: (Goal & { enforce: boolean })[];
  /** With today's counts. */
  things?: Things;
  /** By kind, for the counts that are given as a range. */
  countRanges?: Record<string, NumberDomain>;
  /** How the start is chosen. Without it, the maps give the start. */
  start?: StartDefinition;
  allow: Allowance[];
  mend?: Mending[];
  targets: Target[];
  objective?: Objective;
  /** The most maps that a level may take on average, unless it takes more today. */
  maxAttempts?: number;
  /** The bot that plays levels. */
  play?: UserProgram;
  /** The most that searched settings may move a fact of the whole map; null for any amount. */
  drift: number | null;
  /** The file of maps with a designer's choices. `taught` holds each bucket's weights, once those have given evidence. */
  examples?: string;
  taught?: Weights[];
  baseline: Preset;
  baselineName: string;
  /** Without a `baseline` of its own, a study's maps are shown with its goals and roles. */
  namesBaseline: boolean;
  buckets: { name: string; minRooms: number }[];
  special: string[];
  terms: Terms;
  /** Without a rule of its own, a study keeps the baseline's. */
  rule?: (OpenCondition | typeof GOALS)[];
  maps: { train: number; validation: number; test: number };
  /** How far the loss's 95% interval may reach to either side, where the run decides how many maps it needs. */
  precision?: number;
  /** How long the run may take, in seconds. */
  budget?: number;
  /** Paths start from `folder`. `file` is undefined for a study that a program passed as an object. */
  folder: string;
  file?: string;
  text: string;
}

export const FLOOR_KEYS = [
  "sources",
  "goals",
  "things",
  "countRanges",
  "targets",
  "objective",
  "maxAttempts",
  "baseline",
] as const;
export type Floor = Pick<Study, (typeof FLOOR_KEYS)[number]>;

export const floorOf = (study: Study): Floor => Object.fromEntries(FLOOR_KEYS.map((key) => [key, study[key]])) as Floor;

/** One floor as a study of its own. Past the last floor it is the last, and a study without floors is the same on all. */
export function studyOnFloor({ floors, ...study }: Study, floor = 1): Study {
  if (!floors) return study;
  const within = Math.min(floor, floors.length);
  return { ...study, ...floorOf(floors[within - 1] as Study), floor: within };
}

/** Each floor as a study of its own, or else the study itself. */
export const floorsOf = (study: Study): Study[] => study.floors?.map((_, at) => studyOnFloor(study, at + 1)) ?? [study];

/** The study with its sources changed, on every floor. */
export const withSources = (study: Study, change: (sources: Source[]) => Source[]): Study => ({
  ...study,
  sources: change(study.sources),
  ...(study.floors && { floors: study.floors.map((floor) => ({ ...floor, sources: change(floor.sources) })) }),
});

/** The goals as they are written. One that several floors share is listed once. */
export const goalTexts = (study: Study): string[] =>
  study.floors ? [...new Set(floorsOf(study).flatMap(goalTexts))] : study.goals.map(goalText);

/** A run's probes of its floors are stored as the trials of one bucket, with this name. */
export const ALL_FLOORS = "floors";

/** The buckets in which a run may have trials. */
export const trialBuckets = ({ buckets, floors }: Study): string[] => [
  ...buckets.map(({ name }) => name),
  ...(floors ? [ALL_FLOORS] : []),
];

/** A hash of all in the study that can change a result, which leaves out where it lies and how long it may take. */
export function studyDigest(study: Study): string {
  // The bot and the examples are hashed by their content, apart from this.
  const { name, folder, file, text, budget, baselineName, namesBaseline, play, examples, taught, ...deciding } = study;
  const { baseline } = study;
  return digest({
    ...deciding,
    floors: study.floors && floorsOf(study).map(studyDigest),
    sources: study.sources.map((source) => ({ ...source, place: undefined, timeout: undefined, instances: undefined })),
    // The order of the terms is the order of the sum, and that of the things the order of placing.
    terms: Object.entries(study.terms),
    things: study.things && Object.entries(study.things),
    baseline: [baseline.buckets, baseline.goals, baseline.terms, baseline.roles, baseline.start, baseline.allow],
    baselineMends: baseline.mend,
  });
}

/** Things change nothing but a bot's answers, so without an aim on those a count stays as today. */
export const searchesCounts = (study: Study): boolean => study.countRanges !== undefined && needsPlays(study);

export const searchesGenerators = ({ sources }: Study): boolean =>
  sources.some(({ ranges }) => Object.keys(ranges).length > 0);

/** Whether there is a search of settings, which takes in counts too. */
export const searchesSettings = (study: Study): boolean => searchesGenerators(study) || searchesCounts(study);

/** Whether the loss is all that tells a study's candidates apart: it has no aims, and no limit that one could pass. */
export const ranksByLossAlone = (study: Study): boolean =>
  statisticsOf(study).length === 0 && study.maxAttempts === undefined && !searchesSettings(study);

export const isSearched = (step: OpenCondition | typeof GOALS): boolean => step !== GOALS && step.low < step.high;

export const searchesThresholds = (study: Study): boolean => study.rule?.some(isSearched) ?? false;

export function sourceIndex({ sources }: Study, name: string): number {
  const names = sources.map((source) => source.name);
  return names.indexOf(names.includes(name) ? name : matchName("source", name, names));
}

export function sizeText({ buckets }: Pick<Study, "buckets">, bucket: number): string {
  const [low, next] = [buckets[bucket].minRooms, buckets[bucket + 1]?.minRooms];
  if (next === undefined) return low === 0 ? "any number of rooms" : `${low} rooms or more`;
  return low === 0 ? `under ${next} rooms` : `${low} to ${next - 1} rooms`;
}

export const USUAL_DRIFT = 0.25;

/** A bucket with fewer training maps keeps the baseline. */
export const FEWEST_TO_TUNE = 30;

/** The names of the bot's answers that the study uses. */
export const answersWanted = (study: Study): string[] => [
  ...new Set(
    (study.floors ?? [study]).flatMap(statisticsOf).flatMap(({ fact }) => (isPlayed(fact) ? answerName(fact) : [])),
  ),
];

/** Whether another picker could do better under other settings. With every goal enforced, all weights lose alike. */
export const pickerMatters = (study: Study, bucket: number): boolean =>
  searchesThresholds(study) ||
  study.goals.some(({ enforce }) => !enforce) ||
  statisticsOf(aimsFor(study, bucket)).length > 0;

/** The one file of JSON Lines that the workbench keeps clicks in. Undefined where `examples` names other files. */
export function clicksFile({ folder, file = "", examples: named }: Study): string | undefined {
  const examples = named ?? `${parse(file).name}.examples.jsonl`;
  return /^[^*?{]*\.jsonl$/i.test(examples) ? resolve(folder, examples) : undefined;
}

export const fewerMaps = ({ precision }: Study): string =>
  precision === undefined
    ? 'ask for fewer under "maps"'
    : `accept a rougher result, with a line such as "precision: ${amount(Math.min(20, 200 * precision))}" in the study`;
