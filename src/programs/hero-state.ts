/** The most text that a hero's state may take as JSON. */
export const MOST_STATE = 65_536;

/** A text in quotes, or a bracket or a comma outside one. */
const TOKENS = /"(?:[^"\\]|\\.)*"|[{}[\],]/g;

/**
 * The `state` in a bot's answer, as the very text that the bot wrote, or undefined if it has none. Parsing it and
 * writing it again would round a 64-bit seed, turn 1.0 into 1, and reorder keys that are numbers.
 */
export function stateIn(answer: string): string | undefined {
  let depth = 0;
  let begins: number | undefined;
  for (const { 0: token, index } of answer.matchAll(TOKENS)) {
    if (depth === 1 && begins !== undefined && (token === "," || token === "}"))
      return answer.slice(begins, index).trim();
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth--;
    else if (depth === 1 && token.toLowerCase() === '"state"') {
      const colon = /^\s*:/.exec(answer.slice(index + token.length));
      if (colon) begins = index + token.length + colon[0].length;
    }
  }
  return undefined;
}
