import { InputError } from "../base/errors.ts";
import { contentKey } from "../dungeon/content-key.ts";
import { type Goal, lossOf, NO_FINAL_ROOM } from "../evaluate/goals.ts";
import { choose } from "../level/choose.ts";
import { holds, parseCondition } from "../level/condition.ts";
import { type FaultKind, findFaults } from "../level/faults.ts";
import type { Preset } from "../level/preset.ts";
import type { Survey } from "../level/survey.ts";
import { type Batch, openBatch, type Problem } from "../sources/batch.ts";

/** What the plain picker made of one map. */
export interface Inspection {
  id: number;
  key: number;
  rooms: number;
  problem?: Problem;
  loss: number;
  /** A bit for each goal that the final room misses, and for each that no candidate meets. */
  misses: number;
  unmet: number;
  final?: { depth: number; depthShare: number; leaf: boolean; alike: boolean };
  skipped: string[];
  /** For each condition of the rule, the nearest that a candidate comes to meeting it. */
  nearest: number[];
  unreachable: number;
  faults: Partial<Record<FaultKind, { count: number; first: string }>>;
}

/** Scores this close leave the pick to the order of the rooms, or to very little more. */
const ALIKE = 0.02;

export function inspect({
  batch,
  preset,
  goals,
  special,
}: {
  batch: Batch;
  preset: Preset;
  goals: Goal[];
  special: string[];
}): Inspection[] {
  const open = openBatch(batch, preset.special);
  return batch.ids.map((id, index) => {
    const { map, rooms, problem } = open(index);
    const [misses, unmet] = [NO_FINAL_ROOM, 0];
    const inspection: Inspection = {
      id,
      key: id,
      rooms,
      problem,
      loss: lossOf(misses, goals),
      misses,
      unmet,
      skipped: [],
      nearest: [],
      unreachable: 0,
      faults: {},
    };
    try {
      if (map) examine(map, preset, goals, special, inspection);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      inspection.problem = { index, line: 0, message: error.message };
    }
    return inspection;
  });
}

function examine(map: Survey, preset: Preset, goals: Goal[], special: string[], inspection: Inspection): void {
  const lack = map.lacks(goals.map(({ fact }) => fact));
  if (lack) throw new InputError(lack);
  const { final, eligible, scores, skipped, bucket } = choose(map, preset);
  inspection.key = contentKey(map.dungeon, map.layout);
  inspection.unreachable = map.fact("unreachable")[0];
  for (const { kind, message } of findFaults(map, final)) {
    inspection.faults[kind] ??= { count: 0, first: message };
    inspection.faults[kind].count++;
  }
  if (final === undefined) return;

  // The preset picks by its own idea of special rooms; the goals judge by the study's.
  const judged = map.withSpecial(special);
  inspection.misses = 0;
  goals.forEach((goal, at) => {
    const values = judged.fact(goal.fact);
    if (!holds(values[final], goal)) inspection.misses |= 1 << at;
    if (!map.candidates.some((room) => holds(values[room], goal))) inspection.unmet |= 1 << at;
  });
  inspection.loss = lossOf(inspection.misses, goals);
  inspection.skipped = skipped;
  inspection.nearest = bucket.rule.map(parseCondition).map(({ fact, op }) => {
    const values = map.candidates.map((room) => map.fact(fact)[room]);
    return op[0] === "<" ? Math.min(...values) : Math.max(...values);
  });
  inspection.final = {
    depth: map.fact("depth")[final],
    depthShare: map.fact("depthShare")[final],
    leaf: map.fact("leaf")[final] === 1,
    alike: eligible.length > 1 && eligible.every((room) => scores[final] - scores[room] < ALIKE),
  };
}
