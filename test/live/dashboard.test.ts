import { test } from "vitest";
import { watchReviseAndApprove } from "../features/dashboard/watching-contract.ts";
import { realCli } from "../support/backends.ts";
import { openBrowser } from "../support/browser.ts";

const open = await openBrowser();

test("the page shows Claude Code's tool calls as they come, and revises and approves its work", async () => {
  await watchReviseAndApprove(open, "claude", (repo, server) => realCli(repo, "claude", server));
});
