export function* slices<T>(items: T[], size: number): Generator<T[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}

/** The items that have the same key, in the order in which the keys first appear. */
export function groupBy<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups.values()];
}

/** A record with the same keys, in the same order, and other values. */
export function mapValues<Key extends string, From, To>(
  record: Partial<Record<Key, From>>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries(record) as [Key, From][];
  return Object.fromEntries(entries.map(([key, value]) => [key, change(value, key)])) as Record<Key, To>;
}

/** Left out wherever it stands, so that `condition && thing` can be listed. */
export type Nothing = false | null | undefined | "";

export const present = <Thing>(things: (Thing | Nothing)[]): Thing[] => things.filter(Boolean) as Thing[];
