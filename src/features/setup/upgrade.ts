// Brings a folder's installed workflows, placed action and compiled files up to date, and says what that changed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { code, fitComment, inline, sections } from "../../base/text/markdown.js";
import { indent, oneLine } from "../../base/text/plain.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { VERSION } from "../../generated/version.js";
import { placedVersion } from "../../workflow/compile/bundle.js";
import { compareFilePowers, type FilePowerChange } from "../../workflow/compile/file-powers.js";
import { usesCompiledFiles, writeChanges } from "../../workflow/compile/project.js";
import { type Update, updateCompiled } from "../../workflow/compile/update.js";
import { ACTIONS_FOLDER, PLACED_ACTION } from "../../workflow/compile/wiring.js";
import type { Project } from "../../workflow/project/project.js";
import type { Installation } from "../registry/install.js";
import { installationMarkdown, stepOf } from "../registry/report.js";

export interface Upgrade extends Update {
  installations: Installation[];
  /** Absent where the placed action did not change. */
  action?: { from: string | null; to: string; builtins: string[] };
  powers: FilePowerChange[];
}

const NOT_COMPILED: Update = { workflows: [], written: [], removed: [], diagnostics: [], faults: [], warnings: [] };

export function applyUpgrade(project: Project, installations: Installation[]): Upgrade {
  const { root, read, settings } = project;
  const from = placedVersion(root) ?? null;
  const before = new Map(project.list(ACTIONS_FOLDER).map((path) => [path, read(path)]));
  const installed: FileChanges = new Map(installations.flatMap(({ changes }) => [...changes]));
  writeChanges(root, installed);
  const update = usesCompiledFiles(project) ? updateCompiled(project) : NOT_COMPILED;
  const paths = [...new Set([...installed.keys(), ...update.written, ...update.removed])];
  const isGone = (path: string) => update.removed.includes(path) || installed.get(path) === null;
  const isPlaced = paths.some((path) => path.startsWith(PLACED_ACTION));
  const named = settings.github.action;
  return {
    ...update,
    installations,
    written: paths.filter((path) => !isGone(path)),
    removed: paths.filter(isGone),
    warnings: [...update.warnings, ...(named ? [`github.action is ${named}: see that it is Baton ${VERSION}`] : [])],
    action: isPlaced ? { from, to: VERSION, builtins: settings.github.builtins } : undefined,
    powers: paths
      .filter((path) => path.startsWith(`${ACTIONS_FOLDER}/`))
      .map((path) => compareFilePowers(path, before.get(path), read(path)))
      .filter(({ gained, lost }) => gained.length + lost.length > 0),
  };
}

/** What `applyUpgrade` left in the folder. */
export function changesOf(root: string, { written, removed }: Upgrade): FileChanges {
  return new Map<string, string | null>([
    ...written.map((path) => [path, readFileSync(join(root, path), "utf8")] as const),
    ...removed.map((path) => [path, null] as const),
  ]);
}

type Told = Pick<Upgrade, "installations" | "action" | "powers">;

export function upgradeTitle({ installations, action }: Told): string {
  const names = installations.map(({ name }) => name);
  const what = [...(action || names.length === 0 ? [`Baton to ${VERSION}`] : []), ...names];
  return `Upgrade ${what.length > 3 ? `${what.slice(0, 3).join(", ")} and more` : what.join(", ")}`;
}

function actionLine({ from, to, builtins }: NonNullable<Upgrade["action"]>): string {
  const withIt = builtins.length > 0 ? `, and with it the built-ins ${builtins.join(", ")}` : "";
  return `The action: ${from ?? "none"} → ${to}${withIt}. CHANGELOG.md in Baton's package has the upgrade steps.`;
}

const signed = ({ gained, lost }: FilePowerChange) => [
  ...gained.map((power) => `+ ${power}`),
  ...lost.map((power) => `- ${power}`),
];

export function upgradeText({ installations, action, powers }: Told): string {
  const files = powers.map((change) => `${oneLine(change.path)}\n${indent(signed(change).map(oneLine).join("\n"))}`);
  return sections(
    [...(action ? [oneLine(actionLine(action))] : []), ...installations.map(stepOf)].join("\n"),
    files.length > 0 && `Changes in power\n${indent(files.join("\n"))}`,
  );
}

export function upgradeMarkdown({ installations, action, powers }: Told, note?: string): string {
  const files = powers.map((change) => `- ${code(change.path)}: ${signed(change).map(code).join(", ")}`);
  return fitComment(
    sections(
      note,
      action && inline(actionLine(action)),
      files.length > 0 && `## Changes in power of the Actions files\n\n${files.join("\n")}`,
      ...installations.map((one) => sections(`# ${code(stepOf(one))}`, installationMarkdown(one))),
    ),
  );
}
