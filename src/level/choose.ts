import { InputError } from "../base/errors.ts";
import type { Condition } from "./condition.ts";
import { conditionText, holds, parseCondition } from "./condition.ts";
import { Placement } from "./fill-roles.ts";
import type { Goal } from "./goals.ts";
import { GOALS, goalsOf, missedCosts } from "./goals.ts";
import type { Locks } from "./locks.ts";
import { bucketIndex, type Preset, type PresetBucket } from "./preset.ts";
import { isRolesFact, letsGuard, rolesIn } from "./roles.ts";
import { neededByTerms, scoreRooms, termsOf } from "./score.ts";
import type { Survey } from "./survey.ts";

export interface Choice {
  bucket: PresetBucket;
  /** Undefined when the start reaches no room. */
  final: number | undefined;
  /** The candidates that passed the rule. */
  eligible: number[];
  /** The condition or goal that removed each of the other candidates. */
  excluded: Map<number, string>;
  skipped: string[];
  /** The goals that the final room misses: all of them if there is none. */
  missed: Goal[];
  scores: number[];
  /** A role that could not be filled has no rooms. */
  roles: { name: string; rooms: number[] }[];
  locks: Locks | undefined;
}

/** The plain picker: the rule, then the score. The tuner's tables and the exported code must agree with it. */
export function choose(map: Survey, preset: Preset): Choice {
  const bucket = preset.buckets[bucketIndex(preset.buckets, map.dungeon.rooms.length)];
  const [goals, terms] = [goalsOf(preset), termsOf(preset.terms)];
  const steps = bucket.rule.map((text) => (text === GOALS ? undefined : parseCondition(text)));
  const lack = map.lacks([
    ...[...steps, ...goals].flatMap((condition) => condition?.fact ?? []),
    ...neededByTerms(terms),
  ]);
  if (lack) throw new InputError(lack);
  const meets = (room: number, condition: Condition) => holds(map.fact(condition.fact, [room])[room], condition);

  const excluded = new Map<number, string>();
  const skipped: string[] = [];
  let eligible = map.candidates(steps.some((step) => (step ? letsGuard(step) : goals.some(letsGuard))));
  for (const [step, condition] of eligible.length > 0 ? steps.entries() : []) {
    const left = condition
      ? eligible.filter((room) => meets(room, condition))
      : cheapest(eligible, missedCosts(map, goals, eligible));
    if (left.length === 0) {
      skipped.push(bucket.rule[step]);
      continue;
    }
    const stays = new Set(left);
    for (const room of eligible.filter((own) => !stays.has(own))) {
      const goal = condition ? undefined : goals.find((own) => !meets(room, own) && meets(left[0], own));
      excluded.set(room, goal ? conditionText(goal) : bucket.rule[step]);
    }
    eligible = left;
  }
  const scores = scoreRooms(map, terms, bucket.weights);
  const final = eligible.reduce((best, room) => (scores[room] > scores[best] ? room : best), eligible[0]) as
    | number
    | undefined;
  const missed = goals.filter((goal) => final === undefined || !meets(final, goal));
  const roles = goals.flatMap(({ fact }) => (isRolesFact(fact) ? rolesIn(fact) : []));
  const placement = final === undefined || roles.length === 0 ? undefined : new Placement(map, final);
  for (const role of roles) placement?.fill(role);
  return {
    ...{ bucket, final, eligible, excluded, skipped, missed, scores },
    roles: roles.map(({ name }, at) => ({ name, rooms: placement?.rooms[1 + at] ?? [] })),
    locks: placement?.locks,
  };
}

/** The goals that a level misses, with each empty role by its name. */
export const missedTexts = ({ missed, roles }: Choice): string[] => [
  ...missed.filter(({ fact }) => !isRolesFact(fact)).map(conditionText),
  ...roles.filter(({ rooms }) => rooms.length === 0).map(({ name }) => `role ${name}`),
];

function cheapest(rooms: number[], costs: Float64Array): number[] {
  const least = rooms.reduce((low, room) => Math.min(low, costs[room]), Infinity);
  return rooms.filter((room) => costs[room] === least);
}
