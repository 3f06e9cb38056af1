import { posix } from "node:path";
import { readOwnFile } from "../base/own-file.ts";
import { Markup, markup } from "../draw/markup.ts";
import { STYLE } from "../report/page.ts";

export interface Asset {
  type: string;
  text: string;
}

const ENTRY = "ui/page/main.js";

/** All that the server ever sends from disk, read once: the page, and the modules that it imports. */
export function readAssets(): Map<string, Asset> {
  const html = markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>dungeon-tuner</title>
<style>${STYLE}${new Markup(readOwnFile("#source/ui/page/style.css"))}</style>
<script type="module" src="${ENTRY}"></script>
</head>
<body>
<header><h1 id="name">dungeon-tuner</h1><nav><a href="#maps">Maps</a><a href="#teach">Teach</a><a href="#runs">Runs</a></nav></header>
<p id="problem" class="notice" role="alert" hidden></p>
<p id="answer" class="notice" role="status" hidden></p>
<main><section id="maps-screen" hidden></section><section id="teach-screen" hidden></section><section id="runs-screen" hidden></section></main>
<dialog id="zoom" aria-label="One map"></dialog>
</body>
</html>
`;
  const assets = new Map([["", { type: "text/html", text: html.text }]]);
  const modules = new Set([ENTRY]);
  for (const path of modules) {
    const text = readOwnFile(`#built/${path}`);
    assets.set(path, { type: "text/javascript", text });
    for (const [, from] of text.matchAll(/^(?:import|export) [^;]*? from "(\..*)";$/gm))
      modules.add(posix.join(path, "..", from));
  }
  return assets;
}
