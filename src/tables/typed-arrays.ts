import { mapValues } from "../base/collections.ts";
import { isObject } from "../core/runtime.ts";
import { sum } from "../stats/averages.ts";

type TypedArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/** Joins typed arrays end to end, and records or lists of them key by key. Any other value is taken from the first part. */
export function joinColumns<T>(parts: T[]): T {
  const [first] = parts;
  if (typeof first !== "object" || first === null) return first;
  // A slice of a larger array is copied all the same, or all of that array would follow it to another thread.
  if (parts.length === 1 && ArrayBuffer.isView(first) && first.byteLength === first.buffer.byteLength) return first;
  if (!ArrayBuffer.isView(first)) {
    const joined = Object.keys(first).map((key) => [key, joinColumns(parts.map((part) => part[key as keyof T]))]);
    return Object.assign(Array.isArray(first) ? [] : {}, Object.fromEntries(joined));
  }
  const columns = parts as TypedArray[];
  const joined = new (first.constructor as new (length: number) => TypedArray)(
    sum(columns.map(({ length }) => length)),
  );
  let at = 0;
  for (const column of columns) {
    joined.set(column, at);
    at += column.length;
  }
  return joined as T;
}

const arraysIn = (record: object): TypedArray[] =>
  Object.values(record).flatMap((value) =>
    ArrayBuffer.isView(value) ? [value as TypedArray] : isObject(value) ? arraysIn(value) : [],
  );

export const bytesOf = (record: object): number => sum(arraysIn(record).map(({ byteLength }) => byteLength));

/** Copies a record's typed arrays into one shared buffer, so that passing it between threads copies nothing. */
export function inSharedMemory<T extends object>(record: T): T {
  const padded = (array: TypedArray) => Math.ceil(array.byteLength / 8) * 8;
  const buffer = new SharedArrayBuffer(sum(arraysIn(record).map(padded)));
  let offset = 0;
  const shared = (value: unknown): unknown => {
    if (!ArrayBuffer.isView(value)) return isObject(value) ? mapValues(value, shared) : value;
    const array = value as TypedArray;
    const copy = new (array.constructor as new (...place: unknown[]) => TypedArray)(buffer, offset, array.length);
    copy.set(array);
    offset += padded(array);
    return copy;
  };
  return shared(record) as T;
}
