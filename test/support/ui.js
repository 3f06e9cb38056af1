import { afterAll, afterEach, beforeAll, onTestFinished } from "vitest";
import { launchBrowser } from "./browser.js";
import { until } from "./workshop.js";

/** Starts the workbench in a workshop, until the test ends. */
export async function serve(shop, start = shop.begin) {
  const server = start("ui", "--no-open");
  onTestFinished(() => server.stop?.());
  const failed = server.done.then(({ stderr }) => Promise.reject(new Error(stderr)));
  await Promise.race([until(() => server.stdout.endsWith("\n")), failed]);
  const url = server.stdout.trim();
  const call = async (name, body = {}) =>
    (await fetch(url + name, { method: "POST", body: JSON.stringify(body) })).json();
  return { ...server, url, call };
}

/** Within a `describe`: returns the function that opens an address in a browser, whose page then notes its errors and any request to elsewhere. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  return async (url, width = 1280) => {
    const page = await browser.newPage({ viewport: { width, height: 768 } });
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.message));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()) || page.errors.push(request.url()),
    );
    page.button = (name) => page.getByRole("button", { name, exact: true });
    page.sees = (text) => page.getByText(text).first().waitFor({ timeout: 90_000 });
    page.download = async (name) => {
      const [file] = await Promise.all([page.waitForEvent("download"), page.button(name).click()]);
      return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
    };
    await page.goto(url);
    return page;
  };
}

export const MARKUP = '<img src=x onerror="window.struck=1">';
export const UI_STUDY = `# Mine.
name: '${MARKUP}'
source: { generator: branching, rooms: 10..40, settings: { minRoomSide: 4..6 } }
goals:
  - depthShare >= 0.6   # deep
  - { want: "area >= 30", cost: 1 }
targets: [mean(area) >= 55]
maps: { train: 200, validation: 150, test: 400 }
`;

/** A start with a dead end of each of these areas around it. */
export const star = (...areas) => ({
  start: 0,
  rooms: [9, ...areas].map((area, id) => ({ id, x: 0, y: 5 * id, width: area / 3, height: 3 })),
  corridors: areas.map((_, at) => ({ from: 0, to: at + 1 })),
});
