// The Actions files that belong to no workflow. They depend on the settings alone, so adding a workflow changes none.
import type { Settings } from "../language/settings-model.js";
import { RUN_FILES } from "./bundle.js";
import { type Block, batonStep, checkout, expression, literal, PINNED } from "./job-parts.js";
import { BOOKKEEPING } from "./permissions.js";
import type { Compiled } from "./stamp.js";
import { BLANKS, CHECK_PATH, LISTENER_PATH, PLACED_ACTION, SLASHES, SWEEP_PATH } from "./wiring.js";

/** Off the hour, when GitHub's scheduler is busiest. Four sweeps a day cost about 120 minutes a month. */
const SWEEP_SCHEDULE = "17 */6 * * *";
const SITE_FOLDER = "_site";

/** A review comment on a fork's pull request gets a token that cannot write. */
const CAN_WRITE =
  "github.event_name == 'issue_comment' || github.event.pull_request.head.repo.full_name == github.repository";

function mayBeCommand(): string {
  const any = (test: string, texts: string[]) =>
    texts.map((text) => `${test}(github.event.comment.body, ${literal(text)})`).join(" || ");
  return `${any("startsWith", SLASHES)} || ((${any("startsWith", BLANKS)}) && (${any("contains", SLASHES)}))`;
}

export function compileListener(settings: Settings): Compiled {
  // For a review comment GitHub checks out the pull request, whose action and workflows nobody has merged.
  const defaultBranch = [
    checkout(expression("github.event.pull_request && '0' || '1'")),
    {
      if: expression("github.event.pull_request"),
      run: 'git checkout --quiet --force "refs/remotes/origin/$BRANCH"',
      env: { BRANCH: expression("github.event.repository.default_branch") },
    },
  ];
  return sharedFile(settings, LISTENER_PATH, {
    name: "Baton",
    on: {
      issue_comment: { types: ["created"] },
      pull_request_review_comment: { types: ["created"] },
    },
    permissions: {},
    jobs: {
      command: {
        if: expression(`(${CAN_WRITE}) && (${mayBeCommand()})`),
        ...bookkeeper(settings, "command", defaultBranch),
      },
    },
  });
}

/**
 * Apart from the listener, because a skipped job passes a required check of its name, and every review comment would
 * skip this one. `digest` is that of the placed action, if there is one.
 */
export function compileCheck(settings: Settings, digest: string | undefined): Compiled {
  return sharedFile(settings, CHECK_PATH, {
    name: "Baton check",
    on: { pull_request: {}, merge_group: {} },
    permissions: {},
    jobs: { check: checkJob(settings, digest) },
  });
}

/** Apart from the listener, because GitHub turns off the whole of a file with a schedule after 60 idle days. */
export function compileSweep(settings: Settings): Compiled {
  const { upgrade } = settings.github;
  // A job's own token cannot read another private repository.
  const env = { GH_TOKEN: expression("secrets.BATON_REGISTRY_TOKEN || github.token") };
  const after = upgrade ? [{ ...batonStep(settings, { mode: "upgrade" }), env }] : [];
  const file = sharedFile(settings, SWEEP_PATH, {
    name: "Baton sweep",
    on: { schedule: [{ cron: SWEEP_SCHEDULE }], workflow_dispatch: {} },
    permissions: {},
    jobs: {
      sweep: bookkeeper(settings, "sweep", [checkout()], after),
      pages: settings.github.pages ? pagesJob(settings) : undefined,
    },
  });
  return { ...file, facts: (format) => [file.facts(format), upgrade] };
}

function sharedFile(settings: Settings, path: string, body: Block): Compiled {
  const { action, runsOn, pages } = settings.github;
  return {
    path,
    source: "baton.yaml",
    facts: () => [action, runsOn, pages, webhooksOf(settings), setupForTests(settings)],
    body,
  };
}

function webhooksOf({ webhooks }: Settings): string[] {
  return Object.values(webhooks).map(({ urlEnv }) => urlEnv);
}

function bookkeeper(settings: Settings, mode: string, before: Block[], after: Block[] = []): Block {
  return {
    "runs-on": settings.github.runsOn,
    permissions: BOOKKEEPING,
    steps: [...before, batonStep(settings, { mode }, webhooksOf(settings)), ...after],
  };
}

function checkJob(settings: Settings, digest: string | undefined): Block {
  return {
    "runs-on": settings.github.runsOn,
    // An older check must not finish last and overwrite the comment.
    concurrency: { group: `baton-check-${expression("github.ref")}`, "cancel-in-progress": true },
    permissions: { contents: "read", "pull-requests": "write" },
    // The test merge and its parents.
    steps: [
      checkout(2),
      ...(digest ? [verifyAction(digest)] : []),
      ...setupForTests(settings),
      batonStep(settings, { mode: "check" }),
    ],
  };
}

/** A changed action would vouch for itself. A job's own token can change the action, but not this file. */
function verifyAction(digest: string): Block {
  const message = `${PLACED_ACTION} is not the action that Baton placed. Find out who changed it, and run baton compile.`;
  return {
    name: "Verify the action",
    "working-directory": PLACED_ACTION,
    run: `test "$(cat ${RUN_FILES.join(" ")} | tr -d '\\r' | sha256sum | cut -c -64)" = ${digest} ||\n  { echo "::error::${message}"; exit 1; }\n`,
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
