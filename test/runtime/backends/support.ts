import { scratchRepo } from "../../support/scratch.js";

/** Keeps each brief as briefs/<step>.<round>, and answers with its own name and model. */
export const RECORDER = `#!/bin/sh
mkdir -p briefs
cat > "briefs/$BATON_STEP.$BATON_ITERATION"
echo "$1 $BATON_MODEL"
`;

export const recorder = (name, more = {}) => ({ type: "command", command: `./recorder ${name}`, ...more });

/** A repository whose one workflow, `flow`, has these steps or these keys. */
export function project(settings, workflow, files = {}) {
  const keys = Array.isArray(workflow) ? { steps: workflow } : workflow;
  return scratchRepo({
    recorder: RECORDER,
    "baton.yaml": JSON.stringify(settings),
    "workflows/flow.yaml": JSON.stringify({
      name: "flow",
      description: "Tend the garden",
      workspace: "checkout",
      ...keys,
    }),
    ...files,
  });
}

export const RECORDING = { backend: "main", backends: { main: recorder("main") } };

export function outputsOf({ json }) {
  return Object.fromEntries(Object.entries(json.steps).map(([id, { output }]) => [id, output]));
}
