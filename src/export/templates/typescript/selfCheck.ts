// Run this file once in your own build. It throws if a level differs from dungeon-tuner's.
import { pick, roomFacts } from "./finalRoom.js";
import { LINES } from "./samples.js";

/** Undefined if they agree. */
function difference(expected: unknown, got: unknown, place: string): string | undefined {
  if (typeof expected !== "object" || typeof got !== "object" || !expected || !got) {
    // JSON has no infinity.
    const same = String(expected) === String(got === Infinity ? 1e9 : got) || (got === undefined && !expected);
    return same ? undefined : `expected ${place} to be ${expected}, got ${got}`;
  }
  if (Array.isArray(expected) && Array.isArray(got) && expected.length !== got.length)
    return `expected ${expected.length} in ${place}, got ${got.length}`;
  return Object.entries(expected)
    .map(([key, own]) => difference(own, got[key as keyof object], `${place}.${key}`))
    .find(Boolean);
}

LINES.forEach((line, index) => {
  const { map, level, facts } = JSON.parse(line);
  const found = difference(level, pick(map), "level") ?? (facts && difference(facts, roomFacts(map), "facts"));
  if (found) throw new Error(`Sample ${index + 1}: ${found}.`);
});
console.log(`All ${LINES.length} levels agree.`);
