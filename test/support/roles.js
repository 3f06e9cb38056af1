import { presets, readPreset } from "../../src/level/index.ts";

/** The classic weights, with these goals and roles and no other condition. */
export const presetWith = (goals, roles, rule = ["goals"]) =>
  readPreset({ version: 2, goals, roles, buckets: [{ ...presets.classic.buckets[0], rule }] });

export const TREASURE = presetWith(
  ["depthShare >= 0.6", "area >= 30", "guards == 1"],
  { treasure: { goals: ["behind.final == 1"] }, key: { goals: ["leaf == 1", "detour.final >= 4"], opens: "final" } },
  ["special == 0", "closable == 1", "goals"],
);

/** Locks within locks: the boss's key may lie in a vault. */
export const VAULTS = presetWith([], {
  vault: { prefer: { guards: 1, depthShare: 0.5 } },
  brass: { opens: "vault", prefer: { "distance.vault": 1 } },
  iron: { opens: "final", prefer: { "behind.vault": 1, "detour.brass": 0.25 } },
});
