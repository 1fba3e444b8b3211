// Fetches `{{thread}}` and its kin. One that the run has no subject for is empty, and costs no request.
import { unpassedRuns } from "../../clients/github/job-logs.js";
import { isOurPull } from "../../clients/github/own-pulls.js";
import { lookUpPull } from "../../clients/github/pulls.js";
import { ourReviews } from "../../clients/github/reviews.js";
import type { GitHubValue } from "../../workflow/language/model.js";
import { isRecord } from "../../workflow/language/values.js";
import type { Run } from "../journal/run.js";
import type { GitHubLink } from "../steps/github-link.js";
import { threadText, unresolvedText } from "./conversation.js";
import { failuresText } from "./failures.js";
import { issuesText, labelsText } from "./listings.js";
import { diffText } from "./pull-diff.js";
import type { Reader } from "./text.js";

export async function fetchValue(run: Run, link: GitHubLink, name: GitHubValue): Promise<string> {
  const { start, workflow } = run.state;
  const { issue, pr, event } = start.origin;
  const connected = async (): Promise<Reader> => ({ github: await link.github(), redact: link.redact });
  const about = async (number: number | undefined, read: (reader: Reader, number: number) => Promise<string>) =>
    number === undefined ? "" : read(await connected(), number);
  switch (name) {
    case "thread":
      return about(issue ?? pr?.number, threadText);
    case "pr.diff":
      return about(pr?.number, diffText);
    case "pr.reviews":
      return about(pr?.number, unresolvedText);
    case "pr.reviewed":
      return about(pr?.number, async ({ github }, number) => {
        return (await ourReviews(github, number, workflow.name)).at(-1)?.commit ?? "";
      });
    case "pr.by_baton":
      return about(pr?.number, async ({ github }, number) => String(await isOurPull(github, number)));
    case "ci.failures": {
      const reader = await connected();
      const cause = isRecord(event) && isRecord(event.workflow_run) ? event.workflow_run.id : undefined;
      if (typeof cause === "number") return failuresText(reader, [cause]);
      const commit = pr ? (await lookUpPull(reader.github, pr.number)).sha : start.base.commit;
      return failuresText(reader, await unpassedRuns(reader.github, commit));
    }
    case "repo.labels":
      return labelsText(await connected());
    case "repo.issues":
      return issuesText(await connected());
  }
}
