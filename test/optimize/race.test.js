import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { race } from "../../src/optimize/race.ts";

async function run(sizes, loss, most = Infinity) {
  const measured = [];
  const measure = async (point, maps) =>
    measured.length < most && measured.push({ point, maps }) ? { loss: loss(point) } : undefined;
  const finishers = await race({
    sizes,
    stages: [200, 800, 3200],
    standard: 0.5,
    resolution: 0.002,
    random: new Dice(1).next,
    measure,
  });
  return { finishers, measured };
}

const valley = ([a, b]) => 0.1 + 0.02 * Math.abs(a - 7) + 0.01 * Math.abs(b - 30);

test("finds the best point, and spends the full sample on few", async () => {
  const { finishers, measured } = await run([12, 31], valley);
  expect(finishers[0].point).toEqual([7, 30]);
  const at = (maps) => measured.filter((entry) => entry.maps === maps);
  expect(at(3200).length).toBeLessThan(at(200).length / 3);
  expect(at(800).filter(({ point }) => valley(point) > 0.4)).toEqual([]);
});

test("ends when the grid is used up, having measured no point twice", async () => {
  const { measured } = await run([3], () => 0.5);
  expect(
    measured
      .filter(({ maps }) => maps === 200)
      .map(({ point }) => point[0])
      .sort(),
  ).toEqual([0, 1, 2]);
});

test("a longer race goes through the same measurements", async () => {
  const [short, long] = [await run([12, 31], valley, 20), await run([12, 31], valley)];
  expect(short.measured).toEqual(long.measured.slice(0, 20));
});
