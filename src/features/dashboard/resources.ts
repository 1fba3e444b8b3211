// What a served page can ask for. None of it changes a run.
import { UserError } from "../../base/errors.js";
import type { Repository } from "../../clients/git/repository.js";
import { listRuns } from "../../runtime/journal/listing.js";
import { parseJson } from "../../workflow/language/values.js";
import { activityAfter } from "./activity.js";
import { changesView, patchOf } from "./changes.js";
import { comparisonView } from "./compare.js";
import { overviewOf } from "./overview.js";
import type { Source } from "./source.js";
import { Watcher } from "./watcher.js";

const LONGEST_TEXT = 1_000_000;

type Resource = (asked: URLSearchParams) => Promise<object>;

/** `troubles` says, by run, why one that the page moved on stopped short. */
export function resourcesOf(source: Source, repo: Repository, troubles: Map<string, string>): Map<string, Resource> {
  const watcher = new Watcher(source, troubles);
  const nameIn = (asked: URLSearchParams) => asked.get("name") ?? "";
  const resources: Record<string, Resource> = {
    async overview(asked) {
      const workflow = asked.get("workflow") ?? undefined;
      return overviewOf(source.project, await listRuns(repo, workflow), workflow ? [] : await source.pruned());
    },
    run: async (asked) => (await watcher.fresh(nameIn(asked))).view,
    async text(asked) {
      const { texts } = await watcher.known(nameIn(asked));
      return texts.excerpt(asked.get("id") ?? "", LONGEST_TEXT) ?? { error: "The run no longer has this text." };
    },
    async activity(asked) {
      const { run } = await watcher.known(nameIn(asked));
      const attempt = { key: asked.get("key") ?? "", attempt: wholeNumber(asked, "attempt") };
      return activityAfter(run, attempt, wholeNumber(asked, "offset"));
    },
    changes: async (asked) => changesView((await watcher.fresh(nameIn(asked))).run, asked.get("step") || undefined),
    async patch(asked) {
      const { run } = await watcher.known(nameIn(asked));
      const paths = parseJson(asked.get("paths") ?? "");
      if (!Array.isArray(paths) || paths.length === 0) throw new UserError("`paths` is no list of files");
      return patchOf(run, { from: hash(asked, "from"), to: hash(asked, "to") }, paths.map(String), LONGEST_TEXT);
    },
    async compare(asked) {
      const [first, second] = [await watcher.fresh(nameIn(asked)), await watcher.fresh(asked.get("with") ?? "")];
      return comparisonView(source, first.run, second.run);
    },
  };
  return new Map(Object.entries(resources));
}

function wholeNumber(asked: URLSearchParams, name: string): number {
  const text = asked.get(name) ?? "0";
  if (!/^\d{1,15}$/.test(text)) throw new UserError(`\`${name}\` is no whole number`);
  return Number(text);
}

function hash(asked: URLSearchParams, name: string): string {
  const text = asked.get(name) ?? "";
  if (!/^[0-9a-f]{40,64}$/.test(text)) throw new UserError(`\`${name}\` is no hash`);
  return text;
}
