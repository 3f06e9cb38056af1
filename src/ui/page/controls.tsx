import { useSignal } from "@preact/signals";
import type { ComponentChildren, HTMLAttributes } from "preact";
import { messageOf } from "../../base/errors.ts";
import { legendFor } from "../../draw/legend.ts";
import { type Content, markup } from "../../draw/markup.ts";
import type { Scene } from "../../draw/scene.ts";
import { fileKey } from "./server-state.ts";

/** Takes only markup, in which users' text has been escaped. */
export function Html({ of, ...rest }: { of: Content } & HTMLAttributes<HTMLDivElement>) {
  return <div {...rest} dangerouslySetInnerHTML={{ __html: markup`${of}`.text }} />;
}

/** Unlike a disabled button, one that `isOff` keeps the keyboard's focus. */
export function Button(props: { onPress(): unknown; isOff?: boolean; label?: string; children: ComponentChildren }) {
  const { onPress, isOff, label, children } = props;
  return (
    <button type="button" aria-disabled={isOff} aria-label={label} onClick={() => isOff || onPress()}>
      {children}
    </button>
  );
}

interface SelectProps<Value> {
  /** The text for each value. */
  choices: Map<Value, string>;
  value: Value;
  label: string;
  /** A "field" lines its label up with those of other fields. Without a layout, only screen readers get the label. */
  layout?: "inline" | "field";
  onChoose(value: Value): void;
}

export function Select<Value extends string | number>({ choices, value, label, layout, onChoose }: SelectProps<Value>) {
  const values = [...choices.keys()];
  const list = (
    <select
      aria-label={layout ? undefined : label}
      value={value}
      onInput={({ currentTarget }) => onChoose(values[currentTarget.selectedIndex])}
    >
      {values.map((choice) => (
        <option key={choice} value={choice}>
          {choices.get(choice)}
        </option>
      ))}
    </select>
  );
  if (!layout) return list;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the list inside is its control.
    <label class={layout}>
      <span>{label}</span> {list}
    </label>
  );
}

export function Notice({ text, id }: { text: string | false | undefined; id?: string }) {
  return text ? (
    <p class="notice" role="alert" id={id}>
      {text}
    </p>
  ) : null;
}

/** Runs one action at a time. Why one failed stands until the next, or until the study changes. */
export function useActions(): { act(work: () => Promise<unknown>): Promise<void>; problem: string | undefined } {
  const isBusy = useSignal(false);
  const failure = useSignal<{ text: string; key?: string } | undefined>(undefined);
  return {
    problem: failure.value?.key === fileKey.value ? failure.value?.text : undefined,
    async act(work) {
      if (isBusy.peek()) return;
      isBusy.value = true;
      failure.value = undefined;
      try {
        await work();
      } catch (error) {
        failure.value = { text: sentence(messageOf(error)), key: fileKey.peek() };
      } finally {
        isBusy.value = false;
      }
    },
  };
}

/** Gives a message its capital. One that begins with a file's name stays as it is. */
export const sentence = (text: string): string => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());

export const Legend = ({ scenes }: { scenes: Scene[] }) => <Html of={legendFor(scenes)} />;
