import { found, Reply, refuse } from "../replies.ts";

export const routes = {
  "GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}/{archive_format}": ({ github, repo, params, need }) => {
    need("actions", "read");
    const { artifacts } = github;
    const artifact = found(artifacts.all.find((one) => one.repo === repo && one.id === Number(params.artifact_id)));
    if (artifact.expired) refuse(410, "Artifact has expired");
    return new Reply(302, undefined, { location: artifacts.signedUrl(artifact) });
  },
};
