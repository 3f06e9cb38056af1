import { amount } from "../../base/wording.ts";
import type { Choice } from "../../core/level/choose.ts";
import { rulesOf } from "../../core/preset/rules.ts";
import { FACT_NAMES, factOf, lackOf, scaledFact, valueFact } from "../../core/survey/facts.ts";
import type { Content } from "../../draw/markup.ts";
import { markup } from "../../draw/markup.ts";
import { describeRoom, sceneOf } from "../../draw/scene.ts";
import { drawSvg } from "../../draw/svg.ts";
import { sum } from "../../evaluate/statistics.ts";
import { eligibleIn } from "../../level/exclusions.ts";
import { isOfRooms } from "../../level/goals.ts";
import type { Preset } from "../../level/preset.ts";
import { chooseUnder } from "../../level/survey.ts";
import { facts } from "../../report/page.ts";
import { byId, fill, makeRoomsReachable } from "./dom.ts";
import type { Loaded } from "./recount.ts";

/** One map, large. Pointing at a room, or moving to it with the keyboard, gives its facts and why it lost. */
export function zoom({ map, caption }: Loaded, preset: Preset): void {
  if (!map) return;
  const [scene, choice] = [sceneOf(map, preset), chooseUnder(map, rulesOf(preset))];
  const dialog = byId<HTMLDialogElement>("zoom");
  fill(
    "zoom",
    markup`<div class="beside"><aside><button id="close" autofocus>Close</button><div id="room" aria-live="polite"></div></aside><div class="large">${drawSvg(scene, caption)}</div></div>`,
  );
  fill("room", markup`<p>Point at a room, or reach it with Tab.</p>`);
  makeRoomsReachable(dialog);
  const describe = ({ target }: Event) => {
    const room = (target as Element).closest("[data-room]")?.getAttribute("data-room");
    if (room) fill("room", roomPanel(choice, Number(room), describeRoom(scene.rooms[Number(room)], scene)));
  };
  dialog.onpointerover = describe;
  for (const room of dialog.querySelectorAll<SVGElement>("[data-room]")) room.onfocus = describe;
  byId("close").onclick = () => dialog.close();
  dialog.showModal();
}

function roomPanel(choice: Choice, room: number, description: string): Content {
  const map = choice.survey;
  const heading = markup`<h4>Room ${description}</h4>`;
  if (map.routes.hops[room] < 0) return heading;
  const values = [...map.dungeon.rooms[room].values.keys()].map(valueFact);
  const names = [...FACT_NAMES.filter((fact) => isOfRooms(fact) && !lackOf(map, [fact])), ...values];
  const lost = room !== choice.final && eligibleIn(choice).includes(room) && whyBeaten(choice, room);
  return [heading, lost && markup`<p>${lost}</p>`, facts(names.map((fact) => [fact, amount(factOf(map, fact)[room])]))];
}

function whyBeaten({ survey, rules, bucket, final }: Choice, room: number): string {
  const leads = rules.terms.map((term, at) => {
    const column = scaledFact(survey, term.fact);
    return { fact: term.fact, lead: term.sign * bucket.weights[at] * (column[final] - column[room]) };
  });
  const total = sum(leads.map(({ lead }) => lead));
  const [most] = leads.sort((a, b) => b.lead - a.lead);
  return total < 1e-9
    ? "It ties with the final room, which comes earlier in the map."
    : `It loses to the final room by ${total.toFixed(3)}, most of all on ${most.fact}.`;
}
