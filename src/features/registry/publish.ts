// Hands a package to a registry: as a pull request on GitHub, a branch on another host, or files in a folder.

import { userInfo } from "node:os";
import { UserError } from "../../base/errors.js";
import { configValue } from "../../clients/git/facts.js";
import { Git } from "../../clients/git/git.js";
import {
  commitFiles,
  type FileChanges,
  fetchDefaultBranch,
  pushBranch,
  remoteTip,
} from "../../clients/git/remote-branch.js";
import { openCache } from "../../clients/git/remote-cache.js";
import { connect, gitCredentials, type Repository, repositoryUrl } from "../../clients/github/client.js";
import { loginOf } from "../../clients/github/comments.js";
import { writableCopy } from "../../clients/github/forks.js";
import { requireToken } from "../../clients/github/local.js";
import { propose } from "../../clients/github/propose.js";
import { writeChanges } from "../../workflow/compile/project.js";
import type { Address } from "./address.js";
import { regenerateIndex } from "./host.js";
import type { Package } from "./package.js";
import { COMMUNITY, listPublished, ownerFile, ownersOf, requireOwner } from "./published.js";
import { isAmong } from "./ratings.js";
import type { Registry } from "./registry.js";

export interface Offer {
  name: string;
  title: string;
  body: string;
  files: FileChanges;
}

export interface Receipt {
  /** What happened, and what is left to do. */
  text: string;
  branch?: string;
  pull_request?: { number: number; url: string; updated: boolean };
}

export interface Publisher {
  /** Who will own the entry. */
  login: string;
  send(offer: Offer): Promise<Receipt>;
}

export async function publisherFor(address: Address, root: string): Promise<Publisher> {
  if (address.kind === "bundled") {
    throw new UserError(
      "the bundled registry is a read-only copy",
      "Name a registry with --registry, or with `registry` in baton.yaml. `baton community init` makes one.",
    );
  }
  if (address.kind === "remote" && address.repo) return byPullRequest(address.url, address.repo);
  const login = (await configValue(new Git(root), "user.name")) || userInfo().username;
  return {
    login,
    send: (offer) => (address.kind === "folder" ? intoFolder(address.url, offer) : asBranch(address.url, offer)),
  };
}

/** The files that add a version. Two publishers never touch the same file, so their pull requests cannot conflict. */
export function filesToAdd({ shelf }: Registry, { name, version, files }: Package, login: string): FileChanges {
  const added = new Map([...files].map(([path, text]) => [`${COMMUNITY}/${name}/${version}/${path}`, text]));
  if (listPublished(shelf, name).length === 0) added.set(...ownerFile(name, [login]));
  return added;
}

/** A package's owners after these changes, and the file that records them. */
export function changeOwners(
  { shelf, label }: Registry,
  name: string,
  login: string,
  { add = [], remove = [] }: { add?: string[]; remove?: string[] },
): { owners: string[]; files: FileChanges } {
  const [published] = listPublished(shelf, name);
  if (!published) throw new UserError(`${label} has no published workflow "${name}"`);
  requireOwner(published, login, "change its owners");
  const before = ownersOf(published);
  const stranger = remove.find((one) => !isAmong(one, before));
  if (stranger !== undefined) throw new UserError(`${stranger} is not an owner of ${name}`);
  const owners = [...before, ...add].filter((one, index, all) => !isAmong(one, [...remove, ...all.slice(0, index)]));
  if (owners.length === 0) throw new UserError(`${name} would have no owner`, "Add another with --add.");
  return { owners, files: new Map([ownerFile(name, owners)]) };
}

async function byPullRequest(url: string, repo: Repository): Promise<Publisher> {
  const github = connect(await requireToken(), repo);
  const login = await loginOf(github.api);
  const send = async ({ name, ...offer }: Offer): Promise<Receipt> => {
    const git = await openCache(url, gitCredentials(github));
    // A fork may be far behind, and git cannot push it what a shallow copy lacks.
    const base = await fetchDefaultBranch(git, url, { whole: true });
    const copy = await writableCopy(github, login, git);
    const head = { owner: copy.owner, remote: repositoryUrl({ server: github.server, repo: copy }) };
    const branch = `baton/publish/${login.replace(/[^\w-]/g, "")}/${name}`;
    const pull = await propose({ github, git, base, head }, { branch, ...offer });
    return { text: `${pull.updated ? "Updated" : "Opened"} ${pull.url}`, branch, pull_request: pull };
  };
  return { login, send };
}

async function asBranch(url: string, { name, title, files }: Offer): Promise<Receipt> {
  const git = await openCache(url);
  const base = await fetchDefaultBranch(git, url);
  const branch = `baton/publish/${name}`;
  const commit = await commitFiles(git, base.commit, files, title);
  await pushBranch(git, url, branch, commit, await remoteTip(git, url, `refs/heads/${branch}`));
  return { text: `Pushed the branch ${branch}. Merge it, then run \`baton community index\` in the registry.`, branch };
}

async function intoFolder(folder: string, { files }: Offer): Promise<Receipt> {
  writeChanges(folder, files);
  regenerateIndex(folder);
  return { text: `Added it to ${folder}, and to the index there. Commit both.` };
}
