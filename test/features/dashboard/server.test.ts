import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { project, scriptedAgent } from "../../runtime/support.ts";
import { serve, stepsByKey } from "./support.ts";

async function answerTo(url, { body, ...options } = {}) {
  const [response] = await once(request(url, options).end(body), "response");
  return response.resume().statusCode;
}

test("the server is on loopback, and answers only to its own names", async () => {
  const repo = project([{ id: "a", command: "true" }]);
  const { url } = await serve(repo);
  const { hostname, port } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const hosts = {
    [`localhost:${port}`]: 200,
    "localhost:9000": 200,
    "site.invalid": 403,
    "localhost.site.invalid": 403,
  };
  for (const [host, status] of Object.entries(hosts)) {
    expect(await answerTo(`${url}overview`, { headers: { host } }), host).toBe(status);
  }
  for (const method of ["POST", "PUT", "DELETE"]) expect(await answerTo(url, { method })).toBe(405);
  expect(await answerTo(`${url}decide`)).toBe(405);
  expect(await answerTo(url.slice(0, -1))).toBe(308);
  expect(await answerTo(`${url}workflows/w.yaml`)).toBe(404);
  for (const name of ["w/none", "not a name", ""]) {
    expect(await (await fetch(`${url}run?name=${name}`)).json()).toEqual({ error: expect.stringContaining("run") });
  }
  const second = await repo.baton("dashboard", "--serve", "--port", port);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("it is in use") });
});

test("it follows a run, says when nothing has changed, and sees that the run's process has died", async () => {
  const repo = project([
    { id: "talk", command: "seq 30000" },
    { id: "hold", depends_on: ["talk"], command: "read < $OUT/latch" },
  ]);
  const release = repo.latch();
  const running = repo.start("run", "w");
  await running.printed("hold");
  const { url } = await serve(repo, "last");
  const name = new URLSearchParams(new URL(url).hash.slice(1)).get("run");
  const look = (headers) => fetch(new URL(`run?name=${name}`, url), { headers });
  const view = async () => (await look()).json();

  await expect.poll(async () => stepsByKey((await view()).steps).hold.status, { timeout: 60_000 }).toBe("running");
  const { id } = (await view()).steps[0].attempts[0].output;
  const { head } = await (await fetch(new URL(`text?name=${name}&id=${id}`, url))).json();
  expect(head.split("\n")).toHaveLength(30000);
  expect((await look({ "If-None-Match": (await look()).headers.get("ETag") })).status).toBe(304);

  running.child.kill("SIGKILL");
  await running.done;
  await release();
  expect(await view()).toMatchObject({ status: "paused", calls: [{ headline: "hold is next" }] });
});

test("a decision with no token, from another origin or for a wait that has ended changes nothing", async () => {
  const repo = project([
    { id: "first", type: "approve" },
    { id: "second", type: "approve", depends_on: ["first"] },
    {
      id: "ship",
      depends_on: ["second"],
      command: "env > $OUT/seen; ps -o args= -p $PPID >> $OUT/seen; read < $OUT/latch",
    },
  ]);
  const release = repo.latch();
  const { run: id } = await repo.json("run", "w");
  const server = await serve(repo);
  const { url } = server;
  const run = `w/${id}`;
  const view = async () => (await fetch(`${url}run?name=${run}`)).json();
  const head = () => repo.git("rev-parse", `refs/baton/runs/${run}`);
  const decide = async (order) => {
    const response = await fetch(`${url}decide`, { method: "POST", body: JSON.stringify({ run, ...order }) });
    return { status: response.status, ...(await response.json()) };
  };
  const { origin, pathname } = new URL(url);
  const { turn, calls } = await view();
  const approval = { choice: "approve", wait: calls[0].wait };

  const untouched = head();
  const post = { method: "POST", body: JSON.stringify({ run, ...approval }) };
  for (const path of ["/", "/overview", "/decide", `/${"x".repeat(32)}/decide`, `${pathname.slice(0, -2)}/decide`]) {
    expect([await answerTo(origin + path), await answerTo(origin + path, post)], path).toEqual([403, 403]);
  }
  const others = [{ origin: "http://127.0.0.1:1" }, { origin: "null" }, { "sec-fetch-site": "same-site" }];
  for (const headers of others) expect(await answerTo(`${url}decide`, { ...post, headers })).toBe(403);
  for (const order of [
    { choice: "approve" },
    { choice: "approve", turn },
    { choice: "abort" },
    { ...approval, by: "x" },
  ])
    expect(await decide(order)).toMatchObject({ status: 400 });
  expect(head()).toBe(untouched);

  expect(await decide(approval)).toEqual({ status: 200, run });
  const waiting = head();
  expect(await decide(approval)).toMatchObject({ status: 409, error: expect.stringContaining("no longer open") });
  expect(await decide({ choice: "abort", turn })).toMatchObject({ error: expect.stringContaining("has moved on") });
  expect(head()).toBe(waiting);

  // The run outlives the server.
  expect(await decide({ choice: "approve", wait: (await view()).calls[0].wait })).toEqual({ status: 200, run });
  await server.stop();
  await release();
  expect((await repo.baton("logs", "-f")).stdout).toContain("ship (success)");
  const { status, decisions } = await repo.json("status");
  expect([status, decisions.map(({ via }) => via)]).toEqual(["success", ["dashboard", "dashboard"]]);
  const token = pathname.slice(1, -1);
  expect(repo.read(repo.out("seen"))).toContain("BATON_STEP=ship");
  expect(repo.read(repo.out("seen"))).not.toContain(token);
  expect(() => execFileSync("grep", ["-rqF", "--", token, repo.dir, repo.env.HOME])).toThrow();
});

test("the page raises a spent budget, and approves files that a person has edited only when told to", async () => {
  const repo = project(
    [
      { id: "plan", type: "llm", prompt: "Plan" },
      { id: "write", type: "agent", depends_on: ["plan"], prompt: "Write" },
      { id: "ok", type: "approve", depends_on: ["write"] },
    ],
    { resources: { max_api_calls: 1 } },
    scriptedAgent("echo $BATON_STEP > a.txt; echo done"),
  );
  const { run: id, workspace } = await repo.json("run", "w");
  const { url } = await serve(repo);
  const run = `w/${id}`;
  const get = async (path) => (await fetch(`${url}${path}?name=${run}`)).json();
  const decide = async (order) => {
    const body = JSON.stringify({ run, wait: (await get("run")).calls[0].wait, ...order });
    return (await fetch(`${url}decide`, { method: "POST", body })).json();
  };
  const standing = async () => {
    const { status, calls } = await get("run");
    return [status, calls[0]?.key];
  };
  expect((await get("run")).calls[0].offers[0].effect).toContain("--max-api-calls");
  expect(await decide({ choice: "resume" })).toEqual({ run });
  await expect.poll(standing, { timeout: 60_000 }).toEqual(["paused", "ok"]);

  repo.write({ [`${workspace}/mine.txt`]: "mine\n" });
  expect((await get("changes")).files.map(({ name }) => name)).toEqual(["a.txt", "mine.txt"]);
  repo.write({ [`${workspace}/a.txt`]: "edited\n" });
  expect(await decide({ choice: "approve" })).toEqual({
    error: expect.stringContaining("a.txt"),
    mayAcceptChanges: true,
  });
  expect(await decide({ choice: "approve", acceptChanges: true })).toEqual({ run });
  await expect.poll(standing, { timeout: 60_000 }).toEqual(["success", undefined]);
});
