#!/usr/bin/env bash
# Installs the package as a user would, from a tarball and from the last commit, and uses it there.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$project" && npm pack --silent --pack-destination "$scratch")

# On Node 22 and newer, npm takes better-sqlite3 13. With that the package must be small, and need no install script.
mkdir "$scratch/small" && cd "$scratch/small"
echo '{ "private": true }' >package.json
npm install --silent --ignore-scripts better-sqlite3@13 "$scratch"/*.tgz
packages=$(npm ls --all --parseable | tail -n +2 | wc -l)
megabytes=$(du -s --apparent-size --block-size=1MB node_modules | cut -f1)
echo "It installs as $packages packages, in $megabytes MB"
((packages <= 80 && megabytes <= 45))
if grep hasInstallScript package-lock.json || grep '"prepare"' node_modules/dungeon-tuner/package.json; then exit 1; fi

for origin in "$scratch"/*.tgz "git+file://$project"; do
  game=$(mktemp -d "$scratch/game.XXXX")
  cd "$game"
  echo '{ "private": true, "type": "module", "allowScripts": { "better-sqlite3": true } }' >package.json
  npm install --silent "$origin"

  # Godot imports all that lies in a project's folder, and so would take our copy of the add-on for the game's.
  npx --no dungeon-tuner init game.yaml --engine godot
  XDG_DATA_HOME=$scratch godot4 --headless --import >godot.txt 2>&1
  XDG_DATA_HOME=$scratch godot4 --headless --quit-after 100 dungeon_starter/starter.tscn >>godot.txt 2>&1
  if grep -E 'ERROR|node_modules' godot.txt; then exit 1; fi

  npx --no dungeon-tuner init
  npx --no dungeon-tuner tune >summary.txt
  grep -qx 'study@1: better than the built-in picker (classic)' summary.txt
  npx --no dungeon-tuner export study --format csharp --out picker
  npx --no dungeon-tuner report study

  [[ -f node_modules/dungeon-tuner/studies/delve/figures/hero.tscn && -f node_modules/dungeon-tuner/studies/delve/dungeon_presets/delve.json ]]
  npx --no dungeon-tuner export study --format unity-package --out unity
  [[ -f unity/Packages/com.dungeon-tuner.levels/package.json ]]

  npx --no dungeon-tuner export study --format typescript --out picker
  npx --no dungeon-tuner export study --format python --out picker
  (cd picker && python3 -m check.self_check)

  node_modules/.bin/dungeon-tuner ui --no-open >address.txt &
  until [[ -s address.txt ]]; do kill -0 $! && sleep 0.2; done
  node -e 'fetch(process.argv[1] + "page.js").then(({ ok }) => process.exit(+!ok))' "$(cat address.txt)"
  kill $! && wait $!

  cat >game.ts <<'GAME'
import { type RunResult, type StudyFile, tune } from "dungeon-tuner";
import { pick } from "dungeon-tuner/level";

export const study: StudyFile = { source: { generator: "bsp" }, things: { rat: { count: "2..6" } } };
// @ts-expect-error: a generator is named by its file.
export const refused: StudyFile = { source: { module: () => null } };
// @ts-expect-error: the key is misspelt.
export const misspelt: StudyFile = { source: { generator: "bsp" }, gaols: [] };

const { preset }: RunResult = await tune("study.yaml");
if (pick({ tiles: ["...#...", ".@.....", "...#..."] }, preset).finalRoom !== 1) throw new Error("The library picked the wrong room.");
GAME
  "$project/node_modules/.bin/tsc" --strict --module nodenext --target es2022 game.ts
  node game.js
  echo "Works when installed from $origin"
done
