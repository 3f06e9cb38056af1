/**
 * The candidates of some maps, a row each, in memory that all threads share.
 * A map that is unusable, or whose start reaches nothing, has no rows.
 */
export interface Table {
  /** The fact in each column of `values`: first the score's terms, signed, then the other facts. */
  columns: string[];
  termCount: number;
  /** Set when it serves one rule only, and holds only rows that are eligible under it. */
  sifted: boolean;
  unusable: number;
  /** By map: which one it is, and the hash that twins share (empty for generated maps). */
  ids: Float64Array;
  keys: Float64Array;
  /** The rows of map m run from `first[m]` up to `first[m + 1]`. */
  first: Int32Array;
  values: Float64Array;
  misses: Int32Array;
  loss: Int32Array;
}

export const mapsIn = (tables: Table[]): number => tables.reduce((sum, table) => sum + table.ids.length, 0);
export const usableIn = (tables: Table[]): number => tables.reduce((sum, t) => sum + t.ids.length - t.unusable, 0);

/** Copies a record's typed arrays into one shared buffer, so that passing it between threads copies nothing. */
export function inSharedMemory<T extends object>(record: T): T {
  const arrays = Object.entries(record).filter(([, value]) => ArrayBuffer.isView(value));
  const padded = (array: Float64Array | Int32Array) => Math.ceil(array.byteLength / 8) * 8;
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

export function columnOf(table: Table, fact: string): number {
  const column = table.columns.indexOf(fact);
  if (column < 0) throw new Error(`The table has no column for ${fact}.`);
  return column;
}

/** Joins tables that have the same columns. */
export function joinTables(tables: Table[]): Table {
  function join<Column extends Float64Array | Int32Array>(of: (table: Table) => Column): Column {
    const parts = tables.map(of);
    const Kind = parts[0].constructor as new (length: number) => Column;
    const joined = new Kind(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      joined.set(part, at);
      at += part.length;
    }
    return joined;
  }
  const first = new Int32Array(mapsIn(tables) + 1);
  let map = 0;
  for (const table of tables) {
    const rowsBefore = first[map];
    for (let own = 1; own < table.first.length; own++) first[++map] = rowsBefore + table.first[own];
  }
  return inSharedMemory({
    ...tables[0],
    unusable: mapsIn(tables) - usableIn(tables),
    ids: join((table) => table.ids),
    keys: join((table) => table.keys),
    first,
    values: join((table) => table.values),
    misses: join((table) => table.misses),
    loss: join((table) => table.loss),
  });
}
