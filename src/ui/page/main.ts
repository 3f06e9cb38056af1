import { messageOf } from "../../base/errors.ts";
import type { BenchState } from "../messages.ts";
import { byId, call, tell } from "./dom.ts";
import { MapsScreen } from "./maps-screen.ts";
import { RunsScreen } from "./runs-screen.ts";
import { TeachScreen } from "./teach-screen.ts";

const POLL_MS = 700;

const screens = { maps: new MapsScreen(), teach: new TeachScreen(), runs: new RunsScreen() };
const current = () =>
  (Object.keys(screens).find((name) => `#${name}` === location.hash) ?? "maps") as keyof typeof screens;

async function update(): Promise<void> {
  const shown = current();
  for (const name of Object.keys(screens)) {
    byId(`${name}-screen`).hidden = name !== shown;
    document.querySelector(`nav a[href="#${name}"]`)?.setAttribute("aria-current", String(name === shown && "page"));
  }
  try {
    const state = await call<BenchState>("state");
    byId("name").textContent = document.title = state.study?.name ?? "dungeon-tuner";
    await screens[shown].update(state);
    tell("problem", state.problem);
  } catch (error) {
    tell("problem", messageOf(error));
  }
}

// One at a time, so that an older answer never overwrites a newer one.
let turn = Promise.resolve();
const queueUpdate = () => (turn = turn.then(update));

addEventListener("hashchange", () => {
  tell("answer");
  queueUpdate();
});
for (;;) {
  await queueUpdate();
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
