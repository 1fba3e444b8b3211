import { expect, test } from "vitest";
import { Git } from "../../../src/clients/git/git.ts";
import { connect, gitCredentials } from "../../../src/clients/github/client.ts";
import { marker, upsertComment } from "../../../src/clients/github/comments.ts";
import { connectFromCheckout, findToken, parseRemote } from "../../../src/clients/github/local.ts";
import { startGitHub } from "../../support/github/server.ts";
import { cleanEnvironment, Folder, scratchRepo } from "../../support/scratch.ts";

async function setUp() {
  const server = await startGitHub();
  const folder = scratchRepo({ "a.txt": "a" });
  const repo = server.addRepository("acme/app", { from: folder, writers: ["alice"] });
  repo.addIssue({ user: "alice" });
  const as = (token) => connect(token, { owner: "acme", repo: "app" }, server.env());
  return { server, folder, repo, as, github: as(repo.actionsToken()) };
}

const note = (body) => ({ issue: 1, key: "note", body });

test("a comment is updated in place, on whatever page it is, and others' markers do not count", async () => {
  const { server, repo, github } = await setUp();
  server.largestPage = 2;
  for (const user of ["mallory", "other[bot]", "alice"]) repo.addComment(1, user, `${marker("note")}\nforged`);
  repo.addComment(1, "github-actions[bot]", `quoted: ${marker("note")}`);
  const first = await upsertComment(github, note("one"));
  expect(await upsertComment(github, note("two"))).toEqual(first);
  expect(repo.comments.map(({ body }) => body.split("\n")[1])).toEqual([
    "forged",
    "forged",
    "forged",
    undefined,
    "two",
  ]);
});

test.each(["alice", "team-app[bot]"])("%s finds its own comment again", async (login) => {
  const { server, repo, as } = await setUp();
  const grant = login.endsWith("[bot]") ? { repo, permissions: { issues: "write" } } : undefined;
  const github = as(server.issueToken(server.account(login), grant));
  await upsertComment(github, note("one"));
  await upsertComment(github, note("x".repeat(70_000)));
  expect(repo.comments).toHaveLength(1);
});

test.each([
  ["a 502 after the comment was made", /POST/, { status: 502, after: true }],
  ["a hang-up before it was made", /POST/, { status: "drop" }],
  ["a 500 on the search", /GET/, { status: 500 }],
  ["a secondary rate limit", /POST/, { status: 403, message: "secondary rate limit", headers: { "retry-after": "1" } }],
])("one comment is posted in spite of %s", async (_, pattern, fault) => {
  const { server, repo, github } = await setUp();
  server.fault(pattern, fault);
  await upsertComment(github, note("one"));
  expect(repo.comments).toHaveLength(1);
});

test("a failure names the call and what to do", async () => {
  const { server, repo, github, as } = await setUp();
  await expect(upsertComment(as(repo.actionsToken({})), note("x"))).rejects.toMatchObject({
    message: expect.stringMatching(/403 to POST .*issues\/1\/comments: Resource not accessible/),
    hint: expect.stringContaining("issues=write"),
  });
  await expect(upsertComment(as("stale"), note("x"))).rejects.toMatchObject({
    hint: expect.stringContaining("expired"),
  });
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "2100000000" };
  server.fault(/GET/, { status: 403, message: "API rate limit exceeded", headers });
  await expect(upsertComment(github, note("x"))).rejects.toMatchObject({ hint: expect.stringContaining("until 2036") });
});

test("git signs in with the token, even where the checkout kept another, and may not push Actions files", async () => {
  const { server, folder, repo, github } = await setUp();
  folder.git("config", `http.${server.url}/.extraheader`, "AUTHORIZATION: basic b2xkOm9sZA==");
  const git = new Git(folder.dir, { ...folder.env, ...gitCredentials(github) });
  folder.commit({ "b.txt": "b" });
  await git.text(["push", "origin", "HEAD:refs/heads/topic"]);
  expect(server.pushes).toEqual([{ repo: "acme/app", login: "github-actions[bot]", refs: ["refs/heads/topic"] }]);
  folder.commit({ ".github/workflows/x.yml": "on: push" });
  await expect(git.text(["push", "origin", "HEAD:refs/other/x"])).rejects.toThrow("without `workflows` permission");
  expect(repo.sha("refs/other/x")).toBeUndefined();
});

test("the CLI takes its token from GH_TOKEN, GITHUB_TOKEN or gh, and its repository from origin", async () => {
  const { server, folder } = await setUp();
  const env = cleanEnvironment();
  expect(await findToken(env)).toBeUndefined();
  await expect(connectFromCheckout(folder.dir, { ...env, ...server.env() })).rejects.toThrow("no GitHub token");
  await expect(connectFromCheckout(folder.dir, env)).rejects.toThrow("`origin` is not on github.com");
  new Folder(env.PATH, env).write({ gh: "#!/bin/sh\necho from-gh" });
  expect(await findToken(env)).toBe("from-gh");
  expect(await findToken({ ...env, GH_TOKEN: "", GITHUB_TOKEN: "second" })).toBe("second");
  expect(await findToken({ ...env, GH_TOKEN: "first", GITHUB_TOKEN: "second" })).toBe("first");
  const github = await connectFromCheckout(folder.dir, { ...env, ...server.env("alice") });
  expect((await github.api.rest.repos.get(github.repo)).data.permissions.push).toBe(true);
});

test.each([
  ["https://github.com/acme/app.js.git", "github.com acme app.js"],
  ["https://user:secret@GitHub.com/acme/app/", "github.com acme app"],
  ["git@github.com:acme/app.git", "github.com acme app"],
  ["git@github.com:37signals/app", "github.com 37signals app"],
  ["git@github.com:42/app", "github.com 42 app"],
  ["ssh://git@ssh.github.com:443/acme/app", "ssh.github.com acme app"],
  ["/srv/acme/app.git", ""],
  ["srv/acme/app", ""],
])("the remote %s", (url, expected) => {
  expect(Object.values(parseRemote(url) ?? {}).join(" ")).toBe(expected);
});
