import { computed } from "@preact/signals";
import { isTypeFact, lackOf, MAP_PREFIX, namedFactsOf } from "../../core/facts/facts.ts";
import { FACT_MEANINGS } from "../../level/fact-meanings.ts";
import { maps } from "./measured-maps.ts";

type Facts = typeof FACT_MEANINGS;

/** The first maps, which stand for them all where a control needs to know what they hold. */
export const someMaps = computed(() => maps.value.slice(0, 100).flatMap(({ map }) => map ?? []));

/** The facts that these maps can tell, with the values that the maps themselves give. */
export const factsOnOffer = computed((): Facts => {
  const some = someMaps.value;
  const values = some.flatMap(({ dungeon }) => [
    ...namedFactsOf(dungeon).map((fact) => [
      fact,
      isTypeFact(fact) ? ["1 for a room of that type", "== 1"] : ["a value that your maps give a room", ">= 1"],
    ]),
    ...[...dungeon.values.keys()].map((name) => [MAP_PREFIX + name, ["a value that your maps give", ">= 1"]]),
  ]);
  const told = Object.entries(FACT_MEANINGS).filter(
    ([fact]) => some.length === 0 || some.some((map) => !lackOf(map, [fact])),
  );
  return Object.fromEntries([...told, ...values]);
});

/** A list of facts that says what each means. */
export function FactChoice(props: { label: string; facts: Facts; value: string; onChoose(fact: string): void }) {
  return (
    <div class="fact-choice">
      <label>
        <span>{props.label}</span>
        <select value={props.value} onInput={({ currentTarget }) => props.onChoose(currentTarget.value)}>
          {Object.entries(props.facts).map(([fact, [meaning]]) => (
            <option key={fact} value={fact}>{`${fact}: ${meaning}`}</option>
          ))}
        </select>
      </label>
    </div>
  );
}

/** Builds a condition. `value` is its text, whose number may be half typed. */
export function ConditionField(props: { label: string; facts: Facts; value: string; onChange(text: string): void }) {
  const [fact, op, number] = props.value.split(" ");
  return (
    <div class="condition">
      <FactChoice
        label={props.label}
        facts={props.facts}
        value={fact}
        onChoose={(next) => props.onChange(`${next} ${props.facts[next][1]}`)}
      />
      <p class="quiet">{props.facts[fact]?.[0]}</p>
      <div class="tools">
        <select
          aria-label="Comparison"
          value={op}
          onInput={({ currentTarget }) => props.onChange(`${fact} ${currentTarget.value} ${number}`)}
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
            props.onChange(`${fact} ${op} ${currentTarget.value.replace(",", ".").replaceAll(" ", "")}`)
          }
        />
      </div>
    </div>
  );
}
