import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { project } from "../../runtime/support.ts";
import { serve, stepsByKey } from "./support.ts";

async function answerTo(url, options) {
  const [response] = await once(request(url, options).end(), "response");
  return response.resume().statusCode;
}

test("the server is on loopback, only reads, and answers only to its own names", async () => {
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
