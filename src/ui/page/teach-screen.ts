import { plural } from "../../base/wording.ts";
import { Markup, markup } from "../../draw/markup.ts";
import type { BenchState, TeachState } from "../messages.ts";
import { byId, call, fill, makeRoomsReachable, onPress } from "./dom.ts";

/** One map at a time: the designer clicks the room that they would choose. */
export class TeachScreen {
  #lesson: TeachState | undefined;
  /** The study and the maps that the lesson on show belongs to. */
  #basis = "";
  #busy = false;

  constructor() {
    const root = byId("teach-screen");
    fill(
      "teach-screen",
      markup`<div class="beside"><aside>
<p>Click the room that you would make the final one, or reach it with Tab and press Enter.</p>
<div class="tools"><button data-answer="skip">Skip</button><button data-answer="undo" id="undo">Undo</button></div>
<div id="learnt" aria-live="polite"></div></aside><div id="question" class="large" tabindex="-1"></div></div>`,
    );
    onPress(root, "room", (room) => this.#answer("choose", Number(room)));
    onPress(root, "answer", (what) => this.#answer(what));
  }

  async update({ study, batch, maps, problem }: BenchState): Promise<void> {
    // More maps are no reason to take away the one that is being looked at.
    const basis = [study?.version, batch, this.#lesson?.question ? "" : maps].join();
    if (basis === this.#basis || problem || this.#busy) return;
    await this.#load();
    this.#basis = [study?.version, batch, this.#lesson?.question ? "" : maps].join();
  }

  async #answer(what: string, room?: number): Promise<void> {
    // A second click would be on a map that has been answered.
    if (this.#busy) return;
    this.#busy = true;
    try {
      await call(what, { from: this.#lesson?.question?.from, room });
      await this.#load();
      if (what === "choose") byId("question").focus({ preventScroll: true });
    } finally {
      this.#busy = false;
    }
  }

  async #load(): Promise<void> {
    this.#lesson = await call<TeachState>("lesson");
    const { question, examples, canUndo, sentences, likings } = this.#lesson;
    byId<HTMLButtonElement>("undo").disabled = !canUndo;
    const none = "No map has a choice to make yet. That takes two rooms that meet the goals and the rule.";
    fill("question", question ? new Markup(question.svg) : markup`<p>${none}</p>`);
    makeRoomsReachable(byId("question"));
    fill("learnt", [
      markup`<h3>${plural(examples, "example")}</h3>`,
      likings.length > 0 &&
        markup`<p>You seem to like a room that is:</p><ul>${likings.map(({ words, share }) => markup`<li>${words} (${Math.round(100 * share)}%)</li>`)}</ul>`,
      sentences.map((sentence) => markup`<p>${sentence}</p>`),
    ]);
  }
}
