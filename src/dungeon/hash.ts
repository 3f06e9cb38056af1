import type { Dungeon } from "./dungeon.ts";
import type { Layout } from "./layout.ts";

/** Scrambles 32 bits so that near inputs give unrelated outputs. */
export function mix(bits: number): number {
  let x = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let index = 0; index < text.length; index++) hash = mix(hash + text.charCodeAt(index));
  return hash;
}

/**
 * A 52-bit hash of what a map is, however it was written: its ids, its position, the order of its corridors and
 * the spelling of its keys do not enter.
 */
export function contentKey({ rooms, start }: Dungeon, { doorways, links }: Layout): number {
  const origin = rooms[start];
  let high = mix(start + 1);
  let low = 0;
  // Parts are added up, so their order is of no account.
  const add = (a: number, b: number, c: number) => {
    const part = mix(mix(mix(a) + b) + c);
    high = (high + part) >>> 0;
    low = (low + mix(part ^ b)) >>> 0;
  };
  const place = (x: number, y: number) => ((x - origin.x) << 16) + (y - origin.y);
  rooms.forEach(({ x, y, width, height, type, values }, room) => {
    add(room, place(x, y), (width << 16) + height + (type ? hashText(type) : 0));
    if (values) for (const name in values) add(room, hashText(name), hashText(String(values[name])));
  });
  for (const { room, x, y, width } of doorways) add(~room, place(x, y), width);
  for (const [a, b] of links) add(Math.min(a, b), Math.max(a, b), -1);
  return (high >>> 12) * 2 ** 32 + low;
}
