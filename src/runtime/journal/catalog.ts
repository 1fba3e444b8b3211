// Finding runs: listing them, and opening the one that a person means.
import { UserError } from "../../base/errors.js";
import { listRefs, RUNS } from "../../clients/git/journal.js";
import { fetchRuns } from "../../clients/git/journal-remote.js";
import { moveRef, tipOf } from "../../clients/git/refs.js";
import { hasOrigin, type Repository } from "../../clients/git/repository.js";
import { suggest } from "../../workflow/language/suggest.js";
import { Journal } from "./journal.js";
import { listRuns } from "./listing.js";
import { listPruned } from "./pruned.js";
import { Run, type RunEnvironment } from "./run.js";

const SHOWN_MATCHES = 5;

export async function openByName(environment: RunEnvironment, name: string): Promise<Run> {
  const journal = new Journal(environment.repo, name);
  await journal.load();
  return new Run(environment, journal);
}

/** `selector` is an id, a unique part of one, or `last`. A whole id is also looked for on origin. */
export async function openRun(environment: RunEnvironment, selector: string): Promise<Run> {
  return openByName(environment, await findRun(environment.repo, selector));
}

export async function findRun(repo: Repository, selector: string): Promise<string> {
  if (selector === "last") {
    const [last] = await listRuns(repo);
    if (!last) throw new UserError("there are no runs yet", "Start one: baton run <workflow>");
    return `${last.workflow}/${last.run}`;
  }
  const names = [...(await listRefs(repo.git, RUNS)).keys()];
  const idOf = (name: string) => name.slice(name.indexOf("/") + 1);
  const exact = names.filter((name) => idOf(name) === selector || name === selector);
  // The start or the end of one id beats the middle of another, where a date may hold the same digits.
  const holders = selector === "" ? [] : names.filter((name) => idOf(name).includes(selector));
  const atEdge = holders.filter((name) => idOf(name).startsWith(selector) || name.endsWith(`-${selector}`));
  const matches = [exact, atEdge, holders].find((found) => found.length > 0) ?? [];
  if (matches.length > 1) {
    const shown = matches.slice(0, SHOWN_MATCHES).join(", ");
    throw new UserError(`"${selector}" fits ${matches.length} runs: ${shown}`, "Give more of the id.");
  }
  const found = matches[0] ?? (await askOrigin(repo, selector));
  if (found) return found;
  if ((await listPruned(repo)).some(({ run }) => run === selector))
    throw new UserError(`run ${selector} has been pruned`, "See what is kept of it: baton runs --pruned");
  const near = suggest(selector, names.map(idOf));
  throw new UserError(
    `there is no run "${selector}"`,
    near ? `Did you mean ${near}?` : "List them with `baton runs`; fetch others' with `baton sync`.",
  );
}

async function askOrigin(repo: Repository, id: string): Promise<string | undefined> {
  if (!/^[\w-]*\d[\w-]*$/.test(id) || !(await hasOrigin(repo.git))) return undefined;
  // An origin that cannot be reached has no answer; the run is then simply unknown.
  return (await findOnOrigin(repo, `*/${id}`).catch(() => undefined))?.name;
}

/** Fetches a run by `<workflow>/<id>`, or with `*` for the workflow, and makes it a local run if it is not one. */
export async function findOnOrigin(
  { git }: Repository,
  pattern: string,
): Promise<{ name: string; commit: string } | undefined> {
  const [[name, commit] = []] = await fetchRuns(git, pattern);
  if (!name || !commit) return undefined;
  if (!(await tipOf(git, RUNS + name))) await moveRef(git, RUNS + name, commit, undefined);
  return { name, commit };
}
