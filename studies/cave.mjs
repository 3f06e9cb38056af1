// rot.js's Cellular caves. The map is only tiles: dungeon-tuner finds the chambers.
import ROT from "rot-js";

export default function generate({ seed, rooms, settings: { fill = 0.48 } }) {
  ROT.RNG.setSeed(seed);
  const side = Math.sqrt(rooms * 150);
  const cave = new ROT.Map.Cellular(Math.round(side * 1.3), Math.round(side / 1.3));
  cave.randomize(fill);
  for (let pass = 0; pass < 4; pass++) cave.create();
  const rows = [];
  cave.connect((x, y, open) => {
    rows[y] ??= [];
    rows[y][x] = open ? "." : "#";
  }, 1);
  return { start: 0, tiles: rows.map((row) => row.join("")) };
}
