// Where a snapshot's bundle is kept: in the run's ref or, when it is too large for that, as an Actions artifact.
import { messageOf, UserError } from "../../base/errors.js";
import type { Snapshot } from "../../engine/events.js";
import { isOver } from "../../engine/state.js";
import type { Run } from "../journal/run.js";
import { ARTIFACT_LIMIT, BUNDLE_LIMIT, SPARE_LIMIT, tooLarge } from "./pack.js";

export function bundleLimit({ state, environment }: Run): number {
  if (isOver(state)) return SPARE_LIMIT;
  return environment.artifacts?.upload ? ARTIFACT_LIMIT : BUNDLE_LIMIT;
}

export function hasBundle({ bundle, artifact }: Snapshot): boolean {
  return bundle !== undefined || artifact !== undefined;
}

export async function storeBundle(
  { journal, environment }: Run,
  commit: string,
  bundle: Buffer,
): Promise<Pick<Snapshot, "bundle" | "artifact" | "withheld">> {
  const upload = environment.artifacts?.upload;
  if (!upload || bundle.length <= BUNDLE_LIMIT) return { bundle: journal.storeFile(bundle) };
  try {
    return { artifact: await upload(`baton-${commit}.bundle`, bundle) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { withheld: `${tooLarge(bundle.length)}. Storing them as an Actions artifact failed: ${error.message}` };
  }
}

export async function readBundle(run: Run, { bundle, artifact }: Snapshot): Promise<Buffer | undefined> {
  if (!artifact) return bundle && run.journal.readFile(bundle);
  const { repo, env, artifacts } = run.environment;
  const { downloadArtifact } = await import("../../clients/github/artifacts.js");
  const { connectFromCheckout } = await import("../../clients/github/local.js");
  try {
    return await downloadArtifact(artifacts?.github ?? (await connectFromCheckout(repo.root, env)), artifact);
  } catch (cause) {
    if (!(cause instanceof UserError)) throw cause;
    throw new UserError(
      `the files of run ${run.id} are in Actions artifact ${artifact.id}, which could not be fetched: ${messageOf(cause)}`,
      cause.hint ?? "If it has expired, start the run again.",
      { cause },
    );
  }
}
