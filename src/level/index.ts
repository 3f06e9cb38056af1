export type { Facing, Rect } from "../core/base/dungeon.ts";
export type { Door, DoorState, Fault, Level, PlacedDoorway, RoomFacts } from "../core/level/answer.ts";
export { InputError, type RoomId } from "../core/runtime.ts";
export type { DungeonFile } from "../dungeon/file.ts";
export { type DoorOptions, type MadeLevel, makeLevel, pick, roomFacts } from "./pick.ts";
export { type Preset, type PresetBucket, presets, readPreset, type Weights } from "./preset.ts";
