// The built-in `fix`, through each real agent CLI, against a loopback model server and the stand-in for GitHub.
import { test } from "vitest";
import { expectFixToOpenPull } from "../builtins/fix-contract.ts";
import { CLIS, realCli } from "../support/backends.ts";

test.each(CLIS)("fix mends a failing test through %s, and opens its pull request", { timeout: 600_000 }, (type) =>
  expectFixToOpenPull(type, realCli),
);
