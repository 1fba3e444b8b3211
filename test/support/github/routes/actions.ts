import { found, Reply, refuse, userJson } from "../replies.ts";

const runOf = (repo, params) => found(repo.runs.find(({ id }) => id === Number(params.run_id)));
const idOf = (repo, name) => [...repo.environments.keys()].indexOf(name) + 1;
const reviewersOf = (repo, name) => repo.environments.get(name)?.reviewers ?? [];

export function environmentJson(repo, name) {
  const rule = {
    type: "required_reviewers",
    prevent_self_review: Boolean(repo.environments.get(name).preventSelfReview),
    reviewers: reviewersOf(repo, name).map((login) => ({
      type: "User",
      reviewer: userJson(repo.github.account(login)),
    })),
  };
  const branches = repo.environments.get(name).hasBranchRules && { protected_branches: true };
  const rules = {
    protection_rules: rule.reviewers.length > 0 ? [rule] : [],
    deployment_branch_policy: branches || null,
  };
  return { id: idOf(repo, name), name, ...rules };
}

export const routes = {
  "GET /repos/{owner}/{repo}/environments/{environment_name}": ({ repo, params, need }) => {
    need("actions", "read");
    const wanted = params.environment_name.toLowerCase();
    return environmentJson(repo, found([...repo.environments.keys()].find((name) => name.toLowerCase() === wanted)));
  },

  "POST /repos/{owner}/{repo}/actions/workflows/{workflow_id}/dispatches": ({ repo, actor, params, body, need }) => {
    need("actions", "write");
    // GitHub documents only a plain name.
    const ref = ["heads", "tags"].map((kind) => `refs/${kind}/${body.ref}`).find((name) => repo.sha(name));
    if (!ref) refuse(422, `No ref found for: ${body.ref}`);
    const path = `.github/workflows/${params.workflow_id}`;
    if (!repo.git("ls-tree", ref, path)) refuse(404, "Not Found");
    const text = repo.git("show", `${ref}:${path}`);
    if (!text.includes("workflow_dispatch")) refuse(422, "Workflow does not have 'workflow_dispatch' trigger");
    const unknown = Object.keys(body.inputs ?? {}).filter((name) => !text.includes(`${name}:`));
    if (unknown.length > 0) refuse(422, `Unexpected inputs provided: ${JSON.stringify(unknown)}`);
    repo.dispatches.push({ file: params.workflow_id, ref, inputs: body.inputs ?? {}, actor: actor.login });
    return new Reply(204);
  },

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}": ({ github, repo, params, need }) => {
    need("actions", "read");
    const { id, attempt, status, conclusion, event, sha, file, actor } = runOf(repo, params);
    const origin = { event, head_sha: sha, path: `.github/workflows/${file}`, actor: userJson(github.account(actor)) };
    return { id, run_attempt: attempt, status, conclusion, html_url: `${repo.url}/actions/runs/${id}`, ...origin };
  },

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}/jobs": ({ repo, params, need }) => {
    need("actions", "read");
    const { jobs } = runOf(repo, params);
    return { total_count: jobs.length, jobs };
  },

  "POST /repos/{owner}/{repo}/actions/runs/{run_id}/cancel": ({ repo, params, need }) => {
    need("actions", "write");
    const run = runOf(repo, params);
    if (run.status === "completed") refuse(409, "Cannot cancel a workflow run that is completed.");
    Object.assign(run, { status: "completed", conclusion: "cancelled", waiting: [] });
    return {};
  },

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/approvals": ({ repo, params, need }) => {
    need("actions", "read");
    return runOf(repo, params).approvals.map(({ environment, user, state, comment }) => ({
      environments: [{ id: idOf(repo, environment), name: environment }],
      user: userJson(user),
      state,
      comment,
    }));
  },

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/pending_deployments": ({ repo, actor, params, need }) => {
    need("actions", "read");
    return runOf(repo, params).waiting.map((name) => ({
      environment: { id: idOf(repo, name), name },
      current_user_can_approve: reviewersOf(repo, name).includes(actor?.login),
    }));
  },

  "POST /repos/{owner}/{repo}/actions/runs/{run_id}/pending_deployments": ({ repo, actor, params, body }) => {
    const run = runOf(repo, params);
    const names = run.waiting.filter((name) => body.environment_ids.includes(idOf(repo, name)));
    if (names.length === 0 || !names.every((name) => reviewersOf(repo, name).includes(actor.login))) {
      refuse(422, "No pending deployment requests to approve or reject");
    }
    for (const name of names) repo.review(run, name, actor.login, body.state, body.comment);
    return names.map((environment) => ({ environment }));
  },
};
