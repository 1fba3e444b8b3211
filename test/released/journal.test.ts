// The bundles in fixtures/<version> hold a run that that release left escalated. They are never regenerated.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../src/base/errors.js";
import { JOURNAL_FORMAT } from "../../src/clients/git/journal.js";
import { openRepository } from "../../src/clients/git/repository.js";
import { runJson } from "../../src/report/run-json.js";
import { openRun } from "../../src/runtime/journal/catalog.js";
import { DEFAULT_SETTINGS } from "../../src/workflow/language/settings.js";
import { cloneOf, scratchDir } from "../support/scratch.js";

const FIXTURES = join(import.meta.dirname, "fixtures");

function cloneWithRun(release) {
  const bundle = join(FIXTURES, release, "journal.bundle");
  const repo = cloneOf(bundle, "-b", "main");
  repo.git("fetch", "-q", bundle, "refs/baton/*:refs/baton/*");
  repo.git("remote", "remove", "origin");
  return repo;
}

/** Commits a change to the files of the run's journal. */
function tamper(repo, files) {
  const ref = repo.git("for-each-ref", "--format=%(refname)", "refs/baton/runs");
  repo.git("checkout", "-q", "--detach", ref);
  repo.commit(files).git("update-ref", ref, "HEAD");
  repo.git("checkout", "-q", "main");
  return ref.split("/").at(-1);
}

test.each(readdirSync(FIXTURES))("a run that %s left opens whole, and goes on to its end", async (release) => {
  const repo = cloneWithRun(release);
  expect((await repo.baton("runs", "--json")).json).toMatchObject([{ workflow: "sample", status: "escalated" }]);
  expect((await repo.baton("status", "last", "--json")).json).toMatchObject({
    steps: { flaky: { via: "fallback 1", attempts: 3 }, rounds: { iterations: 2 } },
    decisions: [{ step: "where", by: "tester", text: "beta" }],
    usage: { tokens: 20, api_calls: 2 },
  });
  const ref = repo.git("for-each-ref", "--format=%(refname)", "refs/baton/runs");
  const stored = repo.git("rev-parse", ref);
  await repo.baton("resume", "last");
  // An older Baton goes by this file. It changes with the first event, so none is ever in the log alone.
  const [first] = repo.git("rev-list", "--reverse", `${stored}..${ref}`).split("\n");
  expect(repo.git("show", `${first}:format`)).toBe(String(JOURNAL_FORMAT));
  const { outputs } = (await repo.baton("approve", "last", "--json")).json;
  expect(outputs).toEqual({ shipped: 'beta words spare ["a","b"] 1 2 3 2000' });
});

test("a newer journal is refused with a request to upgrade", async () => {
  const repo = cloneWithRun("0.1.0");
  const id = tamper(repo, { format: "99\n", "state.json": '{"format": 99}' });
  expect((await repo.baton("runs", "--json")).stderr).toContain(`run ${id} cannot be listed`);
  expect((await repo.baton("resume", id)).stderr).toMatch(/written by a newer Baton.*\nUpgrade/);
});

test("an unknown event is never passed over", async () => {
  const repo = cloneWithRun("0.1.0");
  tamper(repo, { "events/00000/99.jsonl": '{"type":"envelope","event":"x.1","at":1}\n' });
  expect((await repo.baton("resume", "last")).stderr).toMatch(/does not know: "envelope"\nUpgrade/);
});

test("a damaged journal is named as such", async () => {
  const repo = cloneWithRun("0.1.0");
  tamper(repo, { "events/00000/01.jsonl": "{half\n" });
  expect((await repo.baton("status", "last")).stderr).toMatch(
    /^error: the journal of run \S+ is damaged: event 2 cannot be read/,
  );
});

test("whatever happens to its events, a journal either opens or is called damaged", async () => {
  const home = { repo: await openRepository(cloneWithRun("0.1.0").dir), settings: DEFAULT_SETTINGS, env: {} };
  const run = await openRun(home, "last");
  const whole = JSON.stringify(run.journal.events);
  const index = fc.nat(run.journal.events.length - 1);
  const harm = fc.tuple(
    fc.constantFrom("drop", "repeat", "swap", "field"),
    index,
    index,
    fc.jsonValue({ maxDepth: 1 }),
  );
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(harm, { minLength: 1, maxLength: 3 }), async (harms) => {
      const events = JSON.parse(whole);
      for (const [kind, first, second, value] of harms) {
        const [a, b] = [first % events.length, second % events.length];
        const fields = Object.keys(events[a]).filter((name) => !["type", "event", "at"].includes(name));
        if (kind === "drop") events.splice(a, 1);
        else if (kind === "repeat") events.splice(b, 0, { ...events[a] });
        else if (kind === "swap") [events[a], events[b]] = [events[b], events[a]];
        else events[a][fields[second % fields.length]] = value;
      }
      try {
        run.journal.committed.events = await run.journal.parse(events.map((event) => JSON.stringify(event)));
        run.refold();
        runJson(run);
        outcomes.add("opened");
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        outcomes.add("damaged");
      }
    }),
    { seed: 9, numRuns: 600 },
  );
  expect(outcomes.size).toBe(2);
});

test.each(["checkout", "worktree"])("a run that 0.1.0 left in a %s goes on there", async (where) => {
  const repo = cloneWithRun("0.1.0");
  const [{ run }] = (await repo.baton("runs", "--json")).json;
  // The clone that made a snapshot has its commit.
  await repo.baton("changes", run);
  const events = repo.git("grep", "-h", '"type":"snapshot"', `refs/baton/runs/sample/${run}`, "--", "events");
  const holds = [JSON.parse(events.split("\n").at(-1)).snapshot.commit];
  const worktree = where === "worktree" ? join(scratchDir(), "sample") : undefined;
  if (worktree) repo.git("worktree", "add", "-q", "--detach", worktree);
  // The note of a run's folder, with the fields that 0.1.0 wrote.
  const note = {
    checkout: "../../../..",
    worktree,
    holds,
    older: [],
    prepared: true,
    leftOn: worktree ? "HEAD" : "main",
  };
  repo.write({ [`.git/baton/runs/${run}/place.json`]: JSON.stringify(note) });
  expect((await repo.baton("resume", run, "--json")).json).toMatchObject({
    waiting: [{ kind: "approve" }],
    workspace: worktree ?? repo.dir,
  });
});
