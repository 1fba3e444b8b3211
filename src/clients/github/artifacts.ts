// Stores one file as an Actions artifact, and gets it back. @actions/artifact would bring in 200 packages for this.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { GitHub } from "./client.js";

const SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService";
/** The first version that takes a file as it is, with no zip around it. */
const VERSION = 7;
const BINARY = "application/octet-stream";
const BLOCK_BYTES = 8 * 1024 * 1024;
const TRIES = 4;
const PAUSE_MS = 250;
const REQUEST_TIMEOUT_MS = 20 * 60_000;

export interface Artifact {
  id: number;
  size: number;
  sha256: string;
}

export type Upload = (name: string, bytes: Buffer) => Promise<Artifact>;

/** Gives nothing where the runner offers no such service, as on GitHub Enterprise Server. */
export function artifactUploader({
  ACTIONS_RESULTS_URL: url,
  ACTIONS_RUNTIME_TOKEN: token,
}: Environment): Upload | undefined {
  const job = token && jobOf(token);
  if (!url || !job) return undefined;
  const call = async (method: string, fields: object): Promise<Record<string, unknown>> => {
    const reply = await send(new URL(`${SERVICE}/${method}`, url), {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ ...job, ...fields }),
    });
    const answer = JSON.parse(reply.toString());
    if (!answer.ok) throw new UserError(`GitHub's artifact service refused ${method}`);
    return answer;
  };
  return async (name, bytes) => {
    const created = await call("CreateArtifact", { name, version: VERSION, mime_type: BINARY });
    await putBlocks(String(created.signed_upload_url ?? created.signedUploadUrl), bytes);
    const sha256 = digestOf(bytes);
    const done = await call("FinalizeArtifact", { name, size: String(bytes.length), hash: `sha256:${sha256}` });
    return { id: Number(done.artifact_id ?? done.artifactId), size: bytes.length, sha256 };
  };
}

/** The service knows a run and a job by ids of its own, which only the job's token tells. */
function jobOf(token: string): object | undefined {
  const claims = Buffer.from(token.split(".")[1] ?? "", "base64url").toString();
  const [, run, job] = /\bActions\.Results:([\w-]+):([\w-]+)/.exec(claims) ?? [];
  return run ? { workflow_run_backend_id: run, workflow_job_run_backend_id: job } : undefined;
}

/** The signed address is that of an Azure block blob. */
async function putBlocks(address: string, bytes: Buffer): Promise<void> {
  const put = (query: Record<string, string>, body: Buffer | string) =>
    send(new URL(`${address}&${new URLSearchParams(query)}`), {
      method: "PUT",
      headers: { "x-ms-blob-content-type": BINARY },
      body,
    });
  let list = "";
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    // A blob's block ids must all be of one length.
    const blockid = Buffer.from(String(start).padStart(12, "0")).toString("base64");
    await put({ comp: "block", blockid }, bytes.subarray(start, start + BLOCK_BYTES));
    list += `<Latest>${blockid}</Latest>`;
  }
  await put({ comp: "blocklist" }, `<?xml version="1.0" encoding="utf-8"?><BlockList>${list}</BlockList>`);
}

export async function downloadArtifact({ api, repo }: GitHub, { id, sha256 }: Artifact): Promise<Buffer> {
  // The API's own time limit is too short for the file, so the redirect is followed here.
  const { headers } = await api.rest.actions.downloadArtifact({
    ...repo,
    artifact_id: id,
    archive_format: "zip",
    request: { redirect: "manual" },
  });
  const bytes = await send(new URL(headers.location ?? ""));
  if (digestOf(bytes) !== sha256) throw new UserError("it is not the file that was uploaded");
  return bytes;
}

function digestOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Errors name only the host: the rest of a signed address is a credential. */
async function send(url: URL, init: RequestInit = {}): Promise<Buffer> {
  for (let tries = 1; ; tries++) {
    let fault: string;
    let mayPass = true;
    try {
      const response = await fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
      const body = Buffer.from(await response.arrayBuffer());
      if (response.ok) return body;
      const said = /"msg": ?"([^"]{1,300})/.exec(body.toString("utf8", 0, 1000))?.[1];
      fault = `answered ${response.status}${said ? `: ${said}` : ""}`;
      mayPass = response.status >= 500 || response.status === 429;
    } catch (error) {
      fault = `could not be reached: ${messageOf(error)}`;
    }
    if (!mayPass || tries === TRIES) throw new UserError(`${url.host} ${fault}`);
    await sleep(PAUSE_MS * 2 ** tries);
  }
}
