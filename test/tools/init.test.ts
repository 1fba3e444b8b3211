import { expect, test } from "vitest";
import { act } from "../support/act.ts";
import { startGitHub } from "../support/github/server.ts";
import { withPackage } from "../support/packaged.ts";
import { Folder } from "../support/scratch.ts";

test("from an empty repository, init gives a workflow that runs under act, with and without its gate", async () => {
  const server = await startGitHub();
  const folder = withPackage(new Folder());
  folder.git("init", "-q");
  const repo = server.addRepository("acme/app", { from: folder });
  const init = await folder.baton("init", "--reviewer", "acme", { env: server.env("acme") });
  expect(init.code, init.stderr).toBe(0);
  repo.receive(folder.commit({}, "Set up Baton"));
  const review = (environment, run) => repo.review(run, environment, "acme");
  const dispatch = (inputs) => act(repo, { file: "baton-hello.yml", payload: { inputs }, review });

  const plain = await dispatch({ who: "Ada" });
  expect(plain.code, plain.log).toBe(0);
  expect(Object.keys(plain.jobs)).toEqual(["start"]);
  expect(plain.jobs.start.outputs.status).toBe("success");
  expect(JSON.parse(plain.jobs.start.outputs.outputs).greeting).toMatch(/^Hello, Ada\..*Set up Baton/);

  const asked = await dispatch({ ask: "true" });
  expect(asked.code, asked.log).toBe(0);
  expect(Object.keys(asked.jobs)).toEqual(["start", "sign-off", "finish"]);
  expect(asked.jobs.finish.outputs.status).toBe("success");
});
