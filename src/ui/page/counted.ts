import { computed, type ReadonlySignal, signal, useSignal, useSignalEffect } from "@preact/signals";
import { messageOf } from "../../base/errors.ts";
import { rulesOf } from "../../core/preset/rules.ts";
import { InputError } from "../../core/runtime.ts";
import { readDungeon } from "../../dungeon/read.ts";
import { type Preset, presets } from "../../level/preset.ts";
import { surveyOf, surveyUnder } from "../../level/survey.ts";
import type { ShownMap, StudyView } from "../messages.ts";
import { goals, preset, unweighted } from "./draft.ts";
import { type Loaded, type Recounted, recount, type Tabled, tableOf } from "./recount.ts";
import { type Received, study, todaysMaps, tunedMaps } from "./server-state.ts";

// The maps, read, and what the draft makes of them.

/** Among fewer maps, a value that none has may just be rare. */
const FEWEST_TO_REFUSE = 200;

export function load(
  { json, ...shown }: ShownMap,
  { special, start, mend }: Pick<Preset, "special" | "start" | "mend">,
): Loaded {
  if (shown.problem) return { ...shown, map: undefined };
  try {
    const map = surveyOf(readDungeon(JSON.parse(json), shown.tiles), special, start !== undefined);
    return { ...shown, map: mend ? surveyUnder(map, rulesOf({ ...presets.classic, mend })) : map };
  } catch (error) {
    return { ...shown, map: undefined, problem: `${shown.caption}: ${messageOf(error)}` };
  }
}

/** Each map is read and mended once for each way to read it. */
function loading(
  received: ReadonlySignal<Received | undefined>,
  wayOf: (own: StudyView) => Parameters<typeof load>[1],
) {
  const way = computed(() => study.value && JSON.stringify(wayOf(study.value)));
  const known = computed(() => ({ way: JSON.parse(way.value ?? "null"), maps: new WeakMap<ShownMap, Loaded>() }));
  return computed(() => {
    const { way: own, maps } = known.value;
    return (received.value?.maps ?? []).map((shown) => {
      if (!maps.has(shown)) maps.set(shown, load(shown, own));
      return maps.get(shown) as Loaded;
    });
  });
}

export const maps = loading(tunedMaps, ({ preset: { special, start, mend } }) => ({
  special,
  start: start && "any",
  mend,
}));
export const mapsToday = loading(
  computed(() => todaysMaps.value ?? tunedMaps.value),
  ({ preset: { special, start } }) => ({ special, start: start && "any" }),
);

/** The maps have been mended as they were read. */
const forMended = (own: Preset): Preset => ({ ...own, mend: undefined });

const tabled = computed((): Tabled | { problem?: string } => {
  if (maps.value.length === 0) return {};
  try {
    return tableOf(maps.value, forMended(unweighted.value), study.value as StudyView, goals.value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return tunedMaps.value?.isWhole || maps.value.length >= FEWEST_TO_REFUSE ? { problem: error.message } : {};
  }
});

export interface Counted extends Recounted {
  maps: Loaded[];
  problems: Tabled["problems"];
  preset: Preset;
  goals: StudyView["goals"];
}

export const refusal = computed(() => ("problem" in tabled.value ? tabled.value.problem : undefined));

/** Undefined until there are maps that can answer. */
export const counted = computed((): Counted | undefined => {
  if (!study.value || !("table" in tabled.value)) return undefined;
  const [{ table, problems }, own] = [tabled.value, forMended(preset.value)];
  return {
    ...recount(maps.value, table, own, study.value),
    maps: maps.value,
    problems,
    preset: own,
    goals: goals.value,
  };
});

/** The same a moment later, for what is slow to draw, so that a slider's figures need not wait for it. */
export function useCountedAfter(milliseconds: number): Counted | undefined {
  const late = useSignal(counted.peek());
  useSignalEffect(() => {
    const own = counted.value;
    const timer = setTimeout(() => (late.value = own), milliseconds);
    return () => clearTimeout(timer);
  });
  return late.value;
}

const chosenBucket = signal<number | undefined>(undefined);

/** Until one is chosen, the first that has maps. */
export const bucket = computed(() => {
  const first = counted.value?.buckets.findIndex((own) => own.maps > 0) ?? 0;
  return Math.min(chosenBucket.value ?? Math.max(0, first), (study.value?.buckets.length ?? 1) - 1);
});

export function chooseBucket(at: number): void {
  chosenBucket.value = at;
}
