// Whether one attempt is confined, and all that it is given: the workflow's policy, applied to a run on this machine.
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { noteAgentBranch } from "../../clients/git/agent-branches.js";
import { refsIn } from "../../clients/git/private-folder.js";
import type { Limits } from "../../clients/git/private-work.js";
import type { RunState } from "../../engine/state.js";
import type { Work } from "../../engine/task.js";
import type { Frame } from "../../engine/tasks.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { walk } from "../../workflow/language/tree.js";
import { type Standing, standingsOf } from "../../workflow/sandbox/order.js";
import { type Confinement, confinementOf } from "../../workflow/sandbox/policy.js";
import { actionsOf, isWritingAgent } from "../../workflow/step-types/index.js";
import { chooseBackend } from "../../workflow/team/choice.js";
import { toolsetsOf } from "../../workflow/team/team.js";
import type { RunFolder } from "../journal/folder.js";
import type { Run } from "../journal/run.js";
import { sharedFolders, writableFolders } from "../workspace/carried.js";
import { isSwitchedOff, isWaived } from "./availability.js";
import { exposedSince, noteExposure } from "./exposure.js";
import type { Machine } from "./toolchains.js";
import { withheldVariables } from "./variables.js";

export interface Grants {
  machine: Machine;
  untrusted?: boolean;
  /** Whether the workspace is writable. */
  writes: boolean;
  /** Folders outside the workspace, seen at the same place. */
  writable: string[];
  readable: string[];
  /** Where the step finds the run's files: its own folder and, if that is a copy, the run's. */
  places: string[];
  /** Paths, which come with their installations. */
  programs: string[];
  /** The step's declared paths, absolute. */
  outputs: string[];
  network: string[];
  web: boolean;
  /** Names of the machine's variables that it does not get. */
  withheld: string[];
  /** Whether the workspace may hold ignored files that the run did not ask for. */
  isCheckout: boolean;
  /** Whether a person works in it too. */
  isShared: boolean;
  /** On a runner, the folders of local actions. GitHub runs their clean-up scripts when the job ends. */
  actions: string[];
  /** The patterns of `copy`. */
  copy: string[];
  hidden: Set<string>;
  limits: Limits;
  runFolder: RunFolder;
  /** Given where the workspace may hold an agent's code, now or before the step ends. Makes a folder that has none. */
  copyUntouched?(isMounted: boolean): Promise<string>;
  /** Keeps `hidden` and the branches of `limits` for the run's later steps. */
  remember(): void;
}

export interface Attempting extends Frame {
  /** The folder that the step acts in. */
  cwd: string;
  /** Absent for `prepare`, and for a stub. */
  work?: Work;
  isStub?: boolean;
}

export function startsPrograms({ work, isStub }: Attempting): boolean {
  return work ? work.kind === "command" || work.kind === "model" : !isStub;
}

