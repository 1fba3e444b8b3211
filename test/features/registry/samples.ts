import { cleanEnvironment, Folder, IDENTITY, scratchRepo } from "../../support/scratch.ts";

/** With an action named, no copy of it has to be placed. */
export const SETTINGS = "github:\n  action: acme/baton@v1\n";

export function greet(version, { name = "greet", word = "hello", last = "bye" } = {}) {
  return `name: ${name}
version: "${version}"
description: Greets people, 问候大家
tags: [demo]

steps:
  - id: first
    command: echo ${word}

  - id: middle
    depends_on: [first]
    command: echo and

  - id: last
    depends_on: [middle]
    command: echo ${last}
`;
}

/** A workflow with one of everything that a package can hold. */
export const TRIAGE = {
  "workflows/triage.yaml": `name: triage
version: "1.0"
description: Sorts new issues
steps:
  - id: gather
    type: workflow
    uses: parts/gather.yaml
  - id: sort
    depends_on: [gather]
    agent: sorter
    skill: labelling
    toolsets: [read]
    secrets: [TRACKER_KEY]
    prompt: Sort them.
`,
  "workflows/triage.test.yaml": "cases:\n  - {name: sorts, env: {TRACKER_KEY: unused}, stubs: {sort: done}}\n",
  "workflows/parts/gather.yaml": "name: gather\nsteps:\n  - id: list\n    command: echo issues\n",
  ".claude/agents/sorter.md": "You sort issues.\n",
  ".agents/skills/labelling/SKILL.md": "Pick one label.\n",
  ".agents/skills/labelling/scripts/标签.sh": "#!/bin/sh\necho bug\n",
};

/** A repository in which the CLI can commit. */
export function project(files = {}) {
  const repo = scratchRepo({ "baton.yaml": SETTINGS, ...files });
  Object.assign(repo.env, IDENTITY);
  return repo;
}

/** The files of a published version, as a registry holds them. */
export function published(name, version, files, owner = "alice") {
  return {
    [`workflows/community/${name}/owner.json`]: `${JSON.stringify({ format: 1, owner }, null, 2)}\n`,
    ...Object.fromEntries(
      Object.entries(files).map(([path, text]) => [`workflows/community/${name}/${version}/${path}`, text]),
    ),
  };
}

export const EMPTY_INDEX = { "community-index.json": '{"format": 1, "workflows": []}\n' };

/** A folder that is no repository, for someone signed in to `server`, or to nothing. */
export function person(server, login, files = {}) {
  return new Folder(undefined, { ...cleanEnvironment(), ...server.env(login) }).write(files);
}
