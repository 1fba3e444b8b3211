import { expect, test } from "vitest";
import { act } from "../support/act.ts";
import { pullRequestEvent } from "../support/github/events.ts";
import { openPullRequest, RELEASE } from "../support/pull-request.ts";

test("under act, a broken workflow fails the listener's check on its line, and a good one gets its plan", async () => {
  const { repo, pull, push } = await openPullRequest();
  const listen = () => act(repo, { file: "baton_check.yml", ...pullRequestEvent(repo, pull) });

  await push({ "workflows/release.yaml": RELEASE.replace("[sign-off]", "[sign-of]") });
  const broken = await listen();
  expect(Object.keys(broken.jobs), broken.log).toEqual(["check"]);
  expect(broken.jobs.check.result).toBe("failure");
  expect(broken.jobs.check.annotations[0]).toMatchObject({
    file: "workflows/release.yaml",
    line: "10",
    message: expect.stringContaining('Did you mean "sign-off"?'),
  });

  await push({ "workflows/release.yaml": RELEASE.replace("echo built", "echo made") });
  const good = await listen();
  expect(good.code, good.log).toBe(0);
  expect(good.jobs.check.summary).toContain("```mermaid");
  expect(repo.comments.map(({ body }) => body)).toEqual([expect.stringMatching(/echo made.*```mermaid/s)]);
});
