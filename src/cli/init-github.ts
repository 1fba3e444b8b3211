// What `init` offers to set on GitHub. Each takes an admin's token, and a yes or a flag.
import { UsageError, UserError } from "../base/errors.js";
import type { GitHub } from "../clients/github/client.js";
import { loginOf } from "../clients/github/comments.js";
import { connectFromCheckout, findRepository, findToken } from "../clients/github/local.js";
import { actionsMayOpenPulls, isAdmin, letActionsOpenPulls } from "../clients/github/repository.js";
import { lackingReviewers, protectEnvironments } from "../features/setup/environments.js";
import { environmentsOf, openerOfPulls, secretNeeds, unmetNeeds } from "../features/setup/needs.js";
import type { Loaded } from "../workflow/language/load.js";
import type { Workflow } from "../workflow/language/model.js";
import type { Settings } from "../workflow/language/settings-model.js";
import type { Project } from "../workflow/project/project.js";
import { accepts, ask, canAsk } from "./ask.js";
import type { CommonOptions } from "./define.js";

export interface GitHubFlags extends CommonOptions {
  reviewer?: string[];
  secret?: string[];
}

export interface SetOnGitHub {
  environments: string[];
  secrets: string[];
  allowedPulls: boolean;
  /** The plan has no required reviewers. */
  needsCommentApprovals: boolean;
  warnings: string[];
}

interface Setup {
  github: GitHub;
  settings: Settings;
  loaded: Loaded[];
  workflows: Workflow[];
  flags: GitHubFlags;
  done: SetOnGitHub;
}

/** Call it before anything is written. */
export function requireSecretValues({ secret = [] }: GitHubFlags): void {
  const unset = secret.find((name) => !process.env[name]?.trim());
  if (unset === undefined) return;
  // A person may give the key itself, which must not be repeated.
  const name = /^[A-Z_][A-Z0-9_]*$/.test(unset) ? unset : "that name";
  throw new UsageError(`--secret takes the name of a variable, and none is set under ${name}`);
}

/** What a flag asks for must succeed. A mere offer that cannot be made only warns, since the files are in place. */
export async function setUpGitHub({ root, settings }: Project, loaded: Loaded[], flags: GitHubFlags) {
  const done: SetOnGitHub = {
    environments: [],
    secrets: [],
    allowedPulls: false,
    needsCommentApprovals: false,
    warnings: [],
  };
  const attempt = async <T>(what: string, isAsked: unknown, action: () => Promise<T>) => {
    try {
      return await action();
    } catch (error) {
      if (isAsked || !(error instanceof UserError)) throw error;
      done.warnings.push(`${what}: ${error.message}. ${error.hint ?? ""}`.trim());
      return undefined;
    }
  };
  const isAsked = flags.reviewer ?? flags.secret;
  if (!isAsked && !((flags.yes || canAsk()) && (await findRepository(root)) && (await findToken()))) return done;
  const github = await attempt("nothing was set on GitHub", isAsked, async () => {
    const connected = await connectFromCheckout(root);
    if (await isAdmin(connected)) return connected;
    throw new UserError("only an admin of the repository can set its secrets and reviewers", "Use an admin's token.");
  });
  if (!github) return done;
  const setup = { github, settings, loaded, workflows: loaded.flatMap(({ workflow }) => workflow ?? []), flags, done };
  await attempt("no secret was set", flags.secret, () => offerSecrets(setup));
  await attempt("Actions were not allowed to open pull requests", false, () => offerPulls(setup));
  await attempt("the environments were not set up", flags.reviewer, () => offerReviewers(setup));
  return done;
}

/** `--yes` is not enough to send a key off the machine. */
async function offerSecrets(setup: Setup): Promise<void> {
  const { github, flags, done } = setup;
  const named = flags.secret?.map((name) => ({ name, value: process.env[name] ?? "" }));
  const secrets = named ?? (canAsk() && !flags.yes ? await askForKey(setup) : []);
  for (const { name, value } of secrets) {
    const { setRepositorySecret } = await import("../clients/github/secrets.js");
    await setRepositorySecret(github, name, value.trim());
    done.secrets.push(name);
  }
}

async function askForKey({ github, workflows, settings, flags }: Setup): Promise<{ name: string; value: string }[]> {
  const needs = secretNeeds(workflows, settings).filter(({ isModelKey }) => isModelKey);
  const [{ anyOf = [] } = {}] = needs.length > 0 ? await unmetNeeds(github, needs) : [];
  const where = `${github.repo.owner}/${github.repo.repo}`;
  const held = anyOf.find((name) => process.env[name]?.trim());
  if (held && (await accepts(`Store your ${held} as a secret of ${where}? All who can push there can use it.`, flags)))
    return [{ name: held, value: process.env[held] ?? "" }];
  if (!anyOf[0]) return [];
  const message = `Paste a key to store as a secret of ${where} (${anyOf.join(" or ")}), or press Enter to skip`;
  const value = (await ask((prompts, output) => prompts.password({ message, output }))).trim();
  if (value === "") return [];
  if (anyOf.length === 1) return [{ name: anyOf[0], value }];
  const options = anyOf.map((name) => ({ value: name }));
  return [
    { name: await ask((prompts, output) => prompts.select({ message: "Which is it?", options, output })), value },
  ];
}

async function offerPulls({ github, workflows, settings, flags, done }: Setup): Promise<void> {
  const opener = openerOfPulls(workflows, settings);
  if (!opener || (await actionsMayOpenPulls(github))) return;
  const question = `${opener.name} opens pull requests. Allow GitHub Actions to create and approve them?`;
  if (!(await accepts(question, flags))) return;
  await letActionsOpenPulls(github);
  done.allowedPulls = true;
}

async function offerReviewers({ github, loaded, settings, flags, done }: Setup): Promise<void> {
  const names = await lackingReviewers(github, environmentsOf(loaded, settings));
  if (names.length === 0) return;
  const reviewers = flags.reviewer?.flatMap((one) => one.split(",")) ?? [await loginOf(github.api)];
  const question = `Make ${reviewers.join(", ")} the required reviewer of ${names.join(", ")} on GitHub?`;
  if (!flags.reviewer && !(await accepts(question, flags))) return;
  if (await protectEnvironments(github, names, reviewers, settings)) done.environments = names;
  else done.needsCommentApprovals = true;
}
