import type { Goal } from "../core/preset/goals.ts";
import { floorRemark, NO_EXIT_REMARK, wallsAdvice } from "../dungeon/remarks.ts";
import { missesExits, type ReadingNotes } from "../tables/reading-notes.ts";

/** What a designer should know of how a source's maps were read. A caller that lists the floor's symbols itself can leave those out. */
export function remarksOn(reading: ReadingNotes, goals: Goal[], { aboutFloor = true } = {}): string[] {
  const remarks = [
    reading.walls.length > 0 && wallsAdvice(reading.walls),
    aboutFloor && floorRemark([...reading.floor.keys()]),
    missesExits(reading, goals) && NO_EXIT_REMARK,
  ];
  return remarks.filter((remark) => typeof remark === "string");
}
