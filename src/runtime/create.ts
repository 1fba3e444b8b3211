import { randomBytes } from "node:crypto";
import { UserError } from "../base/errors.js";
import { writeJson } from "../base/json.js";
import { agentBranchAt, isAgentBranch } from "../clients/git/agent-branches.js";
import { readHead } from "../clients/git/checkout.js";
import { pushRun } from "../clients/git/journal-remote.js";
import { tipOf } from "../clients/git/refs.js";
import type { Fact, Origin, Start } from "../engine/events.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { Budget, Json, Workflow } from "../workflow/language/model.js";
import { hasMemory } from "../workflow/language/tree.js";
import { budgetOf, setsNoBudget } from "../workflow/plan/budget.js";
import { wantsWorktree } from "../workflow/plan/workspace.js";
import type { Team } from "../workflow/team/team.js";
import { findOnOrigin, openByName } from "./journal/catalog.js";
import { historyIn } from "./journal/history.js";
import { Journal } from "./journal/journal.js";
import { writeLocalWorkspace } from "./journal/local-workspace.js";
import { pinOf } from "./journal/pin.js";
import { Run, type RunEnvironment } from "./journal/run.js";
import { Secrets } from "./journal/secrets.js";
import { withRetries } from "./journal/sharing.js";
import { lastOutputs } from "./last-run.js";

export interface NewRun {
  loaded: { entry: string; files: Record<string, string>; workflow: Workflow };
  team: Team;
  /** As given: they are checked, and defaults filled in, here. */
  inputs: Record<string, Json>;
  origin: Origin;
  /** An id derived from the cause, so that a cause that comes twice finds its run. Letters, digits and hyphens. */
  id?: string;
  /** The checkout's HEAD unless given. */
  base?: Start["base"];
  budget?: Partial<Budget>;
  stubs?: Start["stubs"];
  chosen?: Start["chosen"];
  /** Beats the workflow's own. */
  workspace?: "checkout" | "worktree";
  driver?: Start["driver"];
  modelStepsOnly?: boolean;
  atTerminal?: boolean;
  /** In place of those of the workflow's last success. */
  lastOutputs?: Record<string, Json>;
  /** Puts the run on origin at once. */
  share?: boolean;
  /** Recorded with the start, such as marks. */
  facts?: Fact[];
}

export function usesWorktree({ workspace, loaded, driver }: Pick<NewRun, "workspace" | "loaded" | "driver">): boolean {
  const chosen = workspace ?? loaded.workflow.workspace;
  if (chosen !== "auto") return chosen === "worktree";
  return driver !== "host" && wantsWorktree(loaded.workflow);
}

/** Sorts by time, and is short enough to type. */
export function newRunId(): string {
  const time = new Date()
    .toISOString()
    .replace(/^\d\d|[-:]|\..*/g, "")
    .replace("T", "-");
  return `${time}-${randomBytes(2).toString("hex")}`;
}

/** Makes a run's ref, and starts no step. If the id is taken, gives that run with `created` false. */
export async function createRun(environment: RunEnvironment, spec: NewRun): Promise<{ run: Run; created: boolean }> {
  const { repo, settings } = environment;
  const { workflow } = spec.loaded;
  const inputs = bindInputs(workflow, spec.inputs, settings.inputs);
  const journal = new Journal(repo, `${workflow.name}/${spec.id ?? newRunId()}`);
  const secrets = new Secrets(workflow, settings, environment.env, environment.secrets, undefined, {
    folder: journal.folder,
    checkouts: () => [repo.root],
  });
  const [base, taken] = await Promise.all([spec.base ?? readHead(repo.git), spec.id && tipOf(repo.git, journal.ref)]);
  if (!base) throw new UserError(`${repo.root} has no commit yet`, "A run starts from a commit: make a first one.");
  const existing = async () => ({ run: await openByName(environment, journal.name), created: false });
  if (taken) return existing();

  // A runner's door has asked origin.
  const agentBranch = spec.share ? spec.origin.agentBranch : await agentBranchOf(repo, base);
  const history = setsNoBudget(workflow, settings) ? await historyIn(repo, workflow.name) : undefined;
  const last = spec.lastOutputs ?? (await lastOutputs(environment, workflow, spec.share === true));
  const memory = hasMemory(workflow)
    ? await (await import("./memory/store.js")).recall(repo.git, journal, workflow.name, spec.share === true)
    : undefined;
  const pin = pinOf(spec.loaded, spec.team);
  const text = journal.store(JSON.stringify(pin));
  journal.add({
    type: "started",
    event: `start.${randomBytes(6).toString("base64url")}`,
    at: Date.now(),
    run: journal.id,
    pin: text,
    inputs: secrets.conceal(inputs),
    given: Object.keys(spec.inputs),
    budget: { ...budgetOf(workflow, { settings, history, team: spec.team, inputs }), ...spec.budget },
    origin: { ...spec.origin, agentBranch, event: secrets.conceal(spec.origin.event) },
    base,
    worktree: usesWorktree(spec),
    atTerminal: spec.atTerminal || undefined,
    lastOutputs: last && journal.store(writeJson(last)),
    memory,
    driver: spec.driver ?? "baton",
    modelStepsOnly: spec.modelStepsOnly,
    chosen: spec.chosen,
    stubs: secrets.redactJson(spec.stubs),
  });
  const run = new Run(environment, journal, { pin, workflow, text });
  for (const fact of spec.facts ?? []) run.record(fact);
  const first = await journal.prepare(run.digest());
  if (spec.share) {
    const there = await withRetries(() => pushFirst(repo, journal.name, first.head));
    if (there !== first.head) return existing();
    run.remoteHead = first.head;
  }
  // Another process here may have fetched what was just pushed.
  if (!(await journal.accept(first))) return { ...(await existing()), created: spec.share === true };
  const local = { checkout: repo.root, holds: [], prepared: false, leftOn: base.branch ?? "HEAD" };
  if (!spec.share) journal.writing(() => writeLocalWorkspace(journal.folder, local));
  return { run, created: true };
}

async function agentBranchOf(repo: RunEnvironment["repo"], { commit, branch }: Start["base"]) {
  if (branch === undefined) return agentBranchAt(repo, commit);
  return isAgentBranch(repo, branch) ? branch : undefined;
}

/** Gives where origin has the run afterwards: at `commit`, unless someone else made it first. */
async function pushFirst(repo: RunEnvironment["repo"], name: string, commit: string): Promise<string> {
  try {
    await pushRun(repo.git, { name, commit });
    return commit;
  } catch (error) {
    const there = await findOnOrigin(repo, name);
    if (!there) throw error;
    return there.commit;
  }
}
