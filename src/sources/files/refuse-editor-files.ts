import { InputError, isObject } from "../../core/runtime.ts";

// Level editors' own files, which do not say which of their tiles are walls.

const refusal = (what: string, how: string) =>
  new InputError(
    `this is ${what}, which does not say which tiles are walls. ${how}, and give their numbers as --solid.`,
  );

const tiled = () => refusal("a Tiled map", "Export the layer of walls with File > Export As > CSV");

export function refuseEditorText(head: string): void {
  if (/^(<\?xml[^>]*>\s*)?<map\s/.test(head)) throw tiled();
  if (head.startsWith("[gd_scene"))
    throw refusal("a Godot scene", "Print the walls as CSV, with get_cell_source_id for each cell of get_used_rect");
}

export function refuseEditorJson(json: unknown): void {
  if (!isObject(json) || json.rooms || json.tiles) return;
  if (json.layers && json.tilewidth) throw tiled();
  if (json.layerInstances || (json.levels && (json.defs ?? json.jsonVersion)))
    throw refusal("an LDtk file", "Turn on Super Simple Export to get the IntGrid layer of walls as CSV");
}
