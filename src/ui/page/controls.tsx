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
  return (
    <button
      type="button"
      aria-disabled={props.isOff}
      aria-label={props.label}
      onClick={() => props.isOff || props.onPress()}
    >
      {props.children}
    </button>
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
