// A bot that likes a boss about two thirds of the way down, and a large arena a little. To a straight line, deeper is better.
import seedrandom from "seedrandom";

export default ({ seed, level }) => {
  const boss = level.rooms.find(({ id }) => id === level.finalRoom);
  const share = boss.depth / Math.max(...level.rooms.map(({ depth }) => depth));
  const area = boss.parts.reduce((sum, { width, height }) => sum + width * height, 0);
  const [mapLuck, levelLuck] = [`${seed}`, `${seed} ${boss.id}`].map((own) => seedrandom.alea(own)() - 0.5);
  return { fun: Math.exp(-(((share - 0.7) / 0.25) ** 2)) + area / 500 + mapLuck + 0.3 * levelLuck };
};
