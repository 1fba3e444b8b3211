// For tests that need the real sandbox. Without bubblewrap they are skipped, and listed, except in CI, where they fail.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { onTestFinished, test } from "vitest";

export function locate(name) {
  const folder = process.env.PATH.split(delimiter).find((candidate) => existsSync(join(candidate, name)));
  return folder && join(folder, name);
}

const LINKS = ["/bin", "/lib", "/lib64"].flatMap((path) => ["--ro-bind-try", path, path]);
export const hasSandbox =
  spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/usr", "/usr", ...LINKS, "--proc", "/proc", "true"]).status === 0;

export const sandboxTest = test.skipIf(!hasSandbox && !process.env.BATON_TEST_BUNDLES);

/** Puts more of the machine's programs on a test's PATH. */
export function withPrograms(folder, ...names) {
  for (const name of names.filter((name) => !existsSync(join(folder.env.PATH.split(delimiter).at(-1), name))))
    symlinkSync(locate(name), join(folder.env.PATH.split(delimiter).at(-1), name));
  return folder;
}

/** Gives a folder's environment the default back: the sandbox is on. */
export function confined(folder) {
  delete folder.env.BATON_SANDBOX;
  return withPrograms(folder, "bwrap");
}

/** A loopback server that says `text`, or does what a handler does. `seen` has the requests' addresses. */
export async function serve(answer, address = { port: 0, host: "127.0.0.1" }) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.url);
    return typeof answer === "function" ? answer(request, response) : response.end(answer);
  });
  await once(server.listen(address), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { server, seen, port, url: `http://${address.host}:${port}` };
}