/** Nothing for an attempt that is not confined. */
export function grantsFor(
  run: Run,
  frame: Attempting,
  onRunner: boolean,
  note: (text: string) => void,
): Grants | undefined {
  const { environment, state, secrets } = run;
  const { settings, env, repo } = environment;
  const { cwd, work } = frame;
  const { untrusted } = state.start.origin;
  if (!startsPrograms(frame) || (!untrusted && isSwitchedOff(env))) return undefined;
  const { sandboxed, standing, network, mounts } = confinementIn(run, frame, onRunner);
  if (!sandboxed) return undefined;
  if (!untrusted && isWaived(environment)) return void note("ran without a sandbox: this machine has none");

  const { team } = run.pinned.pin;
  const backend =
    work?.kind === "model" && !state.start.stubs ? chooseBackend(work, team, settings, secrets.env) : undefined;
  const toolsets = work?.kind === "model" ? toolsetsOf(team, work) : undefined;
  const writes = !toolsets || toolsets.includes("file") || toolsets.includes("terminal");
  const files = standingOfFiles(state);
  if (writes && files === "exposed") noteExposure(run);
  const home = resolve(env.HOME || homedir());
  const workspace = realpathSync(cwd);
  const expand = (path: string) =>
    resolve(
      repo.root,
      path.replace(/^(~|\$HOME)(?=\/|$)/, () => home),
    );
  const words = [backend?.command ?? "", ...(backend?.args ?? [])].flatMap((text) => [text, ...text.split(/[\s"'=]+/)]);
  const remembered = (name: string) => new Set(run.journal.folder.read(name).split("\n").filter(Boolean));
  const [hidden, branches] = [remembered("hidden"), refsIn(run.journal.folder.read("branches"))];
  return {
    machine: { env, home: home === "/" ? "/baton/home" : home, checkout: repo.root, workspace },
    untrusted,
    writes,
    writable: writableFolders(run),
    readable: [
      ...sharedFolders(run).filter((folder) => !writableFolders(run).includes(folder)),
      ...mounts.map(expand),
      ...declaredSoFar(state).map((path) => resolve(cwd, path)),
      run.workspace,
    ],
    places: [...new Set([workspace, cwd, run.workspace])],
    programs: words.filter((word) => /^(~|\$HOME)?\//.test(word)).map(expand),
    outputs: [frame.output.path ?? [], frame.artifacts].flat().map((path) => resolve(workspace, path)),
    network: [...network, ...(backend?.network ?? [])],
    web: toolsets?.includes("web") ?? false,
    withheld: withheldVariables(env).filter((name) => !frame.secrets.includes(name)),
    isCheckout: cwd === repo.root,
    isShared: cwd === repo.root && !onRunner,
    actions: onRunner ? localActions(settings) : [],
    copy: [...settings.copy, ...(state.workflow.copy ?? [])],
    hidden,
    limits: { base: state.start.base.commit, branches },
    runFolder: run.journal.folder,
    copyUntouched:
      standing === "before" && files === "before"
        ? undefined
        : async (isMounted) => (await import("./untouched-copy.js")).makeUntouchedCopy(run, isMounted),
    remember() {
      const lines = { hidden, branches: [...branches].map((entry) => entry.join(" ")) };
      for (const [name, all] of Object.entries(lines)) {
        const known = remembered(name);
        for (const line of all) if (!known.has(line)) run.journal.folder.append(name, line);
      }
      const names = holdsAgentWork(state) ? [...branches.keys()].map((ref) => ref.replace("refs/heads/", "")) : [];
      for (const name of names) if (name !== state.start.base.branch) noteAgentBranch(repo, name);
    },
  };
}

function localActions({ github }: Settings): string[] {
  const used = github.setup.flatMap(({ uses }) => (typeof uses === "string" && uses.startsWith("./") ? uses : []));
  return [".github/actions", ...used];
}

const analysed = new WeakMap<Workflow, ReturnType<typeof analyse>>();

function analyse(workflow: Workflow) {
  const visits = [...walk(workflow.steps)];
  return {
    visits: new Map(visits.map((visit) => [visit.path, visit])),
    standings: standingsOf(workflow),
    agents: new Set(visits.filter(({ step }) => actionsOf(step).some(isWritingAgent)).map(({ path }) => path)),
  };
}

function analysisOf(workflow: Workflow): ReturnType<typeof analyse> {
  const known = analysed.get(workflow) ?? analyse(workflow);
  analysed.set(workflow, known);
  return known;
}

/** Whether the run's files may hold what an agent wrote, approved or not. */
export function holdsAgentWork(state: RunState): boolean {
  return standingOfFiles(state) !== "before";
}

function standingOfFiles(state: RunState): Standing {
  const { start, workflow } = state;
  if (start.stubs) return "before";
  return start.origin.agentBranch === undefined ? standingNow(state, analysisOf(workflow).agents) : "exposed";
}

/** Whether an attempt is to leave the sandbox behind an approval, in a folder where an agent has been at work. */
export function leavesOnApproval(run: Run, frame: Attempting, onRunner: boolean): boolean {
  const hasAgents = analysisOf(run.state.workflow).agents.size > 0;
  if (!hasAgents || !startsPrograms(frame) || exposedSince(run) === undefined) return false;
  const { sandboxed, standing } = confinementIn(run, frame, onRunner);
  return standing === "approved" && (!sandboxed || isSwitchedOff(run.environment.env));
}

function confinementIn(run: Run, { path, work }: Attempting, onRunner: boolean): Confinement {
  const { state, environment } = run;
  const { workflow, start } = state;
  const known = analysisOf(workflow);
  const planned = work ? (known.standings.get(path) ?? "exposed") : "before";
  // A step that comes before every agent may be run again after one, and `prepare` runs in each new workspace.
  const now = planned === "before" && known.agents.size > 0 ? standingNow(state, known.agents) : planned;
  // `prepare` cannot stop to ask about the files that no diff showed.
  const standing = !work && now === "approved" && exposedSince(run) !== undefined ? "exposed" : now;
  const visit = work && known.visits.get(path);
  const { untrusted, agentBranch } = start.origin;
  const settings = environment.settings.sandbox;
  const circumstances = { settings, untrusted, agentBranch, onRunner, isRehearsal: !!start.stubs };
  return confinementOf(workflow, visit, standing, circumstances);
}

function standingNow({ instances, waits }: RunState, agents: Set<string>): Standing {
  const ends = [...instances.values()]
    .filter(({ path }) => agents.has(path))
    .flatMap(({ attempts }) => attempts.map(({ endedAt = Infinity }) => endedAt));
  if (ends.length === 0) return "before";
  const approvals = waits.filter(({ kind, decision }) => kind === "approve" && decision?.choice === "approve");
  return approvals.some(({ since }) => ends.every((end) => end <= since)) ? "approved" : "exposed";
}

/** The paths that earlier steps declared and made. */
function declaredSoFar({ instances }: RunState): string[] {
  return [...instances.values()].flatMap(({ attempts }) => {
    const { output, said, artifacts = [] } = attempts.at(-1)?.result ?? {};
    return said !== undefined && typeof output === "string" ? [output, ...artifacts] : artifacts;
  });
}
