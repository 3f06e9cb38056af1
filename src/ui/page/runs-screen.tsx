import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { formatDuration } from "../../base/units.ts";
import { Markup } from "../../draw/markup.ts";
import { call, inTurns, offerFile, type Reply, reportingTo } from "./call-server.ts";
import { Button, Html, Notice, Select, useActions } from "./controls.tsx";
import { isChanged } from "./draft.ts";
import { fileKey, lostServer } from "./server-state.ts";

type RunEntry = Reply<"runs">["runs"][number];

const POLL_MS = 600;
const DOWNLOADS = {
  preset: "Preset",
  csharp: "C#",
  gdscript: "Godot 4",
  godot3: "Godot 3",
  python: "Python",
  typescript: "TypeScript",
};

const history = signal<Reply<"runs"> | undefined>(undefined);
const historyProblem = signal<string | undefined>(undefined);
/** The id of the run on show. While it is undefined, that is the study's newest. */
const chosen = signal<number | undefined>(undefined);
const inTurn = inTurns();

const fetchRuns = () => inTurn(() => reportingTo(historyProblem, async () => (history.value = await call("runs"))));

export async function startRun(): Promise<void> {
  chosen.value = undefined;
  await call("start").finally(fetchRuns);
}

function stateOf({ status, activity, endedByBudget }: RunEntry): string {
  if (status === "interrupted") return activity ? "failed" : "stopped";
  return status === "finished" && endedByBudget ? "ended by its budget" : status;
}

/** The history, and one run as it goes or as it ended. */
export function RunsScreen() {
  const { act, problem } = useActions();
  useEffect(() => {
    const timer = setInterval(fetchRuns, POLL_MS);
    fetchRuns();
    return () => clearInterval(timer);
  }, []);
  const { runs = [], busy = false, notice } = history.value ?? {};
  const ofStudy = runs.filter(({ isOfThisStudy }) => isOfThisStudy);
  const run = runs.find(({ id }) => id === chosen.value) ?? ofStudy[0];
  const going = ofStudy.find(({ status }) => status === "running");
  const list = (some: RunEntry[]) => (
    <ul class="runs">
      {some.map((entry) => (
        <li key={entry.id}>
          <button type="button" aria-pressed={entry === run} onClick={() => (chosen.value = entry.id)}>
            {entry.name}
          </button>{" "}
          <span class="quiet">
            {stateOf(entry)}, {entry.started.slice(0, 10)}
          </span>
        </li>
      ))}
    </ul>
  );
  return (
    <div class="beside">
      <aside>
        <div id="start" class="tools">
          <Button isOff={busy || going !== undefined} onPress={() => act(startRun)}>
            Tune this study
          </Button>
          <Button
            isOff={!busy && !going}
            onPress={() => act(() => call("stop", busy ? {} : { id: going?.id }).finally(fetchRuns))}
          >
            Stop tuning
          </Button>
        </div>
        <Notice text={problem ?? notice ?? (!lostServer.value && historyProblem.value)} />
        {isChanged.value && (
          <p class="quiet">A run goes by the saved study, and your changes under Maps are not saved yet.</p>
        )}
        <div id="history">
          {busy && !going && <p>Reading the sources...</p>}
          {ofStudy.length > 0 ? list(ofStudy) : history.value && !busy && <p>This study has no runs yet.</p>}
          {ofStudy.length < runs.length && <h3>Other studies</h3>}
          {list(runs.filter(({ isOfThisStudy }) => !isOfThisStudy))}
        </div>
      </aside>
      {run && <OneRun key={run.id} run={run} />}
    </div>
  );
}

function OneRun({ run }: { run: RunEntry }) {
  const { id, name, status, activity, seconds, isOfThisStudy, hasResult } = run;
  const { act, problem } = useActions();
  const view = useSignal<Reply<"run"> | undefined>(undefined);
  const failure = useSignal<string | undefined>(undefined);
  const anchor = useSignal("");
  const body = useRef<HTMLDivElement>(null);
  // While it goes on, its best so far is drawn again every few seconds.
  const stage = String([fileKey.value, status, hasResult, status === "running" ? Math.floor(seconds / 3) : seconds]);
  useEffect(() => {
    inTurn(() => reportingTo(failure, async () => (view.value = await call("run", { id }))));
  }, [id, stage]);
  const points = view.value?.points ?? [];
  const point = points.find((offered) => offered.anchor === anchor.value);
  useEffect(() => {
    for (const element of body.current?.querySelectorAll(".point") ?? [])
      element.classList.toggle("open", element.id === point?.anchor);
  });

  const download = (what: string) =>
    act(async () => {
      const file = await call("download", { id, what, points: point?.name });
      offerFile(file.name, file.text);
    });
  const openPoint = (event: Event) => {
    const link = (event.target as Element).closest("svg a");
    if (!link) return;
    event.preventDefault();
    anchor.value = (link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "").slice(1);
    setTimeout(() => document.getElementById(anchor.value)?.scrollIntoView({ block: "nearest" }), 50);
  };
  const settings = new Map([["", "the run's own preset"]]);
  for (const { anchor, name, inPreset } of points)
    settings.set(anchor, `the settings ${name}${inPreset ? " (in the preset)" : ""}`);
  const time = formatDuration(seconds);
  const state = {
    running: `It is running after ${time}${activity && `: ${activity}`}. If you stop it, it resumes from there.`,
    interrupted: `It ${activity ? "failed" : "was stopped"} after ${time}. What it did is kept${isOfThisStudy ? ', and "Tune this study" resumes it unless the study has changed' : ""}.`,
    finished: run.endedByBudget
      ? `Its budget ended it after ${time}. With a larger one it goes on.`
      : `It finished after ${time}.`,
  }[status];
  return (
    <div ref={body}>
      <h2>{name}</h2>
      <p id="run-state">{state}</p>
      <Notice
        text={view.value?.isOutdated && 'The study has changed since this run. "Tune this study" starts a new one.'}
      />
      <Notice text={status === "interrupted" && activity} />
      {hasResult && status !== "finished" && <p>The result below is the one that it had proved before it went on.</p>}
      {hasResult && (
        <div class="tools downloads">
          <span>Download</span>
          {points.length > 0 && (
            <Select
              label="Settings to download"
              choices={settings}
              value={point?.anchor ?? ""}
              onChoose={(id) => (anchor.value = id)}
            />
          )}
          <span>as</span>
          {Object.entries(DOWNLOADS).map(([what, label]) => (
            <Button key={what} onPress={() => download(what)}>
              {label}
            </Button>
          ))}
          or the run's
          <Button onPress={() => download("report")}>Report</Button>
        </div>
      )}
      {!isOfThisStudy && status === "running" && (
        <Button onPress={() => act(() => call("stop", { id }))}>Stop this run</Button>
      )}
      <Notice text={problem ?? (!lostServer.value && failure.value)} />
      <Html id="run" of={new Markup(view.value?.html ?? "")} onClick={openPoint} />
    </div>
  );
}
