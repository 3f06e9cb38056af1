export type { Facing, Rect } from "../core/base/geometry.ts";
export type {
  Door,
  DoorState,
  Fault,
  Level,
  LevelRoom,
  LevelThing,
  LevelWall,
  PlacedDoorway,
  RoomFacts,
} from "../core/base/output.ts";
export { InputError, type RoomId } from "../core/runtime.ts";
export type { DungeonFile } from "../dungeon/file.ts";
export { fromPrefabs, fromScreens, fromStoreys, type Prefab, type Screen } from "./from-engine.ts";
export {
  type DoorOptions,
  type GeneratedLevel,
  type GenerateOptions,
  generateLevel,
  type MadeLevel,
  type MapRequest,
  makeLevel,
  pick,
  roomFacts,
  settingsFor,
} from "./pick.ts";
export { type Preset, type PresetBucket, presets, readPreset, type Settings, type Weights } from "./preset.ts";
