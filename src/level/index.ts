export { InputError } from "../base/errors.ts";
export type { Facing } from "../dungeon/doorway.ts";
export type { DungeonFile, Rect, RoomId } from "../dungeon/dungeon.ts";
export type { Door, DoorOptions, DoorState, PlacedDoorway } from "./doors.ts";
export type { Fault } from "./faults.ts";
export { type MadeLevel, makeLevel } from "./make-level.ts";
export { type Level, pick, type RoomFacts, roomFacts } from "./pick.ts";
export { type Preset, type PresetBucket, presets, readPreset } from "./preset.ts";
export type { Weights } from "./score.ts";
