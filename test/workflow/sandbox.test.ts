import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loadWorkflow } from "../../src/workflow/language/load.js";
import { diffWorkflows } from "../../src/workflow/plan/diff.js";
import { confinementsOf } from "../../src/workflow/sandbox/policy.js";

function load(steps, more = {}) {
  const { workflow, diagnostics } = loadWorkflow("w.yaml", () => stringify({ name: "w", ...more, steps }));
  expect(workflow, diagnostics[0]?.message).toBeDefined();
  return workflow;
}

const after = (ids) => (ids ? { depends_on: ids.split(" ") } : {});
const agent = (id, ids, more) => ({ id, type: "agent", prompt: "Go.", ...after(ids), ...more });
const command = (id, ids, more) => ({ id, command: "make", ...after(ids), ...more });
const approve = (id, ids, more) => ({ id, type: "approve", ...after(ids), ...more });
const reasons = (workflow, circumstances) =>
  Object.fromEntries([...confinementsOf(workflow, circumstances)].map(([path, { reason }]) => [path, reason]));

test.each([
  [
    "a chain",
    [
      command("a"),
      agent("fix", "a"),
      command("b", "fix"),
      approve("ok", "b"),
      command("c", "ok"),
      agent("more", "c"),
      command("d", "more"),
    ],
    { a: "before", fix: "model", b: "exposed", c: "approved", more: "model", d: "exposed" },
  ],
  ["a command beside an agent", [agent("fix"), command("a")], { fix: "model", a: "exposed" }],
  [
    "a reader",
    [agent("read", "", { toolsets: ["read", "web"] }), command("a", "read")],
    { read: "model", a: "before" },
  ],
  [
    "an approval that one agent does not wait for",
    [agent("one"), agent("two"), approve("ok", "one"), command("a", "ok two")],
    { one: "model", two: "model", a: "exposed" },
  ],
  [
    "steps that run without the approval",
    [
      agent("fix"),
      approve("ok", "fix", { when: "{{fix.output}} == 1" }),
      command("a", "ok", { run_if: "not_failed" }),
      command("b", "ok", { run_if: "always" }),
    ],
    { fix: "model", a: "exposed", b: "exposed" },
  ],
  [
    "a loop's second round",
    [
      command("a"),
      { id: "l", type: "loop", ...after("a"), steps: [command("b"), agent("fix"), command("t", "", { type: "gate" })] },
    ],
    { a: "before", "l/b": "exposed", "l/fix": "model", "l/t": "exposed" },
  ],
  [
    "another item's agent",
    [{ id: "g", type: "parallel", for_each: [1, 2], steps: [agent("fix"), approve("ok", "fix"), command("a", "ok")] }],
    { "g/fix": "model", "g/a": "exposed" },
  ],
  [
    "an agent as a fallback",
    [command("a", "", { fallbacks: [{ type: "agent", prompt: "Go." }] }), command("b", "a")],
    { a: "model", b: "exposed" },
  ],
])("what is confined: %s", (_, steps, expected) => {
  expect(reasons(load(steps))).toEqual(expected);
});

test("the ways out, and who may not take them", () => {
  const texts = {
    push: "make && git -C . push",
    gh: "url=$(env A=1 gh pr view)",
    quoted: "echo 'git push' # gh",
    stash: "git stash push",
  };
  const workflow = load([
    agent("fix"),
    command("off", "fix", { sandbox: false }),
    command("token", "fix", { permissions: { contents: "write" } }),
    ...Object.entries(texts).map(([id, text]) => command(id, "fix", { command: text })),
  ]);
  const usual = {
    fix: "model",
    off: "off",
    token: "permissions",
    push: "pushes",
    gh: "pushes",
    quoted: "exposed",
    stash: "exposed",
  };
  expect(reasons(workflow)).toEqual(usual);
  expect(reasons(workflow, { onRunner: true })).toEqual({ ...usual, push: "exposed", gh: "exposed" });
  expect(new Set(Object.values(reasons(workflow, { settings: { enabled: false } })))).toEqual(new Set(["off"]));
  expect(new Set(Object.values(reasons(workflow, { untrusted: true, settings: { enabled: false } })))).toEqual(
    new Set(["untrusted"]),
  );
});

test("the nearest `sandbox` decides, hosts and mounts add up, and each is a change in power", () => {
  const steps = [command("a", "", { sandbox: true, network: ["localhost:5432"], mounts: ["~/data"] }), command("b")];
  const workflow = load(steps, { sandbox: false, network: "*.example.com" });
  expect(confinementsOf(workflow, { settings: { enabled: true, mounts: ["/srv"] } }).get("a")).toMatchObject({
    sandboxed: true,
    network: ["*.example.com", "localhost:5432"],
    mounts: ["/srv", "~/data"],
  });
  const { powers } = diffWorkflows(load([command("a"), command("b")]), workflow);
  expect(powers.map(({ gained, kind, name, steps }) => `${gained} ${kind} ${name}: ${steps}`)).toEqual([
    "true unconfined sandbox: false: b",
    "true host *.example.com: a",
    "true host localhost:5432: a",
    "true mount ~/data: a",
  ]);
});
