import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import spawnProgram from "cross-spawn";

const HAS_GROUPS = process.platform !== "win32";

/** Kills a process started by a `ChildProcesses`, with all that it started in turn. */
export function killGroup(pid: number): void {
  try {
    if (HAS_GROUPS) process.kill(-pid, "SIGKILL");
    else spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  } catch {
    // It has ended already.
  }
}

/**
 * Starts programs that cannot outlive this process. A watcher holds a pipe from it, which the system closes
 * however this process ends, `kill -9` included; the watcher then kills whatever is left.
 */
export class ChildProcesses {
  #watcher: ChildProcess | undefined;

  start([program, ...args]: string[], cwd: string, pipes: number): ChildProcessWithoutNullStreams {
    if (!this.#watcher) {
      const entry = createRequire(import.meta.url).resolve("#workers/watcher.js");
      this.#watcher = spawn(process.execPath, [entry], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
      this.#watcher.stdin?.on("error", () => {});
      this.#watcher.unref();
    }
    const list = this.#watcher.stdin;
    // Node cannot start a .cmd or .bat file without a shell. This quotes their arguments for one.
    const child = spawnProgram(program, args, {
      cwd,
      stdio: new Array(pipes).fill("pipe"),
      detached: HAS_GROUPS,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    const { pid } = child;
    if (pid !== undefined) {
      list?.write(`${pid}\n`);
      child.once("exit", () => {
        // On Windows a process that has ended no longer leads to its children, and its number may be another's.
        if (HAS_GROUPS) killGroup(pid);
        list?.write(`-${pid}\n`);
      });
    }
    // A program that has died is noticed by its exit, not by the broken pipe.
    child.stdin.on("error", () => {});
    return child;
  }

  close(): void {
    this.#watcher?.stdin?.end();
  }
}
