import { formatDuration } from "../../base/units.ts";
import { Markup, markup } from "../../draw/markup.ts";
import type { RunsState } from "../messages.ts";
import type { Download } from "../runs.ts";
import { byId, call, fill, offerFile, onPress } from "./dom.ts";

const DOWNLOADS = {
  preset: "Preset",
  csharp: "C#",
  gdscript: "Godot 4",
  godot3: "Godot 3",
  python: "Python",
  typescript: "TypeScript",
  report: "Report",
};

/** The history, and one run as it goes or as it ended. */
export class RunsScreen {
  /** Undefined follows the newest. */
  #chosen: number | undefined;
  /** The run on show, and its state when it was drawn. */
  #drawn = "";

  constructor() {
    const root = byId("runs-screen");
    fill(
      "runs-screen",
      markup`<div class="beside"><aside><div id="start" class="tools"></div><div id="history"></div></aside><div><div id="run-head"></div><div id="run"></div></div></div>`,
    );
    const act = async (work: Promise<unknown>) => {
      await work;
      await this.update();
    };
    onPress(root, "run", (id) => {
      this.#chosen = Number(id);
      return this.update();
    });
    onPress(root, "start", () => {
      this.#chosen = undefined;
      return act(call("start"));
    });
    onPress(root, "stop", (id) => act(call("stop", id ? { id } : {})));
    onPress(root, "download", async (which) => {
      const [id, what] = which.split(" ");
      const { name, text } = await call<Download>("download", { id, what });
      offerFile(name, text);
    });
    root.addEventListener("click", (event) => {
      const link = (event.target as Element).closest("svg a");
      if (!link) return;
      event.preventDefault();
      const wanted = (link.getAttribute("href") ?? link.getAttribute("xlink:href"))?.slice(1);
      for (const point of root.querySelectorAll(".point")) point.classList.toggle("open", point.id === wanted);
      root.querySelector(".point.open")?.scrollIntoView({ block: "nearest" });
    });
  }

  async update(): Promise<void> {
    const { runs, busy, problem } = await call<RunsState>("runs");
    const run = runs.find(({ id }) => id === this.#chosen) ?? runs[0];
    fill("start", [
      busy ? markup`<button data-stop="">Stop tuning</button>` : markup`<button data-start="">Tune this study</button>`,
      problem && markup`<p class="notice" role="alert">${problem}</p>`,
    ]);
    const entry = ({ id, name, status, started }: RunsState["runs"][number]) =>
      markup`<li><button data-run="${id}" aria-pressed="${String(id === run.id)}">${name}</button> <span class="quiet">${status}, ${started.slice(0, 10)}</span></li>`;
    fill(
      "history",
      runs.length > 0 ? markup`<ul class="runs">${runs.map(entry)}</ul>` : markup`<p>There are no runs yet.</p>`,
    );
    if (!run) {
      for (const part of ["run-head", "run"]) fill(part, "");
      return;
    }

    const { id, name, status, activity, seconds } = run;
    const downloads = Object.entries(DOWNLOADS).map(
      ([what, label]) => markup`<button data-download="${id} ${what}">${label}</button>`,
    );
    const tools =
      status === "running"
        ? markup`<button data-stop="${id}">Stop this run</button>`
        : status === "finished" && markup`Download: ${downloads}`;
    fill("run-head", markup`<h2>${name}</h2><div class="tools">${tools}</div><p id="run-state"></p>`);
    fill(
      "run-state",
      `It is ${status} after ${formatDuration(seconds)}${status === "running" && activity ? `: ${activity}` : ""}.`,
    );
    const state = [id, status, seconds].join();
    if (state === this.#drawn) return;
    this.#drawn = state;
    const { html } = await call<{ html: string }>("run", { id });
    if (state === this.#drawn) fill("run", new Markup(html));
  }
}
