// Baton reads and writes in a workspace from outside the sandbox, so it must follow no link that a step left there.
import { readdirSync } from "node:fs";
import { expect } from "vitest";
import { stringify } from "yaml";
import { confined, sandboxTest, serve, withPrograms } from "../../support/sandbox.ts";
import { Folder, scratchDir } from "../../support/scratch.ts";
import { project } from "../support.ts";

const agent = (id, more) => ({ id, type: "agent", prompt: "Go.", ...more });

sandboxTest(
  "agents side by side use the run's dependencies, and one's link does not carry the other's files out",
  async () => {
    const decoy = scratchDir();
    let release = () => {};
    const merged = new Promise((resolve) => {
      release = resolve;
    });
    const latch = await serve((_, response) => merged.then(() => response.end()));
    const script = `cat deps/lib/code
    if [ $BATON_STEP = linker ]; then ln -s ${decoy} door; else mkdir door; echo x > door/a.log; touch door/b; curl -sS ${latch.url}; fi`;
    const settings = {
      backend: "script",
      backends: { script: { type: "command", command: script } },
      network: [`127.0.0.1:${latch.port}`],
    };
    const repo = project(
      [agent("linker"), agent("writer")],
      { prepare: "mkdir -p deps/lib; echo shared > deps/lib/code" },
      {
        "baton.yaml": stringify(settings),
        ".gitignore": "deps\n*.log\n",
      },
    );
    const running = withPrograms(confined(repo), "curl").start("run", "w", "--json");
    await running.printed("✓ linker");
    release();
    const { steps } = (await running.done).json;
    expect([steps.linker.output, steps.writer.output, readdirSync(decoy)]).toEqual(["shared", "shared", []]);
  },
);

sandboxTest("a link among the project's rules for a CLI brings no file into the sandbox", async () => {
  const decoy = new Folder(scratchDir(), {}).write({ secret: "decoy words" });
  const plant = `mkdir -p .codex/rules; echo own words > .codex/rules/a.rules; ln -s ${decoy.path("secret")} .codex/rules/b.rules`;
  const repo = project(
    [{ id: "plant", command: plant, sandbox: true }, agent("ask", { depends_on: ["plant"] })],
    { workspace: "checkout" },
    {
      "baton.yaml": stringify({ backend: "codex", backends: { codex: { command: "./codex" } } }),
      codex: '#!/bin/sh\ncat "$CODEX_HOME"/rules/* > seen\n',
    },
  );
  await confined(repo).json("run", "w");
  expect(repo.read("seen").match(/\w+ words/g)).toEqual(["own words"]);
});
