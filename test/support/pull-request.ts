import { startGitHub } from "./github/server.ts";
import { scratchRepo } from "./scratch.ts";

export const RELEASE = `name: release
description: Build, ask, publish
steps:
  - id: build
    command: echo built
  - id: sign-off
    type: approve
    depends_on: [build]
  - id: publish
    depends_on: [sign-off]
    command: echo published
`;

/**
 * A compiled repository on the stand-in, and a pull request with no change yet.
 * `push(files)` commits to its branch; with `{compile: true}` it compiles first.
 */
export async function openPullRequest(files = {}, { fromFork = false } = {}) {
  const server = await startGitHub();
  const folder = scratchRepo();
  folder.write({ "baton.yaml": "github: {action: acme/baton@v1}\n", "workflows/release.yaml": RELEASE, ...files });
  await folder.baton("compile");
  const repo = server.addRepository("acme/app", { from: folder.commit() });
  const headRepo = fromFork ? server.addRepository("eve/app", { parent: repo }) : repo;
  folder.git("switch", "-q", "-c", "change");
  const pull = repo.addPull({ user: headRepo.owner, head: "change", headRepo: headRepo.receive(folder) });
  const push = async (changes, { compile = false } = {}) => {
    folder.write(changes);
    if (compile) await folder.baton("compile");
    headRepo.receive(folder.commit(), "+refs/heads/change:refs/heads/change");
  };
  return { server, repo, folder, pull, push };
}
