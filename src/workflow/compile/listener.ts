// The one Actions file that belongs to no workflow. It depends on the settings alone, so adding a workflow never changes it.
import type { Settings } from "../language/settings-model.js";
import { type Block, BOOKKEEPING, batonStep, checkout, expression, PINNED } from "./job-parts.js";
import type { Compiled } from "./stamp.js";
import { LISTENER_PATH } from "./wiring.js";

/** Off the hour, when GitHub's scheduler is busiest. Four sweeps a day cost about 120 minutes a month. */
const SWEEP_SCHEDULE = "17 */6 * * *";
const SITE_FOLDER = "_site";
/** A Chinese input method types the full-width slash. */
const COMMAND_OPENINGS = ["/", "／"].map((slash) => `startsWith(github.event.comment.body, '${slash}')`);

export function compileListener(settings: Settings): Compiled {
  const { action, runsOn, pages } = settings.github;
  const webhooks = Object.values(settings.webhooks).map(({ urlEnv }) => urlEnv);
  const keeper = (mode: string, condition: string): Block => ({
    if: expression(condition),
    "runs-on": runsOn,
    permissions: BOOKKEEPING,
    steps: [checkout(), batonStep(settings, { mode }, webhooks)],
  });
  return {
    path: LISTENER_PATH,
    source: "baton.yaml",
    facts: [action, runsOn, pages, webhooks, setupForTests(settings)],
    body: {
      name: "Baton",
      on: {
        pull_request: {},
        issue_comment: { types: ["created"] },
        schedule: [{ cron: SWEEP_SCHEDULE }],
        workflow_dispatch: {},
      },
      permissions: {},
      jobs: {
        check: checkJob(settings),
        command: keeper("command", `github.event_name == 'issue_comment' && (${COMMAND_OPENINGS.join(" || ")})`),
        sweep: keeper("sweep", "github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'"),
        pages: pages ? pagesJob(settings) : undefined,
      },
    },
  };
}

function checkJob(settings: Settings): Block {
  return {
    if: expression("github.event_name == 'pull_request'"),
    "runs-on": settings.github.runsOn,
    // An older check must not finish last and overwrite the comment.
    concurrency: { group: `baton-check-${expression("github.ref")}`, "cancel-in-progress": true },
    permissions: { contents: "read", "pull-requests": "write" },
    // The test merge and its parents.
    steps: [checkout(2), ...setupForTests(settings), batonStep(settings, { mode: "check" })],
  };
}

/** Test cases need the tools that `setup` installs. The check runs anyone's code, so it is given no secret. */
function setupForTests({ github }: Settings): Block[] {
  return github.setup.filter((step) => !/\$\{\{.*\b(secrets|steps|github\.token)\b/.test(JSON.stringify(step)));
}

function pagesJob(settings: Settings): Block {
  return {
    needs: ["sweep"],
    "runs-on": settings.github.runsOn,
    environment: { name: "github-pages", url: expression("steps.deploy.outputs.page_url") },
    permissions: { contents: "read", "id-token": "write", pages: "write" },
    steps: [
      checkout(),
      batonStep(settings, { mode: "dashboard", path: `${SITE_FOLDER}/index.html` }),
      { uses: PINNED.uploadPages.uses, with: { path: SITE_FOLDER } },
      { id: "deploy", uses: PINNED.deployPages.uses },
    ],
  };
}
