// The README's example with the real agent CLIs. With BATON_RECORD=1 this also records them for `npm test`.
import { test } from "vitest";
import { expectExampleToOpenPull } from "../docs/readme-contract.ts";
import { onTape } from "../runtime/backends/contract.ts";
import { CLI_FOLDER, realCli } from "../support/backends.ts";

test("the README's example runs to its pull request, with Claude Code and Codex", { timeout: 600_000 }, () =>
  expectExampleToOpenPull((repo, type, server) => {
    const backend = realCli(repo, type, server);
    const recording = { TAPE_RECORD: type, TAPE_CLIS: CLI_FOLDER };
    return process.env.BATON_RECORD ? onTape(backend, "readme", server, recording) : backend;
  }),
);
