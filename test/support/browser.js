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

export const launchBrowser = () => chromium.launch({ executablePath: programPath("chromium"), args: QUIET });
