import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";

const PASSWORD = "s3cret/p@ss";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A redis-server of our own on the loopback, which keeps nothing on disk. */
export async function startRedis(wantedPort, more = []) {
  const port = wantedPort ?? (await freePort());
  const args = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD, ...more];
  const server = spawn("redis-server", args, { cwd: tmpdir() });
  await new Promise((resolve, reject) => {
    server.stdout.on("data", (text) => /Ready to accept/.test(text) && resolve());
    server.on("error", reject).on("exit", () => reject(new Error("redis-server did not start.")));
  });
  const kill = () => server.kill("SIGKILL") && once(server, "exit");
  return { port, kill, url: `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}` };
}
