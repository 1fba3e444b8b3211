// The engine cannot wait for GitHub, so the values that a step reads from there are fetched before it is given its task.
import { UserError } from "../../base/errors.js";
import type { Instance, World } from "../../engine/state.js";
import { githubValuesIn } from "../../workflow/language/github-values.js";
import type { GitHubValue } from "../../workflow/language/model.js";
import { stepReferences } from "../../workflow/language/references.js";
import type { Run } from "../journal/run.js";
import type { GitHubLink } from "../steps/github-link.js";

/** Steps that start together share a fetch. A later one gets the value afresh. */
const underWay = new WeakMap<Run, Map<GitHubValue, Promise<string>>>();

/** In a rehearsal a value is its stub, or else empty. */
export async function githubValuesFor(
  run: Run,
  link: GitHubLink | undefined,
  { step }: Instance,
): Promise<World["github"]> {
  const names = githubValuesIn(stepReferences(step));
  if (names.length === 0) return undefined;
  const { stubs } = run.state.start;
  if (stubs) return Object.fromEntries(names.map((name) => [name, stubs[name]?.[0]?.output ?? ""]));
  if (!link) throw new UserError(`{{${names[0]}}} comes from GitHub, which this run cannot reach`);
  const { fetchValue } = await import("../github-reads/values.js");
  const fetches = underWay.get(run) ?? new Map<GitHubValue, Promise<string>>();
  underWay.set(run, fetches);
  const entries = names.map(async (name) => {
    const text = fetches.get(name) ?? fetchValue(run, link, name).finally(() => fetches.delete(name));
    fetches.set(name, text);
    return [name, await text];
  });
  return Object.fromEntries(await Promise.all(entries));
}
