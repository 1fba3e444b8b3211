// Comments that tell a reader, and zizmor, why something that it flags in a compiled file is there.
import { type Document, isMap, isScalar, isSeq, type YAMLMap } from "yaml";

const OF_WORKFLOW_RUN = " zizmor: ignore[dangerous-triggers] Baton starts no run for a fork's code";
const OF_SECRET = " zizmor: ignore[secrets-outside-env] Baton hides it from steps that do not ask for it";

/** The steps of `github.setup` are the user's own, and get none. */
export function explainFindings(document: Document): void {
  const watched = document.getIn(["on", "workflow_run", "workflows"]);
  if (isSeq(watched)) watched.comment = OF_WORKFLOW_RUN;
  const steps = mapsIn(document.get("jobs"))
    .filter((job) => !job.has("environment"))
    .flatMap((job) => mapsIn(job.get("steps")));
  for (const step of steps.filter((one) => one.hasIn(["with", "mode"]))) {
    const given = [step.get("env"), step.get("with")].flatMap((keys) => (isMap(keys) ? keys.items : []));
    for (const { value } of given) if (isScalar(value) && /\bsecrets\./.test(String(value))) value.comment = OF_SECRET;
  }
}

function mapsIn(node: unknown): YAMLMap[] {
  const items = isMap(node) ? node.items.map(({ value }) => value) : isSeq(node) ? node.items : [];
  return items.filter(isMap);
}
