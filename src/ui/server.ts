import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json as readJson } from "node:stream/consumers";
import { digest } from "../base/digest.ts";
import { messageOf } from "../base/errors.ts";
import { type Fields, InputError, isObject } from "../core/runtime.ts";
import { saveStudy, withThresholds } from "../study/edit-study.ts";
import type { Asset } from "./assets.ts";
import { readAssets } from "./assets.ts";
import { Bench } from "./bench.ts";
import { Runs } from "./runs.ts";
import { Teacher } from "./teacher.ts";

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};
const MOST_BYTES = 10_000;
const MAPS_AT_ONCE = 250;

type Reply = Asset & { status?: number };

const refusal = (status: number, problem: string): Reply => ({
  status,
  type: "application/json",
  text: JSON.stringify({ problem }),
});

/** Serves the workbench on this machine alone. A port of 0 is any that is free. */
export async function serveWorkbench(
  file: string,
  db: string,
  port: number,
): Promise<{ url: string; close(): Promise<void> }> {
  const bench = new Bench(file, db);
  const [teacher, runs] = [new Teacher(bench), new Runs(file, db)];
  const calls: Record<string, (given: Fields) => unknown> = {
    state: () => bench.refresh(),
    maps: ({ from }) => ({ batch: bench.batch, maps: bench.maps.slice(Number(from), Number(from) + MAPS_AT_ONCE) }),
    remake: () => bench.remake(),
    async save({ version, values }) {
      const study = await bench.sound();
      const stale = version !== digest(study.text);
      if (!stale && !(Array.isArray(values) && values.length === study.goals.length && values.every(Number.isFinite)))
        throw new InputError("each goal needs a number.");
      saveStudy(study, String(version), stale ? study.text : withThresholds(study, values as number[]));
    },
    lesson: () => teacher.state(),
    choose: ({ from, room }) => teacher.choose(from, room),
    skip: ({ from }) => teacher.skip(from),
    undo: () => teacher.undo(),
    runs: () => runs.state(),
    run: ({ id }) => runs.show(id),
    start: () => runs.start(),
    stop: ({ id }) => runs.stop(id),
    download: ({ id, what }) => runs.download(id, what),
  };
  const assets = readAssets();
  const prefix = `/${randomBytes(18).toString("base64url")}/`;

  async function answer(request: IncomingMessage): Promise<Reply> {
    const { host = "", origin = `http://${host}`, "content-length": length } = request.headers;
    const own = (server.address() as AddressInfo).port;
    // A foreign Host is another site whose name was pointed at this machine.
    if (![`127.0.0.1:${own}`, `localhost:${own}`].includes(host) || origin !== `http://${host}`)
      return refusal(403, "This request comes from another site.");
    const { url = "" } = request;
    const [given, wanted] = [url.slice(0, prefix.length), prefix].map((text) => Buffer.from(text));
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
      return refusal(403, 'Open the address that "dungeon-tuner ui" printed.');
    const name = url.slice(prefix.length);
    if (request.method === "GET") return assets.get(name) ?? refusal(404, "There is no such page.");
    if (request.method !== "POST" || !Object.hasOwn(calls, name)) return refusal(404, "There is no such call.");
    const body = Number(length) <= MOST_BYTES ? await readJson(request).catch(() => undefined) : undefined;
    if (!isObject(body)) return refusal(400, "A call takes a short JSON object.");
    return { type: "application/json", text: JSON.stringify((await calls[name](body)) ?? {}) };
  }

  const server = createServer(async (request, response) => {
    const {
      status = 200,
      type,
      text,
    } = await answer(request).catch(
      (error): Reply => refusal(error instanceof InputError ? 409 : 500, messageOf(error)),
    );
    response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(text);
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new InputError(`cannot listen on port ${port} (${error.code}). Choose another with --port.`);
  });
  await bench.refresh();
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    async close() {
      server.close().closeAllConnections();
      await Promise.all([runs.stop(), bench.close()]);
    },
  };
}
