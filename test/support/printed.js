import { expect } from "vitest";
import { around, key } from "./cells.js";

/** Walks a level as the examples print it: the key can be fetched, and only the locked door leads to the boss. */
export function expectPlayable(text) {
  const rows = text.split("\n").filter((row) => /^[#.+L@kB]+$/.test(row));
  const glyphs = new Map(rows.flatMap((row, y) => [...row].map((glyph, x) => [key(x, y), glyph])));
  const walk = (walls) => {
    const reached = new Set([...glyphs.keys()].filter((cell) => glyphs.get(cell) === "@"));
    for (const cell of reached)
      for (const next of around(cell)) if (!walls.includes(glyphs.get(next) ?? "#")) reached.add(next);
    return [...reached].map((cell) => glyphs.get(cell));
  };
  expect(
    walk("#L").filter((glyph) => "@kB".includes(glyph)),
    text,
  ).toEqual(["@", "k"]);
  expect(walk("#")).toEqual(expect.arrayContaining(["+", "L", "B"]));
  expect(walk("#")).toHaveLength(rows.join("").replaceAll("#", "").length);
}
