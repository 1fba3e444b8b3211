// A branch that an agent wrote stays the agent's code for later runs, until someone merges it.
import { expect } from "vitest";
import { commentEvent, pullRequestEvent, pushEvent, workflowRunEvent } from "../../support/github/events.ts";
import { checkout, runAction } from "../../support/github/job.ts";
import { startTeam } from "../../support/github/team.ts";
import { confined, sandboxTest } from "../../support/sandbox.ts";
import { Folder, scratchRepo } from "../../support/scratch.ts";
import { workflowText } from "../support.ts";

const BACKEND = "backend: script\nbackends: {script: {type: command, command: ./agent.sh}}";
const agent = (script) => `#!/usr/bin/env bash\ncat > /dev/null\n${script}\necho Done\n`;
const WRITE = { id: "write", type: "agent", prompt: "Write." };

/** Says whether a file outside the workspace is in reach. */
const look = () => `cat ${new Folder().write({ decoy: "free\n" }).path("decoy")} 2>/dev/null || echo confined`;

sandboxTest("on a laptop, commands are confined on such a branch, even behind an approval", async () => {
  const steps = [
    { id: "first", command: look() },
    { id: "ok", type: "approve", depends_on: ["first"] },
    { id: "last", command: look(), depends_on: ["ok"] },
    { id: "own", command: look(), depends_on: ["last"], sandbox: false },
  ];
  const repo = confined(
    scratchRepo({
      "baton.yaml": BACKEND,
      "agent.sh": agent(
        "git switch -qc tidy; echo 1 > a; git add a; git -c user.name=A -c user.email=a@b commit -qm A",
      ),
      "workflows/w.yaml": workflowText([WRITE]),
      "workflows/check.yaml": workflowText(steps, { name: "check" }),
    }),
  );
  const check = async () => {
    const { json } = await repo.baton("run", "check", "--json");
    const { steps } = (await repo.baton("approve", json.run, "--json")).json;
    return [steps.first.output, steps.last.output, steps.own.output].join(" ");
  };
  expect((await repo.baton("run", "w")).code).toBe(0);
  for (const place of [["tidy"], ["--detach", "tidy"], ["-c", "baton/from-elsewhere", "main"]]) {
    repo.git("switch", "-q", ...place);
    expect(await check(), place.join(" ")).toBe("confined confined free");
  }
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "tidy");
  expect(await check()).toBe("free free free");
});

sandboxTest("on GitHub, a person's pull request is confined from an agent's push until its merge", async () => {
  const propose = { id: "propose", type: "open_pr", depends_on: ["write"], title: "Mend it" };
  const trigger = [{ event: "pull_request" }, { event: "push" }, { event: "workflow_run", workflows: ["CI"] }];
  const check = workflowText([{ id: "look", command: `cat prepared; ${look()}` }], {
    name: "check",
    trigger: [...trigger, { command: "/check" }],
    prepare: `(${look()}) > prepared`,
  });
  const files = {
    "agent.sh": agent("echo 1 > a"),
    "workflows/w.yaml": workflowText([WRITE, propose]),
    "workflows/check.yaml": check,
  };
  const team = await startTeam(files, { settings: BACKEND });
  const { repo } = team;
  team.pushTo("topic", { "mine.txt": "mine" });
  const pull = repo.addPull({ user: "alice", head: "topic" });
  const job = async (event, inputs) => {
    const ref = event.ref ?? "refs/heads/main";
    const workspace = confined(checkout(repo, { ref, sha: repo.sha(ref) }));
    return runAction(repo, { ...event, workspace, inputs });
  };
  const seen = async (event) => {
    const { log, outputs } = await job(event, { workflow: "check" });
    expect(outputs.status, log).toBe("success");
    return [...log.matchAll(/\[look\] (free|confined)$/gm)].map(([, word]) => word).join(" ");
  };
  const setUpOn = async () =>
    (await job(workflowRunEvent(repo, pull), { mode: "switch", workflow: "check" })).outputs.commit;
  expect([await seen(pullRequestEvent(repo, pull)), await setUpOn()]).toEqual(["free free", repo.sha("topic")]);

  const { log, outputs } = await job(commentEvent(repo, pull.number, "alice", "Mend it"), { workflow: "w" });
  expect(outputs.status, log).toBe("success");
  const events = [
    pullRequestEvent(repo, pull, "synchronize"),
    pushEvent(repo, "alice", "topic"),
    commentEvent(repo, pull.number, "alice", "/check"),
  ];
  for (const event of events) expect(await seen(event), event.event).toBe("confined confined");
  expect([await setUpOn(), await seen(pushEvent(repo, "alice"))]).toEqual([undefined, "free free"]);

  Object.assign(pull, { state: "closed" }).pull.mergedAt = new Date().toISOString();
  expect(await seen(pushEvent(repo, "alice", "topic"))).toBe("free free");
});
