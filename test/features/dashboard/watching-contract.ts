// An agent is watched and directed from the page. test/live does it with a real CLI, and test/tools with Baton's own loop.
import { expect } from "vitest";
import { project } from "../../runtime/support.ts";
import { DIALECTS } from "../../support/backends.ts";
import { modelServer } from "../../support/model-server.ts";
import { serve } from "./support.ts";

/** `backend(repo, server)` gives the entry for baton.yaml. Gives the page, on the run once it has succeeded. */
export async function watchReviseAndApprove(open, type, backend) {
  const repo = project([
    { id: "write", type: "agent", prompt: "Write the greeting" },
    { id: "ok", type: "approve", depends_on: ["write"], prompt: "Is the greeting right?" },
    { id: "ship", depends_on: ["ok"], command: "cat greeting.txt" },
  ]);
  const { run } = DIALECTS[type];
  let answer = () => {};
  const held = new Promise((resolve) => {
    answer = resolve;
  });
  const server = await modelServer(async ({ prompt, results }) => {
    const word = prompt.includes("In Welsh") ? "shwmae" : prompt.includes("In French") ? "bonjour" : "hello";
    if (!results.some((result) => result.includes(`wrote ${word}`)))
      return run(`echo ${word} > greeting.txt; echo wrote ${word}`);
    if (word === "hello") await held;
    return `The greeting is ${word}.`;
  });
  repo.commit({ "baton.yaml": JSON.stringify({ backend: "tested", backends: { tested: backend(repo, server) } }) });
  const running = repo.start("run", "w");
  await running.printed("write");
  const view = await open((await serve(repo, "last")).url);
  const { page, sees, click, press, checkBothWidths } = view;

  // The model has not answered, so these arrived while the step was at work.
  await sees(".at-work .tool", "echo hello > greeting.txt");
  await sees(".at-work .result", "wrote hello");
  await click(".at-work a", "write");
  await sees(".selection .result", "wrote hello");
  await checkBothWidths("agent-at-work");
  answer();
  await running.done;

  await page.keyboard.press("Escape");
  await click(".call a", "See the changes");
  await sees(".patch .added", "+hello");
  expect(await page.getByRole("button", { name: "Revise" }).isDisabled()).toBe(true);
  await page.getByLabel("Feedback for a revision").fill("In French, please");
  await checkBothWidths("approval");
  await press("Revise");
  await sees(".patch .added", "+bonjour");
  await sees(".call", "Is the greeting right?");
  await press("Approve");
  await sees("h1", "success");
  await sees(".decisions", /chose revise at ok.*dashboard.*In French, please.*chose approve at ok/s);
  expect((await repo.json("status")).steps.ship.output).toBe("bonjour");
  return { ...view, repo };
}
