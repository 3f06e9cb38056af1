// Rooms grown on a grid, in three styles. Of its eight settings only `style`, `smooth` and `vaults` bear on the boss room.
import seedrandom from "seedrandom";

const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const LARGEST = 14;
/** The chance of growing from any room rather than the newest, and the sides of an ordinary room. */
const STYLES = {
  halls: { branching: 0.25, sides: () => [4, 8] },
  maze: { branching: 0.4, sides: () => [4, 8] },
  caves: { branching: 0.5, sides: (smooth) => (smooth ? [5, 7] : [3, 9]) },
};

export default function generate({ seed, rooms: count, settings }) {
  const { style, smooth, vaults, minGap, maxGap, torches, palette, mirror } = settings;
  const random = seedrandom.alea(`${seed} ${palette} ${mirror}`);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const { branching, sides } = STYLES[style];
  const pitch = LARGEST + between(minGap, maxGap);
  const [cells, corridors] = [[{ x: 0, y: 0 }], []];
  for (let from = 0; cells.length < count; ) {
    const [dx, dy] = STEPS[between(0, 3)];
    const cell = { x: cells[from].x + dx, y: cells[from].y + dy };
    const isFree = !cells.some(({ x, y }) => x === cell.x && y === cell.y);
    if (isFree) corridors.push({ from, to: cells.push(cell) - 1 });
    from = random() < branching ? between(0, cells.length - 1) : isFree ? cells.length - 1 : from;
  }
  const rooms = cells.map(({ x, y }, id) => {
    const isVault = random() < vaults;
    const [width, height] = [0, 1].map(() => (isVault ? between(8, 9) : between(...sides(smooth))));
    const lit = random() < torches;
    return { id, x: (mirror ? -x : x) * pitch, y: y * pitch, width, height, values: { lit: +lit } };
  });
  return { start: 0, rooms, corridors };
}
