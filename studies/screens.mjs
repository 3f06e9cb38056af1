// Screens on a grid, grown from the middle. Each new one touches just one other, so the floor branches.
import ROT from "rot-js";

const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export default function generate({ seed, rooms }) {
  ROT.RNG.setSeed(seed);
  const screens = [{ x: 0, y: 0 }];
  const around = (x, y) => screens.filter((own) => Math.abs(own.x - x) + Math.abs(own.y - y) <= 1);
  while (screens.length < rooms) {
    const [from, [east, south]] = [ROT.RNG.getItem(screens), ROT.RNG.getItem(STEPS)];
    const [x, y] = [from.x + east, from.y + south];
    if (around(x, y).length === 1) screens.push({ x, y });
  }
  return { start: 0, rooms: screens.map((screen, id) => ({ id, ...screen, width: 1, height: 1 })) };
}
