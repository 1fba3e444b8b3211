// Apart from the layout itself, because `validate` needs no digest and node:crypto is slow to load.
import { createHash } from "node:crypto";
import type { Layout } from "./jobs.js";

/** Changes with the jobs' wiring, and not with what their steps do. */
export function layoutDigest({ wiring }: Layout): string {
  return createHash("sha256").update(wiring).digest("hex").slice(0, 12);
}
