// The level library of dungeon-tuner, with presets. Call pick(map), makeLevel(generate) or roomFacts(map).
// Each call takes one of PRESETS, and without one uses the first.

// <presets>

/** The tuned generator settings for a map of this size. Name the source if the study has several. */
export function settingsFor(rooms: number, source?: string, preset: Preset = PRESET): Settings {
  return JSON.parse(JSON.stringify(tunedSettings(rulesOf(preset), rooms, source)));
}

// <functions>
