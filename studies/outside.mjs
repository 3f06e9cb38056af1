// Two more generators from npm, as a dungeon-tuner module. In your own project, install the one that you use.
import Dungeon from "@mikewesthad/dungeon";
import dungeoneer from "dungeoneer";

const LIBRARIES = {
  // Rooms wall to wall. Its rectangles include their walls, so each is shrunk by a cell all round.
  "@mikewesthad/dungeon"(seed, rooms) {
    const side = Math.ceil(12 * Math.sqrt(rooms)) + 20;
    const sizes = { width: { min: 5, max: 12 }, height: { min: 5, max: 12 }, maxRooms: rooms };
    const dungeon = new Dungeon({ width: side, height: side, randomSeed: String(seed), rooms: sizes });
    return {
      rects: dungeon.rooms.map(({ x, y, width, height }) => ({
        x: x + 1,
        y: y + 1,
        width: width - 2,
        height: height - 2,
      })),
      tiles: dungeon.getMappedTiles({ empty: "#", wall: "#", floor: ".", door: "+" }).map((row) => row.join("")),
    };
  },
  // One maze joins all the rooms, so hops say little and walks a lot.
  dungeoneer(seed, rooms) {
    const side = 2 * Math.round(4.5 * Math.sqrt(rooms)) + 1;
    const { rooms: rects, tiles } = dungeoneer.build({ width: side, height: side, seed: String(seed) }).toJS();
    return {
      rects,
      tiles: tiles[0].map((_, y) => tiles.map((column) => (column[y].type === "wall" ? "#" : ".")).join("")),
    };
  },
};

export default function generate({ seed, rooms, settings }) {
  const { rects, tiles } = LIBRARIES[settings.library](seed, rooms);
  return { start: 0, rooms: rects.map(({ x, y, width, height }, id) => ({ id, x, y, width, height })), tiles };
}
