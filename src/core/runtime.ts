// What the core asks of a language. This file gives it for TypeScript, and is the only one here that is not translated.

/** A whole number within 32 bits. The translator tells it from `number`. */
export type int = number;
/** Any value that a user's JSON may hold. */
export type Json = unknown;
export type Fields = Record<string, Json>;
export type RoomId = string | number;
export type TileRow = string | (string | number | boolean)[];

/** The user's file or arguments are wrong. The message says where, what, and the way out. */
export class InputError extends Error {
  override name = "InputError";
}

/** The message of a caught InputError. Any other error goes on its way. */
export function refusalIn(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

/** Where typed arrays come from. A new one may hold anything. */
export interface Memory {
  wholes(length: int): Int32Array;
  numbers(length: int): Float64Array;
}

const POOL_BYTES = 1 << 14;
let pool = new ArrayBuffer(0);
let poolUsed = 0;

/** A buffer of its own costs a short array more than all that is done with it, so those share one. */
function pooled<Items>(
  Kind: new (buffer: ArrayBuffer, from: int, length: int) => Items,
  size: int,
  length: int,
): Items {
  const bytes = 8 * Math.ceil((size * length) / 8);
  if (bytes > POOL_BYTES / 4) return new Kind(new ArrayBuffer(bytes), 0, length);
  if (poolUsed + bytes > pool.byteLength) {
    pool = new ArrayBuffer(POOL_BYTES);
    poolUsed = 0;
  }
  poolUsed += bytes;
  return new Kind(pool, poolUsed - bytes, length);
}

let currentMemory: Memory = {
  wholes: (length) => pooled(Int32Array, 4, length),
  numbers: (length) => pooled(Float64Array, 8, length),
};

/** Takes the typed arrays of some synchronous work from other memory. */
export function withMemory<Result>(memory: Memory, work: () => Result): Result {
  const before = currentMemory;
  currentMemory = memory;
  try {
    return work();
  } finally {
    currentMemory = before;
  }
}

/** A longer array of zeros is left as the system gives it, which then supplies only the pages that are used. */
const LONGEST_FILLED = 1 << 18;

export const wholes = (length: int, value: int): Int32Array =>
  value === 0 && length > LONGEST_FILLED ? new Int32Array(length) : currentMemory.wholes(length).fill(value);
export const numbers = (length: int, value: number): Float64Array => currentMemory.numbers(length).fill(value);

/** Division that rounds toward zero, as `whole` does. */
export const divide = (dividend: int, divisor: int): int => (dividend / divisor) | 0;
export const whole = (value: number): int => value | 0;
/** An int as a double, for sums and products that may pass 32 bits. */
export const real = (value: int): number => value;

export const sortedWholes = (values: int[]): int[] => {
  const sorted = pooled(Int32Array, 4, values.length);
  sorted.set(values);
  sorted.sort();
  return values.map((_, at) => sorted[at]);
};

export const isAbsent = (value: Json): boolean => value === undefined || value === null;
export const isFlag = (value: Json): boolean => typeof value === "boolean";
export const isNumber = (value: Json): boolean => typeof value === "number";
export const isWhole = (value: Json): boolean => Number.isInteger(value);
export const isText = (value: Json): boolean => typeof value === "string";
export const isList = (value: Json): boolean => Array.isArray(value);
export const isObject = (value: Json): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Wraps an object whose keys the user chooses, since in some languages those need not be text. */
export const withTextKeys = (fields: Fields): Fields => fields;

/** An id as the game gets it back: as it was written or, where a language has one type for ids, as text. */
export const asRoomId = (id: Json): RoomId => id as RoomId;

/** A row of tiles as the game gets it back: as it was written or, where a language has one type for rows, as text. */
export const asTileRow = (row: Json): TileRow => row as TileRow;

/** The largest number that a loop can count to. */
export const largestCount = (): int => 2_147_483_647;

export const numberText = (value: number): string => String(value);
/** The nearest double to a decimal that is known to be well formed. */
export const numberFrom = (text: string): number => Number(text);

/** The character for a code below 0x10000. */
export const characterOf = (code: int): string => String.fromCharCode(code);

const OTHER_THAN = new Map<string, RegExp>();

/** Whether a text has no other characters than these, none of which is one of \ ] ^ -. */
export const holdsOnly = (text: string, characters: string): boolean => {
  if (!OTHER_THAN.has(characters)) OTHER_THAN.set(characters, new RegExp(`[^${characters}]`));
  return !(OTHER_THAN.get(characters) as RegExp).test(text);
};

export const charactersOf = (text: string): string[] => [...text];

const WIDE_CHARACTER = /[\u{10000}-\u{10ffff}]/gu;

/** A text with a dot for each character that takes two positions, as an emoji may. */
export const onePositionEach = (text: string): string => text.replace(WIDE_CHARACTER, ".");
