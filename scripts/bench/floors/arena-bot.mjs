// Plays arena.mjs: it fights room by room, and rests between the rooms.
import seedrandom from "seedrandom";

const MOST_RANK = 8;

export default function play({ seed, map, level, state }) {
  const random = seedrandom.alea(`bot ${seed}`);
  const { orcHealth, orcDamage, bossHealth } = map.monsters;
  let { experience = 0, wounds = 0 } = state ?? {};
  const rank = Math.min(MOST_RANK, 1 + Math.floor(Math.sqrt(experience / 10)));
  const [mostHealth, attack, armour] = [80 + 20 * rank, 10 + 2 * rank, rank];
  let worst = wounds;
  for (const room of level.rooms) {
    for (const { kind } of level.things.filter((thing) => thing.room === room.id)) {
      const [health, damage] = kind === "boss" ? [bossHealth, 30] : [orcHealth, orcDamage];
      for (let blows = Math.ceil(health / attack) - 1; blows > 0; blows--)
        if (random() < 0.75) wounds += Math.max(0, damage - armour);
      worst = Math.max(worst, wounds);
      if (wounds >= mostHealth) return { hurt: 1, died: 1, state: null };
      experience += 1;
    }
    wounds = Math.max(0, wounds - 5);
  }
  return { hurt: worst / mostHealth, died: 0, state: { experience, wounds: Math.floor(wounds / 4) } };
}
