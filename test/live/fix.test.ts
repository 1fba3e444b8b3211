// The built-in `fix` in the sandbox, through each real agent CLI and both APIs, against a loopback model server and the
// stand-in for GitHub.
import { test } from "vitest";
import { expectFixToOpenPull } from "../builtins/fix-contract.ts";
import { backendAt, CLIS, realCli } from "../support/backends.ts";

test.each([...CLIS, "anthropic", "openai"])(
  "fix mends a failing test through %s, which holds no key, and opens its pull request",
  { timeout: 600_000 },
  (type) => expectFixToOpenPull(type, CLIS.includes(type) ? realCli : backendAt, { sandboxed: true }),
);
