import { endOfRun, parseNumber, quote, trimmed } from "../base/text.ts";
import { factName } from "../facts/facts.ts";
import { InputError, type int, numberText } from "../runtime.ts";

export type Operator = ">=" | "<=" | ">" | "<" | "==";

const OPERATORS: string[] = [">=", "<=", ">", "<", "=="];
const OPERATOR_SIGNS = "<>=!";

export interface Condition {
  fact: string;
  op: Operator;
  value: number;
}

/** A condition as it was typed, with no blanks around its parts. */
export interface ConditionParts {
  subject: string;
  op: Operator;
  operand: string;
}

function nextSign(text: string, first: int): int {
  let at = first;
  while (at < text.length && !OPERATOR_SIGNS.includes(text.charAt(at))) at++;
  return at;
}

export function splitCondition(text: string): ConditionParts {
  const first = nextSign(text, 0);
  const end = endOfRun(text, first, OPERATOR_SIGNS);
  if (first === 0 || end === text.length || nextSign(text, end) < text.length)
    throw new InputError(`${quote(text)} is not a condition. Write "fact op number", as in "area >= 49".`);
  const op = text.slice(first, end);
  if (!OPERATORS.includes(op))
    throw new InputError(`${quote(text)} has the operator ${quote(op)}. Use >=, <=, >, < or ==.`);
  return { subject: trimmed(text.slice(0, first)), op: op as Operator, operand: trimmed(text.slice(end, text.length)) };
}

export function parseCondition(text: string): Condition {
  const { subject, op, operand } = splitCondition(text);
  return { fact: factName(subject), op, value: parseNumber(operand) };
}

export function conditionText(condition: Condition): string {
  return `${condition.fact} ${condition.op} ${numberText(condition.value)}`;
}

export function holds(actual: number, condition: Condition): boolean {
  const { op, value } = condition;
  if (actual === value) return op !== ">" && op !== "<";
  return actual > value ? op === ">=" || op === ">" : actual < value && (op === "<=" || op === "<");
}

/** The rooms whose value in the column meets the condition. */
export function roomsMeeting(rooms: int[], column: Float64Array, condition: Condition): int[] {
  const { value } = condition;
  const below = holds(-Infinity, condition);
  const equal = holds(value, condition);
  const above = holds(Infinity, condition);
  const left: int[] = [];
  for (const room of rooms) {
    const actual = column[room];
    if (actual === value ? equal : actual < value ? below : above) left.push(room);
  }
  return left;
}
