// Which of this clone's runs `sync` may put on origin.
import { UserError } from "../base/errors.js";
import { count } from "../base/text/amounts.js";
import { unpushedCommits } from "../clients/git/unpushed.js";
import type { ListedRun } from "./journal/listing.js";
import type { RunEnvironment } from "./journal/run.js";

export interface HeldBack {
  result: "skipped" | "refused";
  message: string;
}

/** Asks the person. Each commit is a short id and a subject. */
export type Consent = (runs: string[], commits: string[]) => Promise<boolean>;

/** Gives the runs that must stay, by id. `isNew` says that origin lacks a run so far. */
export async function runsToHoldBack(
  environment: RunEnvironment,
  outgoing: ListedRun[],
  isNew: (run: ListedRun) => boolean,
  consent?: Consent,
): Promise<Map<string, HeldBack>> {
  const held = new Map<string, HeldBack>();
  const confidential = outgoing.filter((run) => run.private);
  const doubt = confidential.length > 0 ? await whyNotPrivate(environment) : undefined;
  for (const { run } of doubt ? confidential : []) {
    held.set(run, { result: "skipped", message: `its workflow is private, and ${doubt}` });
  }

  const offered = outgoing.filter((run) => isNew(run) && !held.has(run.run));
  const commits = await unpushedCommits(
    environment.repo.git,
    offered.map(({ base }) => base),
  );
  const resting = offered.filter(({ base }) => commits.has(base)).map(({ run }) => run);
  if (resting.length === 0 || (await consent?.(resting, [...commits.values()]))) return held;
  const [some, them] = [count(commits.size, "commit"), commits.size === 1 ? "it" : "them"];
  const message = `it rests on work that origin lacks (${some}). Push ${them}, or agree to publish ${them}: baton sync --yes`;
  for (const run of resting) held.set(run, { result: "refused", message });
  return held;
}

/** Only GitHub's word that origin is private counts. */
async function whyNotPrivate({ repo, env }: RunEnvironment): Promise<string | undefined> {
  const { connectFromCheckout } = await import("../clients/github/local.js");
  const { isPrivateRepository } = await import("../clients/github/repository.js");
  try {
    return (await isPrivateRepository(await connectFromCheckout(repo.root, env))) ? undefined : "origin is public";
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return `origin may be public: ${error.message}`;
  }
}
