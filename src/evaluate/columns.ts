import { sum } from "./statistics.ts";

type Column = Float64Array | Float32Array | Int32Array | Uint8Array;

/** Joins typed arrays end to end, or records or lists of them key by key. */
export function joinColumns<T>(parts: T[]): T {
  const [first] = parts;
  if (typeof first !== "object" || first === null) return first;
  if (!ArrayBuffer.isView(first)) {
    const joined = Object.keys(first).map((key) => [key, joinColumns(parts.map((part) => part[key as keyof T]))]);
    return Object.assign(Array.isArray(first) ? [] : {}, Object.fromEntries(joined));
  }
  const columns = parts as Column[];
  const joined = new (first.constructor as new (length: number) => Column)(sum(columns.map(({ length }) => length)));
  let at = 0;
  for (const column of columns) {
    joined.set(column, at);
    at += column.length;
  }
  return joined as T;
}

/** Copies a record's typed arrays into one shared buffer, so that passing it between threads copies nothing. */
export function inSharedMemory<T extends object>(record: T): T {
  const arrays = Object.entries(record).filter(([, value]) => ArrayBuffer.isView(value));
  const padded = (array: Column) => Math.ceil(array.byteLength / 8) * 8;
  const buffer = new SharedArrayBuffer(arrays.reduce((sum, [, array]) => sum + padded(array), 0));
  let offset = 0;
  const copies = arrays.map(([name, array]) => {
    const copy = new array.constructor(buffer, offset, array.length);
    copy.set(array);
    offset += padded(array);
    return [name, copy];
  });
  return { ...record, ...Object.fromEntries(copies) };
}
