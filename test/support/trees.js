/**
 * A generator of trees of rooms, for studies that mislead a tuner. `size` says how it takes the room count that it is
 * asked for: "asked", "scaled" by `scale`, "twelve" or "any". Every `failing`th map fails, and `luck` only stirs the dice.
 */
export default function trees({ seed, rooms: asked, settings = {} }) {
  const { size = "asked", scale = 1, least = 5, most = 9, failing = 0, shrunk = 0, loot = 20 } = settings;
  if (least > most) throw new Error("least is above most");
  let state = seed;
  const below = (limit) => {
    state = (state + 0x6d2b79f5) | 0;
    const stirred = Math.imul(state ^ (state >>> 15), state | 1);
    const again = stirred ^ (stirred + Math.imul(stirred ^ (stirred >>> 7), stirred | 61));
    return Math.floor((((again ^ (again >>> 14)) >>> 0) / 2 ** 32) * limit);
  };
  for (const [name, value] of Object.entries(settings)) if (name.startsWith("luck")) state += 7919 * value;
  if (failing && below(failing) === 0) return null;
  const count = { asked, scaled: Math.round(scale * asked), twelve: 12, any: 6 + below(45) }[size];
  const isShrunk = below(100) < shrunk;
  const side = () => (isShrunk ? 3 : least + below(most - least + 1));
  const ids = [...Array(count).keys()];
  return {
    start: 0,
    rooms: ids.map((id) => ({ id, x: 16 * (id % 7), y: 16 * Math.floor(id / 7), width: side(), height: side() })),
    corridors: ids.slice(1).map((to) => ({ from: Math.max(0, to - 1 - below(6)), to })),
    values: { loot: loot + below(5), theme: "moss" },
  };
}

export const TREES = { "trees.mjs": `export default ${trees}` };
