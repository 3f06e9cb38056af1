// A game whose difficulty jumps with its settings. Blows are whole numbers, so an orc takes one more only at certain
// healths, armour swallows weak damage altogether, and a new rank changes both at once. `torches` does nothing.
import seedrandom from "seedrandom";

export default function generate({ seed, rooms, settings }) {
  const random = seedrandom.alea(`${seed}`);
  const boxes = Array.from({ length: rooms }, (_, id) => {
    const [width, height] = [0, 1].map(() => 4 + Math.floor(4 * random()));
    return { id, x: 9 * id, y: 0, width, height };
  });
  const corridors = boxes.slice(1).map(({ id, x }) => {
    const from = x - 9 + boxes[id - 1].width;
    return { from: id - 1, to: id, segments: [{ x: from, y: 2, width: x - from, height: 1 }] };
  });
  return { start: 0, rooms: boxes, corridors, monsters: settings };
}
