import { type Condition, holds } from "../core/preset/condition.ts";

/** A condition as arithmetic: 1 or 0 for a fact below, at and above its number. */
export interface ConditionTest {
  value: number;
  below: number;
  at: number;
  above: number;
}

export function testOf(condition: Condition): ConditionTest {
  const { value } = condition;
  const [below, at, above] = [-Infinity, value, Infinity].map((actual) => +holds(actual, condition));
  return { value, below, at, above };
}

/** 1 or 0. It has no branch, since the tuner asks this millions of times and the answers follow no pattern. */
export const passes = (actual: number, { value, below, at, above }: ConditionTest): number =>
  (+(actual < value) & below) | (+(actual === value) & at) | (+(actual > value) & above);
