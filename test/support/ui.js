import { until } from "./workshop.js";

/** Starts the workbench in a workshop. */
export async function serve(shop) {
  const server = shop.start("ui", "--no-open");
  await until(() => server.stdout.endsWith("\n") || server.child.exitCode !== null);
  const url = server.stdout.trim();
  const call = async (name, body = {}) =>
    (await fetch(url + name, { method: "POST", body: JSON.stringify(body) })).json();
  return { ...server, url, call };
}
