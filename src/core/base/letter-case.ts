import { characterOf, type int } from "../runtime.ts";

// Each language lowercases some letters in its own way, so names are matched by these tables. They cover the Latin,
// Greek, Cyrillic and Armenian alphabets.

/** In threes: the first and the last capital of a run, and how far on their small letters lie. */
const CAPITAL_RUNS: int[] = [
  0xc0, 0xd6, 32, 0xd8, 0xde, 32, 0x130, 0x130, -199, 0x178, 0x178, -121, 0x18f, 0x18f, 202, 0x386, 0x386, 38, 0x388,
  0x38a, 37, 0x38c, 0x38c, 64, 0x38e, 0x38f, 63, 0x391, 0x3ab, 32, 0x3c2, 0x3c2, 1, 0x400, 0x40f, 80, 0x410, 0x42f, 32,
  0x531, 0x556, 48, 0xff21, 0xff3a, 32,
];

/** In twos: the first and the last capital of a run in which each is followed by its small letter. */
const PAIRED_RUNS: int[] = [
  0x100, 0x12e, 0x132, 0x136, 0x139, 0x147, 0x14a, 0x176, 0x179, 0x17d, 0x1a0, 0x1a4, 0x1af, 0x1af, 0x1cd, 0x1db, 0x1de,
  0x1ee, 0x1f8, 0x21e, 0x460, 0x480, 0x48a, 0x4be, 0x4c1, 0x4cd, 0x4d0, 0x52e, 0x1e00, 0x1e94, 0x1ea0, 0x1efe,
];

function smallLetter(code: int): int {
  if (code < 128) return code >= 65 && code <= 90 ? code + 32 : code;
  for (let at = 0; at < CAPITAL_RUNS.length; at += 3)
    if (code >= CAPITAL_RUNS[at] && code <= CAPITAL_RUNS[at + 1]) return code + CAPITAL_RUNS[at + 2];
  for (let at = 0; at < PAIRED_RUNS.length; at += 2)
    if (code >= PAIRED_RUNS[at] && code <= PAIRED_RUNS[at + 1]) return code + 1 - ((code - PAIRED_RUNS[at]) & 1);
  return code;
}

/** The form in which names are compared. */
export function lowerCase(text: string): string {
  let lower = "";
  let copied = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code > 90 && code < 128) || smallLetter(code) === code) continue;
    lower += text.slice(copied, at) + characterOf(smallLetter(code));
    copied = at + 1;
  }
  return copied === 0 ? text : lower + text.slice(copied, text.length);
}

export function isSameName(one: string, other: string): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) {
    const code = one.charCodeAt(at);
    const otherCode = other.charCodeAt(at);
    if (code !== otherCode && smallLetter(code) !== smallLetter(otherCode)) return false;
  }
  return true;
}
