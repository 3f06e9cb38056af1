import { batch, computed, type Signal, signal } from "@preact/signals";
import type { StudyEdit } from "../../study/edit-study.ts";
import type { BatchState, ServerState, ShownMap } from "../messages.ts";
import type { StudyView } from "../study-view.ts";
import { call, inTurns, reportingTo } from "./call-server.ts";

// What the page knows of the server. All else follows from this and from the user's edits.

const POLL_MS = 500;

/** The maps of a batch that have reached the page so far. */
export interface ReceivedMaps {
  key: string;
  maps: ShownMap[];
  isWhole: boolean;
}

export const serverState = signal<ServerState | undefined>(undefined);
/** It changes only when its content does. */
export const study = signal<StudyView | undefined>(undefined);
/** For the parts of the page that are there only once there is a study. */
export const loadedStudy = () => study.value as StudyView;
export const tunedMaps = signal<ReceivedMaps | undefined>(undefined);
export const todaysMaps = signal<ReceivedMaps | undefined>(undefined);
export const lostServer = signal<string | undefined>(undefined);
export const edits = computed(() => serverState.value?.edits ?? []);
export const fileKey = computed(() => serverState.value?.fileKey);

const inTurn = inTurns();

function take(state: ServerState): void {
  batch(() => {
    serverState.value = state;
    if (state.study?.key !== study.value?.key) study.value = state.study;
  });
}

async function receive(into: Signal<ReceivedMaps | undefined>, state: BatchState | undefined): Promise<void> {
  const had = into.value?.key === state?.key ? into.value : undefined;
  if (!state) into.value = undefined;
  if (!state || (had?.maps.length === state.maps && had.isWhole === !state.loading)) return;
  const maps = [...(had?.maps ?? [])];
  while (maps.length < state.maps) {
    const more = await call("maps", { key: state.key, from: maps.length });
    if (more.length === 0) return;
    maps.push(...more);
  }
  into.value = { key: state.key, maps, isWhole: !state.loading };
}

/** Takes more edits, or refuses them if they would leave no valid study. */
export function edit(change: (before: StudyEdit[]) => StudyEdit[]): Promise<void> {
  return inTurn(async () => {
    const state = await call("state", { edits: change(edits.value) });
    if (state.editProblem) throw new Error(state.editProblem);
    take(state);
  });
}

/** `then` runs in the same step as the page takes the saved study. */
export function save(more: StudyEdit[], then: () => void): Promise<void> {
  return inTurn(async () => {
    const state = await call("save", { edits: [...edits.value, ...more] });
    batch(() => {
      take(state);
      then();
    });
  });
}

export async function pollServer(): Promise<never> {
  for (;;) {
    await reportingTo(lostServer, async () => {
      await inTurn(async () => take(await call("state", { edits: edits.value })));
      await receive(tunedMaps, serverState.value?.tuned);
      await receive(todaysMaps, serverState.value?.today);
    });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
