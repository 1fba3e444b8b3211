// `effort`, as each real CLI and both APIs put it to the server.
import { expect, test } from "vitest";
import { project } from "../runtime/backends/support.ts";
import { wireServer } from "../runtime/backends/wire.ts";
import { backendAt, CLIS, realCli } from "../support/backends.ts";

test.each([
  ["claude", "claude-sonnet-4-6", '"effort":"low"'],
  ["codex", "gpt-5.4", '"effort":"low"'],
  ["copilot", "gpt-5.4", '"reasoning_effort":"low"'],
  ["gemini", "gemini-2.5-pro", '"thinkingBudget":1024'],
  ["gemini", "gemini-3-pro-preview", '"thinkingLevel":"LOW"'],
  ["opencode", "test-model", '"reasoning_effort":"low"'],
  ["openai", "test-model", '"reasoning_effort":"low"'],
  ["anthropic", "claude-sonnet-4-6", '"effort":"low"'],
])("%s asks %s for %s", async (type, model, sent) => {
  const server = await wireServer(() => ({ status: 400, body: { error: { message: "Seen" } } }));
  const repo = project({}, [{ id: "ask", prompt: "Think", effort: "low", model }]);
  const tested = (CLIS.includes(type) ? realCli : backendAt)(repo, type, server);
  repo.write({ "baton.yaml": JSON.stringify({ backend: "tested", backends: { tested } }) });
  const { stderr } = await repo.baton("run", "flow");
  const settings = server.requests.map(({ body }) => JSON.stringify(body).match(/"\w*(effort|thinking)\w*":"?\w+"?/gi));
  expect(settings.flat(), stderr).toContain(sent);
});
