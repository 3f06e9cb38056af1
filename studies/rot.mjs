// rot.js's three room generators as a dungeon-tuner module. In your own project: npm install rot-js
import ROT from "rot-js";

// Digger and Uniform give up after a second by default, which would let a busy machine change the map.
const timeLimit = 3_600_000;

const ALGORITHMS = {
  digger: (rooms, { roomWidth, roomHeight, width, height }) => {
    const side = Math.sqrt(rooms * 190);
    return new ROT.Map.Digger(width ?? Math.round(side * 1.4), height ?? Math.round(side / 1.4), {
      roomWidth,
      roomHeight,
      timeLimit,
    });
  },
  uniform: (rooms, { roomWidth, roomHeight, dug = 0.15 }) => {
    const area = (mean(roomWidth) * mean(roomHeight) * (rooms - 0.5)) / dug;
    const options = { roomWidth, roomHeight, roomDugPercentage: dug, timeLimit };
    return new ROT.Map.Uniform(Math.round(Math.sqrt(area * 2)) + 2, Math.round(Math.sqrt(area / 2)) + 2, options);
  },
  rogue: (rooms) => {
    const cellHeight = Math.max(2, Math.round(Math.sqrt(rooms * 0.6)));
    const cellWidth = Math.max(2, Math.round(rooms / cellHeight));
    return new ROT.Map.Rogue(cellWidth * 16, cellHeight * 10, { cellWidth, cellHeight });
  },
};

const mean = ([low, high]) => (low + high) / 2;

/** The unrun generator for about this many rooms. */
export function generatorFor(rooms, settings) {
  const { algorithm = "uniform", minWidth = 3, maxWidth = 9, minHeight = 3, maxHeight = 5 } = settings;
  return ALGORITHMS[algorithm](rooms, {
    ...settings,
    roomWidth: [minWidth, maxWidth],
    roomHeight: [minHeight, maxHeight],
  });
}

export default function generate({ seed, rooms, settings }) {
  // Small neighbouring seeds start rot.js off alike, but the ones that dungeon-tuner sends are well scattered.
  ROT.RNG.setSeed(seed);
  const generator = generatorFor(rooms, settings);
  const rows = [];
  const made = generator.create((x, y, wall) => {
    rows[y] ??= [];
    rows[y][x] = wall ? "#" : ".";
  });
  if (!made) return null;

  const rects = generator.getRooms
    ? generator.getRooms().map((room) => {
        const [x, y] = [room.getLeft(), room.getTop()];
        return { x, y, width: room.getRight() - x + 1, height: room.getBottom() - y + 1 };
      })
    : generator.rooms.flat().filter(({ width, height }) => width > 0 && height > 0); // Rogue squeezes a few to nothing.
  const list = rects.map(({ x, y, width, height }, id) => ({ id, x, y, width, height }));
  // A shop for every ten rooms.
  for (const room of ROT.RNG.shuffle(list.slice(1)).slice(0, Math.floor(list.length / 10))) room.type = "shop";
  return { start: 0, rooms: list, tiles: rows.map((row) => row.join("")) };
}
