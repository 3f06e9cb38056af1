import { expect, test } from "vitest";
import { attemptSeed } from "../../src/core/preset/requests.ts";
import { generateLevel, pick, presets, readPreset, settingsFor } from "../../src/level/index.ts";
import { generated } from "../support/layouts.js";

const PRESET = readPreset({
  ...presets.classic,
  goals: ["area >= 81"],
  rooms: { crypt: [28, 31] },
  buckets: presets.classic.buckets.map((bucket, at) => ({
    ...bucket,
    settings: { crypt: { loops: at, names: ["a"] } },
  })),
});
const generate = ({ seed, rooms }) => generated("branching", seed, rooms);

function requestsOf(options, preset = PRESET) {
  const requests = [];
  const spoil = (request) => {
    requests.push(structuredClone(request));
    request.settings.names?.push("b");
    return requests.length < 3 ? null : generate(request);
  };
  generateLevel(spoil, preset, { attempts: 3, ...options });
  return requests;
}

test("it asks until nothing is missed, and a seed always gives the same level", async () => {
  const made = generateLevel(generate, PRESET, { seed: 2, rooms: 3 });
  expect(made.attempts).toBeGreaterThan(1);
  expect(generate({ seed: made.seed, rooms: 3 })).toEqual(made.map);
  expect(made.level).toEqual({ ...pick(made.map, PRESET), missed: [] });
  expect(await generateLevel(async (request) => generate(request), PRESET, { seed: 2, rooms: 3 })).toEqual(made);
});

test("each attempt has its own seed, and a fresh copy of its bucket's settings", () => {
  // Games save their seeds, so these must never change.
  expect(requestsOf({ seed: 1, rooms: 30 })).toEqual(
    [567928364, 260742854, 932249407].map((seed) => ({ seed, rooms: 30, settings: { loops: 1, names: ["a"] } })),
  );
  expect(settingsFor(29, "Crypt", PRESET)).toEqual({ loops: 0, names: ["a"] });
});

test("without rooms, the seeds ask evenly for the study's sizes", () => {
  const sizes = Array.from({ length: 120 }, (_, seed) => new Set(requestsOf({ seed }).map(({ rooms }) => rooms)));
  expect(sizes.every(({ size }) => size === 1)).toBe(true);
  for (const rooms of [28, 29, 30, 31]) expect(sizes.filter((asked) => asked.has(rooms)).length).toBeGreaterThan(18);
});

test.each([0, -5000, 2 ** 31 - 5000, 2 ** 53 - 10_001])(
  "10,000 seeds from %d share no map in 100 attempts each",
  (first) => {
    const all = Float64Array.from({ length: 1e6 }, (_, at) => attemptSeed(first + Math.floor(at / 100), at % 100));
    const sorted = Int32Array.from(all).sort();
    expect(all.every((seed) => seed >= 0 && seed === (seed | 0))).toBe(true);
    expect(sorted.some((seed, at) => seed === sorted[at - 1])).toBe(false);
  },
);

test.each([
  [{}, /seed is a whole number .*, not nothing/],
  [{ seed: 0.5 }, /seed is a whole number/],
  [{ seed: 1, rooms: 0 }, /rooms is a whole number from 1/],
  [{ seed: 1, source: "cript" }, /unknown source "cript". Did you mean "crypt"/],
  [{ seed: 1, allow: ["unreachble"] }, /Did you mean "unreachable"/],
])("%j is refused", (options, message) => {
  expect(() => generateLevel(generate, PRESET, options)).toThrow(message);
});

test("of several generators one must be named, even if only one has settings", () => {
  const both = { ...PRESET, rooms: { ...PRESET.rooms, caves: [5, 5] } };
  expect(() => requestsOf({ seed: 1, rooms: 9 }, both)).toThrow("name one of the sources: crypt, caves.");
  expect(requestsOf({ seed: 1, source: "caves" }, both)[0]).toMatchObject({ rooms: 5, settings: {} });
});
