import { useComputed, useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { factOf, JOURNEY, lackOf } from "../../core/facts/facts.ts";
import { conditionText, parseCondition } from "../../core/preset/condition.ts";
import type { FactGoal } from "../../core/preset/goals.ts";
import { FINAL_ROLE } from "../../core/preset/roles.ts";
import { FACT_MEANINGS, relationsTo } from "../../level/fact-meanings.ts";
import { isFactGoal, wantOf } from "../../level/goal-words.ts";
import type { RoleDefinition } from "../../level/preset.ts";
import type { StudyEdit } from "../../study/edit-study.ts";
import { Button, Notice, Select, useActions } from "./controls.tsx";
import { addEdit, discardDraft, goals, isChanged, isSaved, moveGoal, overruled, saveDraft } from "./draft.ts";
import { ConditionField, factsOnOffer, someMaps } from "./fact-choice.tsx";
import { loadedStudy, serverState } from "./server-state.ts";

/** Makes an edit, and `then` runs if it was taken. */
type Make = (edit: () => StudyEdit, then?: () => void) => void;

/** Goals, roles, mending and the start. Nothing reaches the file before Save. */
export function StudyEditor() {
  const { preset, goals: written } = loadedStudy();
  const { act, problem } = useActions();
  const self = useRef<HTMLFieldSetElement>(null);
  const make: Make = (edit, then) => act(() => addEdit(edit()).then(then));
  // The button that was pressed goes with its row.
  const focusNext = () => self.current?.querySelector("summary")?.focus();
  const remove = (edit: StudyEdit) => make(() => edit, focusNext);
  const editProblem = useComputed(() => serverState.value?.editProblem).value;
  const switches = [
    { kind: "mend", isOn: preset.mend !== undefined, label: "Mend doorways and cut-off rooms" },
    { kind: "start", isOn: preset.start !== undefined, label: "Choose the start room too" },
  ] as const;
  return (
    <fieldset ref={self}>
      <legend>Goals and roles</legend>
      {goals.value.map((goal, at) => {
        const inFile = written[at];
        return (
          isFactGoal(goal) &&
          isFactGoal(inFile) && (
            <div class="row" key={at}>
              <GoalSlider goal={goal} written={inFile.value} onMove={(value) => moveGoal(at, value)} />
              <Button
                label={`Remove the goal on ${goal.fact}`}
                onPress={() => remove({ kind: "goal", was: wantOf(inFile) })}
              >
                ×
              </Button>
            </div>
          )
        );
      })}
      {Object.entries(preset.roles ?? {}).map(([name, role]) => (
        <div class="row" key={name}>
          <span>
            <b>{name}</b> {roleText(role)}
          </span>
          <Button label={`Remove the role ${name}`} onPress={() => remove({ kind: "role", name })}>
            ×
          </Button>
        </div>
      ))}
      <NewGoal make={make} />
      <NewRole make={make} roles={Object.keys(preset.roles ?? {})} />
      {switches.map(({ kind, isOn, label }) => (
        <Switch key={kind} label={label} isOn={isOn} onSwitch={() => act(() => addEdit({ kind, isOn: !isOn }))} />
      ))}
      <div class="tools">
        <Button isOff={!isChanged.value} onPress={() => act(saveDraft)}>
          Save to the study
        </Button>
        <Button isOff={!isChanged.value} onPress={() => act(discardDraft)}>
          Discard
        </Button>
        <span class="quiet" role="status">
          {isChanged.value ? "Not saved yet." : isSaved.value && "The changes are saved."}
        </span>
      </div>
      <Notice text={problem ?? (editProblem && `The unsaved changes no longer fit the file: ${editProblem}`)} />
      <Notice text={overruled.value && overruledText(overruled.value)} />
    </fieldset>
  );
}

const overruledText = (goal: string) =>
  `You had moved ${goal} here, but that goal has since been changed in the file, which stands.`;

/** It shows the new state at once, and the true one when the work has ended. */
function Switch({ label, isOn, onSwitch }: { label: string; isOn: boolean; onSwitch(): Promise<void> }) {
  const wished = useSignal<boolean | undefined>(undefined);
  const toggle = () => {
    wished.value = !isOn;
    onSwitch().finally(() => (wished.value = undefined));
  };
  return (
    <label class="switch">
      <input type="checkbox" checked={wished.value ?? isOn} onInput={toggle} /> {label}
    </label>
  );
}

const roleText = ({ goals: wants, count, opens, apart }: RoleDefinition) =>
  [count !== 1 && `${count} rooms`, apart && `${apart} apart`, opens && `opens ${opens}`, ...wants]
    .filter(Boolean)
    .join(", ");

/** It runs from 0, or the least that a room has, to the most. */
function GoalSlider({ goal, written, onMove }: { goal: FactGoal; written: number; onMove(value: number): void }) {
  const { fact } = goal;
  const range = useMemo(() => {
    const values = someMaps.value.flatMap((map) =>
      lackOf(map, [fact]) ? [] : map.routes.order.map((room) => factOf(map, fact)[room]),
    );
    const all = [0, 1, written, ...new Set(values)].filter(Number.isFinite).sort((a, b) => a - b);
    const [min, max] = [Math.floor(all[0]), Math.ceil(all[all.length - 1])];
    return { min, max, step: all.every(Number.isInteger) ? 1 : max - min > 5 ? 0.5 : 0.01 };
  }, [someMaps.value, fact, written]);
  return (
    <label class="slider" title={FACT_MEANINGS[fact]?.[0]}>
      <span>{conditionText(goal)}</span>
      <input
        type="range"
        {...range}
        value={goal.value}
        onInput={({ currentTarget }) => onMove(Number(currentTarget.value))}
      />
    </label>
  );
}

function NewGoal({ make }: { make: Make }) {
  const want = useSignal("depth >= 4");
  return (
    <details>
      <summary>Add a goal</summary>
      <ConditionField
        label="The final room's"
        facts={factsOnOffer.value}
        value={want.value}
        onChange={(text) => (want.value = text)}
      />
      <Button onPress={() => make(() => ({ kind: "goal", want: conditionText(parseCondition(want.value)) }))}>
        Add this goal
      </Button>
    </details>
  );
}

function NewRole({ make, roles }: { make: Make; roles: string[] }) {
  const name = useSignal(roles.includes("key") ? "" : "key");
  const opens = useSignal("");
  const rooms = useSignal("1");
  const wants = useSignal<string[]>([]);
  const others = [FINAL_ROLE, ...roles];
  const locks = new Map(["", ...others].map((role) => [role, role ? `the ${role} room` : "nothing"]));
  const { [JOURNEY]: _, ...plain } = factsOnOffer.value;
  const facts = Object.assign({}, ...others.map(relationsTo), plain);
  const edit = (): StudyEdit => {
    if (others.some((taken) => taken.toLowerCase() === name.value.trim().toLowerCase()))
      throw new Error("that name is taken. Give the role another.");
    const count = rooms.value.trim();
    const definition = {
      ...(wants.value.length > 0 && { goals: wants.value }),
      ...(count !== "1" && { count: /^\d+$/.test(count) ? Number(count) : count }),
      ...(others.includes(opens.value) && { opens: opens.value }),
    };
    return { kind: "role", name: name.value.trim(), definition };
  };
  return (
    <details>
      <summary>Add a role</summary>
      <p class="quiet">A further room to place, such as a key, a treasure or a shop.</p>
      <label class="field">
        <span>Name</span>
        <input value={name.value} onInput={({ currentTarget }) => (name.value = currentTarget.value)} />
      </label>
      <label class="field">
        <span>Rooms</span>
        <input
          value={rooms.value}
          placeholder="1, or 1..3"
          onInput={({ currentTarget }) => (rooms.value = currentTarget.value)}
        />
      </label>
      <Select
        label="Holds the key to"
        layout="field"
        choices={locks}
        value={opens.value}
        onChoose={(role) => (opens.value = role)}
      />
      {wants.value.map((want, at) => (
        <ConditionField
          key={at}
          label="Its"
          facts={facts}
          value={want}
          onChange={(text) => (wants.value = wants.value.with(at, text))}
        />
      ))}
      <div class="tools">
        <Button onPress={() => (wants.value = [...wants.value, "leaf == 1"])}>Add a condition</Button>
        <Button isOff={wants.value.length === 0} onPress={() => (wants.value = wants.value.slice(0, -1))}>
          Drop the last
        </Button>
        <Button
          onPress={() => make(edit, () => ([name.value, opens.value, rooms.value, wants.value] = ["", "", "1", []]))}
        >
          Add this role
        </Button>
      </div>
    </details>
  );
}
