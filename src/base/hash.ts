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

/** 52 bits from two halves, which a double holds exactly. */
export const joinHalves = (high: number, low: number): number => (high >>> 12) * 2 ** 32 + (low >>> 0);
