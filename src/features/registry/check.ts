// Judges a pull request to a registry. Its files are read as data: none of its commands or tests is run.
import { UserError } from "../../base/errors.js";
import type { Workflow } from "../../workflow/language/model.js";
import { buildIndex } from "./build-index.js";
import { inspectPackage } from "./collect.js";
import { formatIndex, INDEX_FILE, readIndex } from "./index-file.js";
import { readItems, type Shelf } from "./package.js";
import {
  COMMUNITY,
  listPublished,
  ownersOf,
  requireOwner,
  requireRightToPublish,
  requireVersionNumber,
  splitPublishedPath,
} from "./published.js";
import { isAmong } from "./ratings.js";
import { requireNoSecrets } from "./secrets.js";

export interface Submission {
  author: string;
  /** The paths that it adds, changes or removes. */
  changed: string[];
  /** The branch that it would be merged into, as that is now. */
  base: Shelf;
  /** The commit that it started from. */
  start: Shelf;
  head: Shelf;
}

export interface Verdict {
  problems: UserError[];
  /** The versions that it would publish. */
  accepted: Workflow[];
}

export function checkSubmission(submission: Submission): Verdict {
  const verdict: Verdict = { problems: [], accepted: [] };
  const attempt = (check: () => void) => {
    try {
      check();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      verdict.problems.push(error);
    }
  };
  const { changed } = submission;
  // In any letter case, since some file systems would put both in one folder.
  if (!changed.some((path) => `${path.toLowerCase()}/`.startsWith(`${COMMUNITY}/`))) {
    if (changed.includes(INDEX_FILE)) attempt(() => checkIndexEdit(submission));
    return verdict;
  }

  const touched = new Map<string, Set<string>>();
  for (const path of changed) {
    const { name, version } = splitPublishedPath(path) ?? {};
    if (name === undefined) {
      const hint = `A pull request that publishes adds ${COMMUNITY}/<name>/<version>/ and nothing else. The index is regenerated after the merge.`;
      verdict.problems.push(new UserError(`${path} is not part of a package`, hint));
      continue;
    }
    const versions = touched.get(name) ?? new Set();
    touched.set(name, version === undefined ? versions : versions.add(version));
  }
  for (const [name, versions] of touched) {
    if (versions.size === 0) attempt(() => checkOwners(submission, name));
    for (const version of versions) attempt(() => verdict.accepted.push(checkVersion(submission, name, version)));
  }
  return verdict;
}

function checkVersion({ author, base, head }: Submission, name: string, version: string): Workflow {
  const index = readIndex(base, "the registry") ?? { workflows: [] };
  requireRightToPublish({ shelf: base, index }, { name, version: requireVersionNumber(name, version), login: author });
  const [published = { name, versions: new Map() }] = listPublished(head, name);
  const owners = ownersOf(published);
  const isNew = listPublished(base, name).length === 0;
  // The first owner is shown as the author.
  if (!isAmong(author, isNew ? owners.slice(0, 1) : owners))
    throw new UserError(`this names ${owners[0]} as the owner of ${name}, but comes from ${author}`);
  const files = readItems(
    `${name}@${version}`,
    `${COMMUNITY}/${name}/${version}`,
    published.versions.get(version) ?? [],
  );
  requireNoSecrets(files);
  return inspectPackage({ name, version, files }).workflow;
}

function checkOwners({ author, base, head }: Submission, name: string): void {
  const [before] = listPublished(base, name);
  if (!before) throw new UserError(`this adds an owner file for ${name}, and no version`);
  requireOwner(before, author, "change its owners");
  ownersOf(listPublished(head, name)[0] ?? { name, versions: new Map() });
}

/** A change to the built-ins comes with a new index. Ratings, hashes and others' entries are not for editing. */
function checkIndexEdit({ start, head }: Submission): void {
  const edited = readIndex(head, "this pull request");
  const previous = readIndex(start, "the registry") ?? { builtins: edited?.builtins, workflows: [] };
  if (!edited || formatIndex(edited) !== formatIndex(buildIndex(head, previous).index)) {
    throw new UserError(`${INDEX_FILE} was edited by hand`, "Restore it. Only `baton community index` may change it.");
  }
}
