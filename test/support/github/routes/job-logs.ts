// A run's `jobs` may each have a `log`: text, or a Buffer. One without has expired.
import { found, Reply, refuse } from "../replies.ts";

export const routes = {
  "GET /repos/{owner}/{repo}/actions/runs": ({ repo, query: { head_sha, branch }, need }) => {
    need("actions", "read");
    const runs = repo.runs
      .filter(({ sha, ref }) => (!head_sha || sha === head_sha) && (!branch || ref === `refs/heads/${branch}`))
      .map(({ id, name, status, conclusion, event, sha, file }) => {
        return { id, name, status, conclusion, event, head_sha: sha, path: `.github/workflows/${file}` };
      });
    return { total_count: runs.length, workflow_runs: runs.reverse() };
  },

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs": ({ repo, params, need }) => {
    need("actions", "read");
    const { jobs, name } = found(repo.runs.find(({ id }) => id === Number(params.run_id)));
    return { total_count: jobs.length, jobs: jobs.map(({ log, ...job }) => ({ workflow_name: name, ...job })) };
  },

  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs": ({ github, repo, params, need }) => {
    need("actions", "read");
    const { log } = found(repo.runs.flatMap(({ jobs }) => jobs).find(({ id }) => id === Number(params.job_id)));
    if (log === undefined) refuse(410, "Gone");
    const path = `/downloads/${github.nextId()}`;
    github.downloads.set(path, Buffer.from(log));
    return new Reply(302, undefined, { location: github.url + path });
  },
};
