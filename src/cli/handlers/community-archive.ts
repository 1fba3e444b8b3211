import { statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { makeFolder } from "../../base/folders.js";
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { openArchive, packArchive } from "../../features/registry/archive.js";
import { gatherExport } from "../../features/registry/export.js";
import { planInstall } from "../../features/registry/install.js";
import { archiveOrigin } from "../../features/registry/originals.js";
import { installationJson, titleOf } from "../../features/registry/report.js";
import { secretsIn } from "../../features/registry/secrets.js";
import { CUT_HISTORY } from "../../features/versions/history.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { openProject } from "../../workflow/project/project.js";
import { canAsk, confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED, warn } from "../notes.js";
import { type InstallOptions, nextStep, present } from "./community-install.js";

export const exportArchive: Handler<{ out?: string; latest?: boolean }> = async ([given = ""], options) => {
  const { archive, skipped, cut } = await gatherExport(await openProject(), given, options);
  const { name, versions } = archive;
  if (cut) warn(CUT_HISTORY);
  for (const reason of skipped) warn(`left out commit ${reason}`);
  // A secret that was taken out of a file is still in its history.
  for (const { files, commit } of versions) {
    for (const found of secretsIn(files, process.env))
      warn(commit ? `${found} in commit ${commit.slice(0, 7)}` : found);
  }
  const label = versions[0]?.version?.replace(/[^\w.+-]/g, "_");
  const fileName = `${name}${label ? `-${label}` : ""}.tgz`;
  const out = options.out ?? ".";
  const file = out.endsWith("/") || statSync(out, { throwIfNoEntry: false })?.isDirectory() ? join(out, fileName) : out;
  if (!/\.(tgz|tar\.gz)$/i.test(file) && statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${file} exists, and is not a .tgz`, "Give --out another name, or a folder.");
  const bytes = await packArchive(archive);
  makeFolder(dirname(file));
  writeFileSync(file, bytes);
  return {
    json: { name, file: resolve(file), versions: versions.map(({ version }) => version ?? null) },
    text: `Wrote ${oneLine(file)}, with ${count(versions.length, "version")}.`,
  };
};

export const importArchive: Handler<InstallOptions> = async ([file = "", wanted], options) => {
  const project = await openProject();
  const archive = await openArchive(file);
  const { versions } = archive;
  const chosen =
    versions.find(({ version }) => wanted === undefined || version === wanted) ??
    versions.find(({ commit }) => wanted !== undefined && wanted.length >= 4 && commit?.startsWith(wanted));
  const labels = [...new Set(versions.flatMap(({ version, commit }) => version ?? commit?.slice(0, 7) ?? []))];
  const held = `It holds ${oneLine(labels.slice(0, 20).join(", "))}.`;
  if (!chosen) throw new UserError(`${file} has no version ${wanted}`, held);
  const { name, version, files } = chosen;
  const installation = await planInstall(project, { name, version, files }, archiveOrigin(project.root, archive));
  const json = { ...installationJson(installation), versions: versions.map((one) => one.version ?? null) };
  const title = titleOf(chosen);
  if (installation.changes.size === 0) return { json, text: `${title} is already installed.` };
  present([installation], options);
  if (canAsk() && !(await confirm(`Import ${title}?`, options))) return DECLINED;
  writeChanges(project.root, installation.changes);
  return {
    json,
    text: `Imported ${title} from ${oneLine(file)}.${labels.length > 1 ? ` ${held}` : ""}\n${nextStep(project, installation)}`,
  };
};
