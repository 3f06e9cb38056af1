import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workshop.js";

// Reading the manual's pages, so that tests can follow them.

export const pageOf = (path) => readFileSync(join(ROOT, path), "utf8");
export const guide = (name) => pageOf(`docs/guides/${name}.md`);

/** Every page under docs/. */
export const PAGES = readdirSync(join(ROOT, "docs"), { recursive: true }).flatMap((name) =>
  name.endsWith(".md") ? `docs/${name.replaceAll("\\", "/")}` : [],
);

export const sectionOf = (page, heading) => page.split(/^## /m).find((section) => section.startsWith(heading));

/** The code blocks that begin with their file's name. */
export const filesIn = (text) =>
  Object.fromEntries(
    [...text.matchAll(/```\w+\n((?:\/\/|#) ([\w/]+\.\w+)[\s\S]*?)```/g)].map(([, all, name]) => [name, all]),
  );

export const blocksIn = (text, language) =>
  [...text.matchAll(/^```(\w*)\n([\s\S]*?)\n```/gm)].flatMap(([, kind, block]) => (kind === language ? block : []));

/** The lines of the shell blocks, without their comments. */
export const shellLinesIn = (text) =>
  blocksIn(text, "sh").flatMap((block) => block.split("\n").map((line) => line.replace(/ +#.*/, "")));

const TUNER = "npx dungeon-tuner ";
const argumentsOf = (line) => line.slice(TUNER.length).split(" ");

/** The arguments of each call of dungeon-tuner. */
export const commandsIn = (text) =>
  shellLinesIn(text)
    .filter((line) => line.startsWith(TUNER))
    .map(argumentsOf);

/** Types some shell lines in turn, and gives what each printed. Any that fails is an error. */
export async function typeLines(shop, lines) {
  const outputs = [];
  for (const line of lines) {
    const [command, file] = line.split(" > ");
    outputs.push(await (line.startsWith(TUNER) ? shop.text(...argumentsOf(command)) : outputOf(shop, command)));
    if (file) shop.write(file, outputs.at(-1));
  }
  return outputs;
}

async function outputOf(shop, command) {
  const [program, ...words] = command.includes("*") ? ["sh", "-c", command] : command.split(" ");
  const { code, stdout, stderr } = await shop.launch(program === "node" ? process.execPath : program, words).done;
  if (code !== 0) throw new Error(`${command} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Stands in for "npm install". */
export function withPackages(shop, ...others) {
  mkdirSync(shop.path("node_modules"));
  symlinkSync(ROOT, shop.path("node_modules/dungeon-tuner"), "junction");
  for (const name of others)
    symlinkSync(join(ROOT, "node_modules", name), shop.path(`node_modules/${name}`), "junction");
  return shop;
}
