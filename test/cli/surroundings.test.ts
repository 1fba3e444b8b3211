// What the machine around Baton may do: fill up, stall, or keep a daemon.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { project, step } from "../runtime/support.js";
import { CLI, start } from "../support/scratch.js";

const onLinux = test.runIf(process.platform === "linux");

onLinux("a full disk under the output stops no run, and is named", async () => {
  const repo = project([step("a"), step("b", "", { depends_on: ["a"] })]);
  const redirected = (words) =>
    start("bash", ["-c", `"$@" ${words}`, "bash", process.execPath, CLI], { cwd: repo.dir, env: repo.env }).done;
  expect((await redirected("run w >/dev/full 2>&1")).code).toBe(1);
  expect((await repo.json("status")).status).toBe("success");
  expect(await redirected("runs >/dev/full")).toMatchObject({
    code: 1,
    stderr: "error: cannot write to standard output: no space left on device\n",
  });
});

onLinux("a folder that cannot be made under /proc is an error", async () => {
  const repo = project([step("a")]);
  const { code, stderr } = await repo.baton("dashboard", "--out", "/proc/none/such/page.html");
  expect([code, stderr]).toEqual([1, expect.stringContaining("cannot write /proc/none/such/page.html")]);
});

onLinux("a daemon may go on printing after Baton has gone", async () => {
  const daemon = "read < $OUT/latch; trap '' PIPE; seq 99999 && seq 99999 >&2; echo $? > $OUT/done";
  const repo = project([step("a", `/usr/bin/setsid bash -c "${daemon.replace("$?", "\\$?")}" &`)]);
  const letGo = repo.latch();
  repo.latch("done");
  expect((await repo.json("run", "w")).status).toBe("success");
  await letGo();
  expect(await readFile(repo.out("done"), "utf8")).toBe("0\n");
});

test("git gives up on a server that sends nothing", async () => {
  const server = createServer(() => {}).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const repo = project([step("a")]);
  repo.git("remote", "add", "origin", `http://127.0.0.1:${server.address().port}/r.git`);
  const { error } = await repo.json("prune", "--origin", { env: { GIT_HTTP_LOW_SPEED_TIME: "1" } });
  expect(error.message).toMatch(/too slow/);
});
