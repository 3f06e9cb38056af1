import type { Level } from "../core/base/output.ts";

/** What became of one kind on one level. */
export interface PlacedKind {
  kind: string;
  placed: number;
  /** Where it is crowded: what is to blame, and the fault's message. */
  cause?: string;
  message?: string;
}

/** Each of the `kinds`, in their order. */
export function placedKindsIn({ things = [], faults }: Level, kinds: string[]): PlacedKind[] {
  const placed = new Map(kinds.map((kind) => [kind, 0]));
  for (const { kind } of things) placed.set(kind, (placed.get(kind) ?? 0) + 1);
  return [...placed].map(([kind, count]) => {
    const { cause, message } = faults.find(({ thing }) => thing === kind) ?? {};
    return { kind, placed: count, cause, message };
  });
}
