// Regenerates the index from a registry's tree.
import { UserError } from "../../base/errors.js";
import { compareVersions, isPrerelease } from "../../base/version-order.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import { WORKFLOWS_FOLDER } from "../../workflow/language/paths.js";
import { powersOf } from "../../workflow/plan/powers.js";
import { isWorkflowPath } from "../../workflow/project/workflows.js";
import { requireValid } from "../versions/load.js";
import { collectFiles, inspectPackage, readerOf } from "./collect.js";
import { type Entry, type Index, type Release, storedOwners } from "./index-file.js";
import { decodeText, hashOf, readItems, type Shelf, sortedPaths } from "./package.js";
import { COMMUNITY, listPublished, ownersOf, type Published, requireVersionNumber } from "./published.js";
import { NO_TALLY } from "./ratings.js";
import { readRelease } from "./registry.js";

type Attempt = <T>(work: () => T) => T | undefined;

/** Issues and tallies carry over from `previous`. What is not a sound package is left out, and named in `problems`. */
export function buildIndex(shelf: Shelf, previous: Index): { index: Index; problems: string[] } {
  const problems: string[] = [];
  const attempt: Attempt = (work) => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(error.message);
      return undefined;
    }
  };
  const before = new Map(previous.workflows.map((entry) => [entry.name, entry]));
  const builtins = previous.builtins ? builtinEntries(shelf, attempt) : [];
  const published = listPublished(shelf).flatMap(
    (one) => attempt(() => publishedEntry(shelf, one, before.get(one.name), attempt)) ?? [],
  );
  const clashes = published.filter(({ name }) => builtins.some((builtin) => builtin.name === name));
  problems.push(...clashes.map(({ name }) => `${COMMUNITY}/${name} has the name of a built-in workflow`));
  const workflows = [...builtins, ...published.filter((entry) => !clashes.includes(entry))]
    .map(({ versions, ...entry }) => {
      const { issue, rating, ratings, installs } = before.get(entry.name) ?? entry;
      return { ...entry, issue, rating, ratings, installs, versions };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return { index: { builtins: previous.builtins, workflows }, problems };
}

function publishedEntry(
  shelf: Shelf,
  published: Published,
  before: Entry | undefined,
  attempt: Attempt,
): Entry | undefined {
  const { name } = published;
  const owners = storedOwners(ownersOf(published));
  const readNew = (version: string): Release => {
    const path = `${COMMUNITY}/${name}/${requireVersionNumber(name, version)}`;
    const files = readItems(`${name}@${version}`, path, published.versions.get(version) ?? []);
    inspectPackage({ name, version, files });
    return { version, sha256: hashOf(files) };
  };
  // A hash is never taken twice, so a version that is changed behind the check's back can no longer be installed.
  const pinned = (version: string) => before?.versions.find((release) => release.version === version);
  const versions = [...published.versions.keys()]
    .flatMap((version) => pinned(version) ?? attempt(() => readNew(version)) ?? [])
    .sort((a, b) => compareVersions(b.version, a.version));
  const latest = versions.find(({ version }) => !isPrerelease(version)) ?? versions[0];
  if (!latest) return undefined;
  const { version } = latest;
  const { description, tags, commands, powers } =
    before?.version === version
      ? before
      : describe(inspectPackage(readRelease({ shelf, label: "this registry" }, name, latest)).workflow);
  return { name, version, description, tags, commands, powers, ...owners, ...NO_TALLY, versions };
}

/** Built-ins are packaged where they lie, and only their present version is listed. */
function builtinEntries(shelf: Shelf, attempt: Attempt): Entry[] {
  const items = shelf([WORKFLOWS_FOLDER]).filter(
    ({ path }) => /\.ya?ml$/.test(path) && !path.startsWith(`${COMMUNITY}/`),
  );
  const texts = items.map(
    ({ path, read }) => [path.slice(WORKFLOWS_FOLDER.length + 1), decodeText(path, path, read())] as const,
  );
  const read = readerOf(new Map(texts));
  const entryFor = (path: string): Entry => {
    const loaded = requireValid(loadWorkflow(path, read), path);
    const { name } = loaded.workflow;
    const version = requireVersionNumber(name, loaded.workflow.version);
    // Their personas and skills come with Baton.
    const files = collectFiles(loaded, { read }, () => new Map());
    const versions = [{ version, sha256: hashOf(files), files: sortedPaths(files) }];
    return { name, version, ...describe(loaded.workflow), builtin: true, ...NO_TALLY, versions };
  };
  return items.filter(({ path }) => isWorkflowPath(path)).flatMap(({ path }) => attempt(() => entryFor(path)) ?? []);
}

function describe(workflow: Workflow): Pick<Entry, "description" | "tags" | "commands" | "powers"> {
  const { description, tags, triggers } = workflow;
  const commands = triggers.flatMap((trigger) => (trigger.type === "command" ? trigger.commands : []));
  return { description, tags, commands, powers: powerWords(workflow) };
}

/** For a list. `install` works the powers out afresh, in full, from the package itself. */
function powerWords(workflow: Workflow): string[] {
  const { triggers, commands, models, grants, gates } = powersOf(workflow);
  const words = [
    commands.length > 0 && "commands",
    ...models.map(({ type }) => (type === "agent" ? "agents" : "model")),
    ...grants.map(({ kind, name }) => `${kind}:${name.replace(": ", "=")}`),
    ...workflow.triggers.map(({ type }) => (type === "cron" || type === "event") && `trigger:${type}`),
    triggers.some(({ allow }) => allow === "anyone") && "trigger:anyone",
    gates.length > 0 && "approval",
  ];
  return [...new Set(words.filter((word) => word !== false))];
}
