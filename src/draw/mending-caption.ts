import type { Edit } from "../core/base/dungeon.ts";

/** A line for the cells that are dug, and one for those that are walled. */
export const editLines = (edits: Edit[]): string[] =>
  Object.entries({ floor: "Dig", wall: "Wall up" }).flatMap(([to, verb]) => {
    const cells = edits.filter((edit) => edit.to === to).map(({ x, y }) => `(${x}, ${y})`);
    return cells.length > 0 ? `${verb} ${cells.join(" ")}` : [];
  });
