import { basename } from "node:path";
import { plural } from "../base/wording.ts";
import type { Address } from "../sources/batch.ts";

/** A picture's name for a map. It gives the rooms that the map has, which may not be those asked for. */
export function captionOf(address: Address, rooms: number): string {
  if ("seed" in address) return `${address.source}, seed ${address.seed}, ${plural(rooms, "room")}`;
  return basename(address.file) + (address.map > 1 ? `, map ${address.map}` : "");
}
