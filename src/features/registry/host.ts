// For a repository that is a registry: its first files, and its index.

import type { FileChanges } from "../../clients/git/remote-branch.js";
import { actionFiles } from "../../workflow/compile/bundle.js";
import { PINNED } from "../../workflow/compile/job-parts.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { ACTIONS_FOLDER, PLACED_ACTION } from "../../workflow/compile/wiring.js";
import type { Project } from "../../workflow/project/project.js";
import { buildIndex } from "./build-index.js";
import { formatIndex, INDEX_FILE, requireIndex } from "./index-file.js";
import { CHECK_NAME } from "./push-index.js";
import { folderShelf } from "./shelves.js";

const REGISTRY_WORKFLOW = `${ACTIONS_FOLDER}/registry.yml`;

/** The files that a registry needs and this repository lacks. None that exists is replaced. */
export function missingRegistryFiles({ root, settings, read }: Project): FileChanges {
  const { action, runsOn } = settings.github;
  const files = new Map(action ? [] : actionFiles(root));
  if (folderShelf(root)([INDEX_FILE]).length === 0) files.set(INDEX_FILE, formatIndex({ workflows: [] }));
  if (read(REGISTRY_WORKFLOW) === undefined) {
    files.set(REGISTRY_WORKFLOW, registryWorkflow(action ?? `./${PLACED_ACTION}`, runsOn));
  }
  return files;
}

/** Brings a folder's index up to date with its packages. With `check`, nothing is written. */
export function regenerateIndex(root: string, { check = false } = {}) {
  const shelf = folderShelf(root);
  const previous = requireIndex(shelf, root);
  const { index, problems } = buildIndex(shelf, previous);
  const changed = formatIndex(index) !== formatIndex(previous);
  if (changed && !check) writeChanges(root, new Map([[INDEX_FILE, formatIndex(index)]]));
  return { index, problems, changed };
}

function registryWorkflow(action: string, runsOn: string | string[]): string {
  const checkout = `${PINNED.checkout.uses} # ${PINNED.checkout.release}`;
  const runner = typeof runsOn === "string" && /^[\w.-]+$/.test(runsOn) ? runsOn : JSON.stringify(runsOn);
  return `# Keeps this repository's workflow registry. Written by \`baton community init\`.
name: Registry
on:
  pull_request:
  push:
    branches: ["**"]
    paths: ["workflows/**"]
  schedule:
    - cron: "43 4 * * *"
  workflow_dispatch:
permissions: {}
jobs:
  check:
    name: ${CHECK_NAME}
    if: \${{ github.event_name == 'pull_request' }}
    runs-on: ${runner}
    permissions:
      contents: read
    steps:
      # The base, so that the pull request's files are only ever read as data.
      - uses: ${checkout}
        with:
          ref: \${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - uses: ${action}
        with:
          mode: registry
  index:
    name: Update the index
    if: \${{ github.event_name != 'pull_request' && (github.event_name != 'push' || github.ref_name == github.event.repository.default_branch) }}
    runs-on: ${runner}
    concurrency: registry-index
    permissions:
      contents: write # the index
      issues: write # an issue for each entry
      statuses: write # the required check of the index's commit
    steps:
      - uses: ${checkout}
        with:
          persist-credentials: false
      - uses: ${action}
        with:
          mode: registry
`;
}
