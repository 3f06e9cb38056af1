import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { NONE } from "../../core/base/numbers.ts";
import type { Choice } from "../../core/final-room/choose.ts";
import type { Goal } from "../../core/preset/goals.ts";
import { rulesOf } from "../../core/preset/parsed-preset.ts";
import type { Survey } from "../../core/survey/survey.ts";
import { editLines } from "../../draw/place-words.ts";
import { describeRoom, type Scene, sceneOf } from "../../draw/scene.ts";
import type { Preset } from "../../level/preset.ts";
import { chooseUnder, withRoleJourneys } from "../../level/survey-for-tuning.ts";
import { Button, Legend } from "./controls.tsx";
import { MapViewer } from "./map-viewer.tsx";
import { RoomFactList } from "./room-facts.tsx";
import { missesOf, whatDecided } from "./why-not-final.ts";

interface Opened {
  map: Survey;
  caption: string;
  preset: Preset;
  goals: Goal[];
}

export const openedMap = signal<Opened | undefined>(undefined);

/** One map, large. Pointing at a room, or moving to it with the keyboard, gives its facts and why it lost. */
export function MapDialog() {
  const dialog = useRef<HTMLDialogElement>(null);
  const shown = openedMap.value;
  useEffect(() => (shown ? dialog.current?.showModal() : undefined), [shown]);
  return (
    <dialog id="zoom" aria-label="One map" ref={dialog} onClose={() => (openedMap.value = undefined)}>
      {shown && <DialogContent {...shown} close={() => dialog.current?.close()} />}
    </dialog>
  );
}

function DialogContent({ map, caption, preset, goals, close }: Opened & { close(): void }) {
  const [scene, choice] = useMemo(
    () => [sceneOf(map, preset), chooseUnder(map, rulesOf(preset))] as const,
    [map, preset],
  );
  const room = useSignal(choice.final === NONE ? choice.survey.start : choice.final);
  const notes = [
    choice.final === NONE && "There is no final room: the start reaches no room that could be one.",
    preset.start && `The start was chosen: room ${scene.rooms[choice.survey.start].id}.`,
    ...scene.skipped.map(
      (condition) => `No room that was left met the rule's ${condition}, so the picker did without it.`,
    ),
    ...scene.faults.slice(0, 4).map(({ message }) => message),
    ...editLines(scene.edits).map((line) => `Mending: ${line}`),
  ].filter(Boolean);
  return (
    <div class="one-map">
      <div class="closing">
        <Button onPress={close}>Close</Button>
      </div>
      <MapViewer scene={scene} title={caption} onHover={(at) => (room.value = at)} />
      <aside>
        <Room choice={choice} scene={scene} goals={goals} room={room.value} />
        <p class="quiet">Point at another room, or reach it with Tab. The wheel zooms, and dragging pans.</p>
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
        <Legend scenes={[scene]} />
      </aside>
    </div>
  );
}

function Room({ choice, scene, goals, room }: { choice: Choice; scene: Scene; goals: Goal[]; room: number }) {
  const isJudged = choice.survey.routes.hops[room] > 0 && choice.final !== NONE;
  const misses = isJudged ? missesOf(choice, goals, room) : [];
  const shared = isJudged && room !== choice.final ? missesOf(choice, goals, choice.final) : [];
  return (
    <div id="room" aria-live="polite">
      <h4>Room {describeRoom(scene.rooms[room])}</h4>
      <p>{whatDecided(choice, room)}</p>
      {isJudged && (
        <p>
          {misses.length === 0
            ? "It misses nothing."
            : `It misses ${misses.map((text) => text + (shared.includes(text) ? " (as does the final room)" : "")).join("; ")}.`}
        </p>
      )}
      <RoomFactList map={withRoleJourneys(choice.survey, choice.rules.roles, [room])} room={room} />
    </div>
  );
}
