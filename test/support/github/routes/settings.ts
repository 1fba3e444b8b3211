import sodium from "libsodium-wrappers";
import { found, Reply, refuse, userJson } from "../replies.ts";
import { environmentJson } from "./actions.ts";

await sodium.ready;
const KEYS = sodium.crypto_box_keypair();

const named = (secrets = {}) => ({
  total_count: Object.keys(secrets).length,
  secrets: Object.keys(secrets).map((name) => ({ name })),
});

export const routes = {
  // The people that the stand-in knows are those with a role in some repository.
  "GET /users/{username}": ({ github, params }) => {
    found([...github.repositories.values()].find(({ roles }) => roles.has(params.username)));
    return userJson(github.account(params.username));
  },

  "PUT /repos/{owner}/{repo}/environments/{environment_name}": ({ github, repo, params, body, need }) => {
    need("administration", "write", "admin");
    if (repo.private) refuse(422, "Please ensure the billing plan supports the required reviewers protection rule.");
    const name = params.environment_name;
    const reviewers = body.reviewers.map(({ id }) =>
      [...repo.roles.keys()].find((one) => github.account(one).id === id),
    );
    repo.environments.set(name, {
      ...repo.environments.get(name),
      reviewers,
      preventSelfReview: body.prevent_self_review,
    });
    return environmentJson(repo, name);
  },

  "GET /repos/{owner}/{repo}/actions/secrets": ({ repo, need }) => {
    need("secrets", "read", "admin");
    return named(repo.secrets);
  },

  "GET /repos/{owner}/{repo}/actions/secrets/public-key": ({ need }) => {
    need("secrets", "read", "admin");
    return { key_id: "1", key: Buffer.from(KEYS.publicKey).toString("base64") };
  },

  "PUT /repos/{owner}/{repo}/actions/secrets/{secret_name}": ({ repo, params, body, need }) => {
    need("secrets", "write", "admin");
    const sealed = Buffer.from(body.encrypted_value, "base64");
    repo.secrets[params.secret_name] = sodium.crypto_box_seal_open(sealed, KEYS.publicKey, KEYS.privateKey, "text");
    return new Reply(201, {});
  },

  "PUT /repos/{owner}/{repo}/actions/permissions/workflow": ({ repo, body, need }) => {
    need("administration", "write", "admin");
    if (body.default_workflow_permissions !== "read") throw new Error("the token's default permissions were widened");
    repo.actionsMayOpenPulls = body.can_approve_pull_request_reviews;
    return new Reply(204);
  },

  "GET /repos/{owner}/{repo}/environments/{environment_name}/secrets": ({ repo, params, need }) => {
    need("environments", "read", "admin");
    return named(found(repo.environments.get(params.environment_name)).secrets);
  },

  "GET /repos/{owner}/{repo}/actions/permissions/workflow": ({ repo, need }) => {
    need("administration", "read", "admin");
    return { default_workflow_permissions: "read", can_approve_pull_request_reviews: repo.actionsMayOpenPulls };
  },
};
