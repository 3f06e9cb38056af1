import { chromium } from "playwright-core";
import { programPath } from "./needs.js";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The headless shell is Chromium without its windows, and opens a page in a third of the time. */
export function launchBrowser() {
  const executablePath = programPath("chromium-headless-shell") ?? programPath("chromium");
  return chromium.launch({ executablePath, args: QUIET });
}
