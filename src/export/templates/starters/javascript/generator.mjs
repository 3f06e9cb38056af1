// Your generator. Replace the digging with your own. dungeon-tuner and the game both call it.

const PLOT = 13;
const [COLUMNS, ROWS] = [7, 4];

/** The same request must give the same map, so the random numbers start from its seed. */
export default function generate({ seed, rooms, settings }) {
  let state = seed;
  const roll = (sides) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * sides);
  };
  const cells = Array.from({ length: ROWS * PLOT + 1 }, () => Array(COLUMNS * PLOT + 1).fill("#"));
  const dig = (left, top, width, height) => {
    for (const row of cells.slice(top, top + height)) row.fill(".", left, left + width);
  };
  const middles = [];
  let from = { x: 3 * PLOT + 7, y: 2 * PLOT + 7 };
  let to = from;
  while (middles.length < Math.min(rooms, COLUMNS * ROWS)) {
    if (cells[to.y]?.[to.x] === "#") {
      middles.push(to);
      const [width, height] = [0, 1].map(() => 4 + roll((settings.largestRoom ?? 9) - 3));
      dig(to.x - (width >> 1), to.y - (height >> 1), width, height);
      dig(Math.min(from.x, to.x), Math.min(from.y, to.y), Math.abs(from.x - to.x) + 1, Math.abs(from.y - to.y) + 1);
    }
    from = middles[roll(middles.length)];
    const step = roll(2) ? PLOT : -PLOT;
    to = roll(2) ? { x: from.x + step, y: from.y } : { x: from.x, y: from.y + step };
  }
  return { tiles: cells.map((row) => row.join("")) };
}
