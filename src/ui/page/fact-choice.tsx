import { computed } from "@preact/signals";
import { isTypeFact, lackOf, MAP_PREFIX, namedFactsOf } from "../../core/survey/facts.ts";
import { MEANINGS } from "../../level/meanings.ts";
import { maps } from "./counted.ts";

type Facts = typeof MEANINGS;

/** The first maps, which stand for them all where a control needs to know what they hold. */
export const someMaps = computed(() => maps.value.slice(0, 100).flatMap(({ map }) => map ?? []));

/** Those that these maps can tell, with their own values. */
export const factsOnOffer = computed((): Facts => {
  const some = someMaps.value;
  const values = some.flatMap(({ dungeon }) => [
    ...namedFactsOf(dungeon).map((fact) => [
      fact,
      isTypeFact(fact) ? ["1 for a room of that type", "== 1"] : ["a value that your maps give a room", ">= 1"],
    ]),
    ...[...dungeon.values.keys()].map((name) => [MAP_PREFIX + name, ["a value that your maps give", ">= 1"]]),
  ]);
  const told = Object.entries(MEANINGS).filter(
    ([fact]) => some.length === 0 || some.some((map) => !lackOf(map, [fact])),
  );
  return Object.fromEntries([...told, ...values]);
});

/** A list of facts that says what each means. */
export function FactChoice(own: { label: string; facts: Facts; value: string; onChoose(fact: string): void }) {
  return (
    <div class="fact-choice">
      <label>
        <span>{own.label}</span>
        <select value={own.value} onInput={({ currentTarget }) => own.onChoose(currentTarget.value)}>
          {Object.entries(own.facts).map(([fact, [meaning]]) => (
            <option key={fact} value={fact}>{`${fact}: ${meaning}`}</option>
          ))}
        </select>
      </label>
    </div>
  );
}

/** Builds a condition. `value` is its text, whose number may be half typed. */
export function ConditionField(own: { label: string; facts: Facts; value: string; onChange(text: string): void }) {
  const [fact, op, number] = own.value.split(" ");
  return (
    <div class="condition">
      <FactChoice
        label={own.label}
        facts={own.facts}
        value={fact}
        onChoose={(next) => own.onChange(`${next} ${own.facts[next][1]}`)}
      />
      <p class="quiet">{own.facts[fact]?.[0]}</p>
      <div class="tools">
        <select
          aria-label="Comparison"
          value={op}
          onInput={({ currentTarget }) => own.onChange(`${fact} ${currentTarget.value} ${number}`)}
        >
          {[">=", "<=", "==", ">", "<"].map((sign) => (
            <option key={sign}>{sign}</option>
          ))}
        </select>
        <input
          aria-label="Number"
          inputMode="decimal"
          size={6}
          value={number}
          onInput={({ currentTarget }) =>
            own.onChange(`${fact} ${op} ${currentTarget.value.replace(",", ".").replaceAll(" ", "")}`)
          }
        />
      </div>
    </div>
  );
}
