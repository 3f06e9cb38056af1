import { messageOf } from "../../base/errors.ts";
import type { Content } from "../../draw/markup.ts";
import { markup } from "../../draw/markup.ts";

export const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** Takes only markup, in which users' text has been escaped. */
export function fill(id: string, content: Content): void {
  const [element, { text }] = [byId(id), markup`${content}`];
  // Writing the same again would only take the keyboard's focus away.
  if (shown.get(element) !== text) element.innerHTML = text;
  shown.set(element, text);
}

const shown = new WeakMap<HTMLElement, string>();

/** Shows a message, or hides its place. */
export function tell(id: "problem" | "answer", text = ""): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/** Calls `act` for a click on whatever has this data attribute, and for Enter or Space where that is no button. */
export function onPress(root: HTMLElement, attribute: string, act: (value: string) => unknown): void {
  const press = async (event: Event) => {
    const target = (event.target as Element).closest(`[data-${attribute}]`);
    if (
      !target ||
      (event instanceof KeyboardEvent && (target.matches("button") || !["Enter", " "].includes(event.key)))
    )
      return;
    event.preventDefault();
    tell("answer");
    try {
      await act(target.getAttribute(`data-${attribute}`) as string);
    } catch (error) {
      tell("answer", messageOf(error));
    }
  };
  for (const type of ["click", "keydown"]) root.addEventListener(type, press);
}

/** Lets the keyboard reach the rooms of a picture. */
export function makeRoomsReachable(root: Element): void {
  root.querySelector("svg")?.setAttribute("role", "group");
  for (const room of root.querySelectorAll("[data-room]")) {
    room.setAttribute("tabindex", "0");
    room.setAttribute("role", "button");
  }
}

export function offerFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function call<Answer>(name: string, given: object = {}): Promise<Answer> {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(given) }).catch(() => {
    throw new Error('The workbench has stopped. Start "dungeon-tuner ui" again, and open the address that it prints.');
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.problem);
  return answer;
}
