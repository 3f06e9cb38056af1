// The facts of a finished level's cells, and where things may stand, by their definitions. It shares no code with the product.
import { around, key, parse } from "./cells.js";
import { furnitureOf } from "./furnish.js";

const cellOf = ({ x, y }) => key(x, y);
const INWARD = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** By place, the fewest of the `steps` that lead there from the origin. */
export function distancesFrom(origin, steps) {
  const onward = new Map();
  for (const [from, to] of steps) onward.set(from, [...(onward.get(from) ?? []), to]);
  const distances = new Map([[origin, 0]]);
  for (const [place, distance] of distances)
    for (const next of onward.get(place) ?? []) if (!distances.has(next)) distances.set(next, distance + 1);
  return distances;
}

/** The cells that no thing may have. */
export function cellsKeptClear(map, level) {
  const { marks, terrain } = furnitureOf(map);
  const holdsKey = (id) => map.rooms?.find((room) => room.id === id)?.keys?.length > 0;
  const doorways = level.doorways.flatMap(({ cells, facing }) =>
    cells.flatMap(({ x, y }) => [key(x, y), key(x + INWARD[facing][0], y + INWARD[facing][1])]),
  );
  const touching = ({ x, y }) =>
    map.diagonals
      ? [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => key(x + east, y + south)))
      : around(key(x, y));
  const doors = (map.doors ?? []).filter(({ type }) => type !== "exit");
  return new Set([
    ...[...marks, ...terrain, ...doorways],
    ...doors.flatMap((door) => [cellOf(door), ...touching(door)]),
    ...level.rooms.flatMap(({ id, role, spot }) => (spot && (role || holdsKey(id)) ? cellOf(spot) : [])),
    ...level.deadCells.map(cellOf),
  ]);
}

/** Each fact, as a function of a cell. */
export function cellFactsOf(solver) {
  const { map, level } = solver;
  const [player, boss] = [level.start, level.finalRoom].map((room) =>
    cellOf(level.rooms.find(({ id }) => id === room).spot),
  );
  const moves = solver.steps();
  const reversed = moves.map(([from, to]) => [to, from]);
  const [fromPlayer, toBoss] = [distancesFrom(player, moves), distancesFrom(boss, reversed)];
  const way = fromPlayer.get(boss);
  const steps = (cell) => fromPlayer.get(cell) ?? Infinity;
  const aside = (cell) =>
    toBoss.has(cell)
      ? Math.min(steps(cell), (steps(cell) + toBoss.get(cell) - way) / 2)
      : Math.max(0, steps(cell) - way);

  const dead = new Set(level.deadCells.map(cellOf));
  const stepped = new Set(moves.flat());
  const isOpen = (cell) =>
    solver.floor.has(cell) &&
    !solver.walls.has(cell) &&
    !dead.has(cell) &&
    (stepped.has(cell) || !(solver.gates.get(cell)?.lock || solver.gates.get(cell)?.type === "secret"));
  const hasWallBetween = (a, b) => {
    const rooms = [a, b].map((cell) => solver.roomAt.get(cell));
    return (
      !map.tiles && !rooms.includes(undefined) && rooms[0] !== rooms[1] && !solver.crossed.has(rooms.sort().join(" "))
    );
  };
  const isFreeSquare = (west, north, side) => {
    const cells = Array.from({ length: side * side }, (_, at) =>
      key(west + (at % side), north + Math.floor(at / side)),
    );
    const isWhole = (cell) => around(cell).every((next) => !cells.includes(next) || !hasWallBetween(cell, next));
    return cells.every((cell) => isOpen(cell) && !solver.marks.has(cell)) && cells.every(isWhole);
  };
  // Neighbouring cells ask about the same squares.
  const known = new Map();
  const fits = (...square) => {
    const name = square.join();
    if (!known.has(name)) known.set(name, isFreeSquare(...square));
    return known.get(name);
  };
  return {
    steps,
    aside,
    progress: (cell) => (steps(cell) === Infinity ? 0 : Math.max(0, Math.min(1, (steps(cell) - aside(cell)) / way))),
    seen(cell) {
      const [[fromX, fromY], [toX, toY]] = [player, cell].map(parse);
      const length = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY));
      let before = player;
      for (let at = 1; at <= length; at++) {
        const nearest = (from, to) =>
          [-1, 1].map(
            (tie) => from + Math.sign(to - from) * Math.round((Math.abs(to - from) * at) / length + tie * 1e-9),
          );
        const [xs, ys] = [nearest(fromX, toX), nearest(fromY, toY)];
        before = [0, 1]
          .map((tie) => key(xs[tie], ys[tie]))
          .find((next) => isOpen(next) && !hasWallBetween(before, next));
        if (!before) return 0;
      }
      return 1;
    },
    clearance(cell) {
      const [x, y] = parse(cell);
      const holdsIt = (side) =>
        Array.from({ length: side * side }).some((_, at) => fits(x - (at % side), y - Math.floor(at / side), side));
      let side = 1;
      while (holdsIt(side + 1)) side++;
      return side;
    },
  };
}
