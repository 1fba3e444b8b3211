import { test } from "vitest";
import { onTape } from "../runtime/backends/contract.ts";
import { backendAt } from "../support/backends.ts";
import { expectExampleToOpenPull } from "./readme-contract.ts";

test("the README's example runs to its pull request, with recordings of Claude Code and Codex", () =>
  expectExampleToOpenPull((repo, type, server) => onTape(backendAt(repo, type, server), "readme", server)));
