import { createHash } from "node:crypto";
import { toFile } from "../../dist/src/dungeon/write.js";
import { pick, roomFacts } from "../../dist/src/level/index.js";
import { builtInGenerator } from "../../dist/src/sources/generators/index.js";

export const CATALOGUE = new URL("../fixtures/seed-catalogue.txt", import.meta.url);

const hash = (data) => createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 12);

/** A line for each of some seeds: hashes of the map, of its facts and of its doors, and its final room. */
export function catalogue() {
  const lines = [];
  for (const name of ["branching", "bsp"]) {
    for (const settings of [{}, { loops: 0.9, minRoomSide: 3, maxRoomSide: 14 }]) {
      for (let seed = 0; seed < 25; seed++) {
        const rooms = 10 + 2 * seed;
        const map = toFile(builtInGenerator(name, settings)(seed, rooms));
        const { finalRoom, doorways } = pick(map);
        const hashes = `map ${hash(map)} facts ${hash(roomFacts(map))} doors ${hash(doorways.map(({ leadsTo: _, ...own }) => own))}`;
        lines.push(`${name} ${JSON.stringify(settings)} seed ${seed} rooms ${rooms}: ${hashes} final ${finalRoom}\n`);
      }
    }
  }
  return lines.join("");
}
