/** Keeps users' text from steering the terminal. */
export const plain = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, " ");

const WIDTH = 100;

/** Breaks prose into lines. `indent` starts the first, and `hanging` the others. */
export function wrap(text: string, indent: string, hanging = indent): string {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines[lines.length - 1];
    if (line && hanging.length + line.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return indent + lines.join(`\n${hanging}`);
}
