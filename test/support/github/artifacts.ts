// The service through which a job stores Actions artifacts, and the blob store behind it.
import { createHash, randomBytes } from "node:crypto";
import { Reply, refuse } from "./replies.ts";

const SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService/";

export class Artifacts {
  /** Each as `{id, repo, run, name, bytes, expired}`. `bytes` is there once it is finalized. */
  all = [];
  /** Set it to refuse uploads, as GitHub does when an account's storage is used up. */
  isFull = false;
  #jobs = new Map();

  constructor(github) {
    this.github = github;
  }

  /** What a runner gives a job of this Actions run. */
  variables(repo, run) {
    const job = { repo, run, runId: `run-${run.id}`, jobId: `job-${this.github.nextId()}` };
    const claims = { scp: `Actions.ExampleScope Actions.Results:${job.runId}:${job.jobId}` };
    const parts = ['{"alg":"none"}', JSON.stringify(claims), randomBytes(16)];
    const token = parts.map((part) => Buffer.from(part).toString("base64url")).join(".");
    this.#jobs.set(`Bearer ${token}`, job);
    return { ACTIONS_RUNTIME_TOKEN: token, ACTIONS_RESULTS_URL: `${this.github.url}/` };
  }

  serves(path) {
    return path.startsWith(SERVICE) || path.startsWith("/blobs/");
  }

  signedUrl({ id, signature }) {
    return `${this.github.url}/blobs/artifacts/${id}?sig=${signature}`;
  }

  answer(call) {
    return call.path.startsWith(SERVICE) ? this.#call(call) : this.#blob(call);
  }

  #call({ path, request, body }) {
    const fail = (status, msg) => new Reply(status, { msg });
    const job = this.#jobs.get(request.headers.authorization);
    const { workflow_run_backend_id, workflow_job_run_backend_id, name, ...fields } = JSON.parse(body);
    if (!job || job.runId !== workflow_run_backend_id || job.jobId !== workflow_job_run_backend_id)
      return fail(401, "the token is not this job's");
    const artifact = this.all.find((one) => one.run === job.run && one.name === name);
    switch (path.slice(SERVICE.length)) {
      case "CreateArtifact": {
        if (this.isFull) return fail(403, "insufficient usage to create artifact");
        if (artifact?.bytes) return fail(409, "an artifact with this name already exists on the workflow run");
        if (/["\\/:<>|*?\r\n]/.test(name) || fields.version !== 7 || !fields.mime_type) return fail(400, "invalid");
        const signature = randomBytes(8).toString("hex");
        const made = artifact ?? { ...job, id: this.github.nextId(), name, signature, blocks: new Map() };
        if (!artifact) this.all.push(made);
        return new Reply(200, { ok: true, signed_upload_url: this.signedUrl(made) });
      }
      case "FinalizeArtifact": {
        const { blob = "" } = artifact;
        const hash = `sha256:${createHash("sha256").update(blob).digest("hex")}`;
        if (fields.size !== String(blob.length) || fields.hash !== hash) return fail(400, "not what was uploaded");
        artifact.bytes = blob;
        return new Reply(200, { ok: true, artifact_id: String(artifact.id) });
      }
      default:
        throw new Error(`the stand-in has no ${path}`);
    }
  }

  #blob({ method, path, url, request, body }) {
    const artifact = this.all.find(({ id }) => path.endsWith(`/${id}`));
    const query = Object.fromEntries(url.searchParams);
    if (request.headers.authorization) throw new Error("a token was sent to the blob store");
    if (artifact?.signature !== query.sig) refuse(403, "Signature did not match");
    if (method === "GET") return new Reply(200, artifact.bytes);
    if (query.comp === "block") artifact.blocks.set(query.blockid, body);
    else if (query.comp === "blocklist") {
      const ids = [...body.toString().matchAll(/<Latest>(.*?)</g)].map(([, id]) => id);
      if (new Set(ids.map((id) => id.length)).size > 1) refuse(400, "InvalidBlockList");
      artifact.blob = Buffer.concat(ids.map((id) => artifact.blocks.get(id)));
    } else refuse(400, "UnsupportedQueryParameter");
    return new Reply(201);
  }
}
