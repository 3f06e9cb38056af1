import { computed, effect, signal } from "@preact/signals";
import { conditionText, parseCondition } from "../../core/preset/condition.ts";
import { isFactGoal, wantOf } from "../../level/goal-words.ts";
import type { Preset, Weights } from "../../level/preset.ts";
import { toThousandths } from "../../optimize/weight-space.ts";
import type { StudyEdit } from "../../study/edit-study.ts";
import { nearGoals } from "../../study/searched-condition.ts";
import { edit, edits, fileKey, loadedStudy, save, study } from "./server-state.ts";

// The study as the sliders have it. They work here, so that the figures follow without a call to the server.

/** Thresholds by the text that their goals have in the study, so that other edits of the file leave them be. */
const moved = signal(new Map<string, number>());
/** Each bucket's weights as the sliders stand, before they are scaled to a sum of 1. They go when the study gets other weights to start from. */
const slid = signal<{ from: string; weights: Weights[] } | undefined>(undefined);
const savedAs = signal<string | undefined>(undefined);

/** A goal that was moved here, and then changed in the file. */
export const overruled = signal<string | undefined>(undefined);
let lastFile: string | undefined;

const startingWeights = computed(() => JSON.stringify(study.value?.preset.buckets.map(({ weights }) => weights)));

effect(() => {
  const wants = study.value?.goals.map(wantOf) ?? [];
  const lost = [...moved.peek()].filter(([was]) => !wants.includes(was));
  moved.value = new Map([...moved.peek()].filter(([was]) => wants.includes(was)));
  // One that was saved, or removed here, is not lost.
  const isLost = ([was, value]: [string, number]) =>
    !wants.includes(conditionText({ ...parseCondition(was), value })) &&
    !edits.peek().some((made) => made.kind === "goal" && made.was === was);
  overruled.value = fileKey.peek() === lastFile ? undefined : lost.find(isLost)?.[0];
  lastFile = fileKey.peek();
});

export const goals = computed(() =>
  loadedStudy().goals.map((goal) => ({
    ...goal,
    ...(isFactGoal(goal) && { value: moved.value.get(wantOf(goal)) ?? goal.value }),
  })),
);

export const weights = computed<Weights[]>(() =>
  slid.value?.from === startingWeights.value ? slid.value.weights : JSON.parse(startingWeights.value),
);

export const haveWeightsMoved = computed(() => slid.value?.from === startingWeights.value);

/** All of the preset but its weights, which the page can change far more cheaply. */
export const unweighted = computed((): Preset => {
  const { preset, following } = loadedStudy();
  const enforced = goals.value.filter(isFactGoal).filter(({ enforce }) => enforce);
  const stepOf = (text: string, at: number) => {
    const { open } = following.find(({ step }) => step === at) ?? {};
    return open ? conditionText({ ...open, value: nearGoals(open, goals.value) }) : text;
  };
  return {
    ...preset,
    goals: enforced.map((goal) => ({ want: conditionText(goal), cost: goal.cost })),
    buckets: preset.buckets.map((bucket) => ({ ...bucket, rule: bucket.rule.map(stepOf) })),
  };
});

export const preset = computed((): Preset => {
  const buckets = unweighted.value.buckets.map((bucket, at) => {
    const shares = toThousandths(Object.values(weights.value[at]));
    return {
      ...bucket,
      weights: Object.fromEntries(Object.keys(weights.value[at]).map((fact, term) => [fact, shares[term]])),
    };
  });
  return { ...unweighted.value, buckets };
});

const moves = computed(() =>
  goals.value.flatMap((goal, at): StudyEdit[] => {
    const [was, want] = [loadedStudy().goals[at], goal].map(wantOf);
    return was === want ? [] : [{ kind: "goal", was, want }];
  }),
);

export const isChanged = computed(() => study.value !== undefined && moves.value.length + edits.value.length > 0);
export const isSaved = computed(() => !isChanged.value && savedAs.value === fileKey.value);

export function moveGoal(at: number, value: number): void {
  overruled.value = undefined;
  moved.value = new Map(moved.value).set(wantOf(loadedStudy().goals[at]), value);
}

export function moveWeight(bucket: number, fact: string, value: number): void {
  slid.value = {
    from: startingWeights.value,
    weights: weights.value.with(bucket, { ...weights.value[bucket], [fact]: value }),
  };
}

export function resetWeights(): void {
  slid.value = undefined;
}

/** An edit that undoes an earlier one takes its place, so that the file's own text is left as it was. */
export const addEdit = (next: StudyEdit): Promise<void> =>
  edit((before) => {
    const isUndone = (earlier: StudyEdit) =>
      earlier.kind === "goal" && next.kind === "goal"
        ? earlier.want === next.was && earlier.was === next.want
        : earlier.kind === "role" && next.kind === "role"
          ? earlier.name === next.name && earlier.definition !== undefined && next.definition === undefined
          : earlier.kind === next.kind;
    return before.some(isUndone) ? before.filter((earlier) => !isUndone(earlier)) : [...before, next];
  });

export async function saveDraft(): Promise<void> {
  if (!isChanged.value) return;
  await save(moves.value, () => {
    savedAs.value = fileKey.value;
  });
}

export async function discardDraft(): Promise<void> {
  await edit(() => []);
  moved.value = new Map();
}
