// Which workflows a pull request affects, and how.
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../base/errors.js";
import type { Loaded } from "../../workflow/language/load.js";
import { MCP_FILE } from "../../workflow/language/mcp-servers.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { diffWorkflows, type WorkflowDiff } from "../../workflow/plan/diff.js";
import type { Project } from "../../workflow/project/project.js";
import { gatherTeam, teamFiles } from "../../workflow/team/team.js";
import { findCaseFile } from "../testing/case-file.js";
import type { Base } from "./base.js";

export interface Affected {
  loaded: Loaded;
  isNew: boolean;
  /** The changed files that reach it. */
  because: string[];
  /** Absent with no base, or when it is not valid. */
  diff?: WorkflowDiff;
}

export interface SettingChange {
  key: string;
  before: unknown;
  after: unknown;
}

export interface Changes {
  affected: Affected[];
  /** Entries of the workflows that no longer run. */
  removed: string[];
  settings: SettingChange[];
}

/** The settings that decide who approves, what runs beside the secrets, and where data goes. */
const POWERFUL: Record<string, (settings: Settings) => unknown> = {
  "github.approvals": ({ github }) => github.approvals,
  "github.prevent_self_review": ({ github }) => github.preventSelfReview,
  "github.token": ({ github }) => github.token,
  "github.action": ({ github }) => github.action,
  "github.setup": ({ github }) => github.setup,
  "github.runs_on": ({ github }) => github.runsOn,
  "github.pages": ({ github }) => github.pages,
  "github.upgrade": ({ github }) => github.upgrade,
  sandbox: ({ sandbox }) => sandbox?.enabled,
  network: ({ sandbox }) => sandbox?.network,
  mounts: ({ sandbox }) => sandbox?.mounts,
  backend: ({ backend }) => backend,
  backends: ({ backends }) => backends,
  mcp_servers: ({ mcpServers }) => mcpServers,
  webhooks: ({ webhooks }) => webhooks,
  inputs: ({ inputs }) => inputs,
};

/** With no base, every workflow counts as affected. */
export function findChanges(head: Project, workflows: Loaded[], base: Base | undefined): Changes {
  if (!base) {
    return { affected: workflows.map((loaded) => ({ loaded, isNew: false, because: [] })), removed: [], settings: [] };
  }
  const sides = { before: base.project.settings, after: head.settings };
  const settingsDiffer = !isDeepStrictEqual(withoutBuiltins(sides.before), withoutBuiltins(sides.after));
  const onlyMcpFile = differs(MCP_FILE, head, base.project) && !differs("baton.yaml", head, base.project);
  const pairs = workflows.map((loaded) => ({ loaded, before: earlierSelf(loaded, base.workflows) }));

  const affected = pairs.flatMap(({ loaded, before }): Affected[] => {
    const files = new Set([...filesOf(head, loaded), ...(before ? filesOf(base.project, before) : [])]);
    const because = [...files].filter((path) => differs(path, head, base.project));
    if (settingsDiffer) because.push(onlyMcpFile ? MCP_FILE : "baton.yaml");
    // Another workflow can break this one, by taking its name or its command.
    const isUntouched = before?.entry === loaded.entry && Boolean(before.workflow) === Boolean(loaded.workflow);
    if (isUntouched && because.length === 0) return [];
    const diff = loaded.workflow && diffWorkflows(before?.workflow, loaded.workflow, sides);
    return [{ loaded, isNew: !before, because, diff }];
  });
  return {
    affected,
    removed: base.workflows.filter((old) => !pairs.some(({ before }) => before === old)).map(({ entry }) => entry),
    settings: Object.entries(POWERFUL)
      .map(([key, read]) => ({ key, before: read(sides.before), after: read(sides.after) }))
      .filter(({ before, after }) => !isDeepStrictEqual(before, after)),
  };
}

/** By its file, else by its name: a file may be renamed, or may replace a built-in. */
function earlierSelf({ entry, workflow }: Loaded, earlier: Loaded[]): Loaded | undefined {
  return (
    earlier.find((old) => old.entry === entry) ??
    earlier.find((old) => workflow && old.workflow?.name === workflow.name)
  );
}

function filesOf(project: Project, { entry, files, workflow }: Loaded): string[] {
  const tests = findCaseFile(project, entry)?.path ?? [];
  return [entry, Object.keys(files), tests, workflow ? teamFiles(gatherTeam(project, workflow)) : []].flat();
}

function differs(path: string, head: Project, base: Project): boolean {
  try {
    return head.read(path) !== base.read(path);
  } catch (error) {
    // A file that can no longer be read has its own diagnostic.
    if (error instanceof UserError) return true;
    throw error;
  }
}

/** Turning one built-in on does not affect the other workflows. */
function withoutBuiltins(settings: Settings): Settings {
  return { ...settings, github: { ...settings.github, builtins: [] } };
}
