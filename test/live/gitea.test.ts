// Publishes, installs and rates on a real Gitea, started on loopback. `gitea` must be on PATH or in BATON_TOOLS.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync } from "node:fs";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { expect, test, vi } from "vitest";
import { EMPTY_INDEX, greet, person, SETTINGS } from "../features/registry/samples.ts";
import { ACTION, Folder, scratchRepo, start } from "../support/scratch.ts";
import { tool } from "../support/tools.ts";

const NOBODY = 65534;
const FILE = "workflows/greet.yaml";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  server.close();
  return port;
}

async function startGitea(logins) {
  const home = new Folder(undefined, {});
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // Gitea refuses to run as root.
  const ids = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const user = ids.uid ? "nobody" : userInfo().username;
  if (ids.uid) chownSync(home.dir, NOBODY, NOBODY);
  const off = ["mailer", "cron", "cron.update_checker", "actions", "mirror"].map(
    (name) => `[${name}]\nENABLED = false`,
  );
  const settings = [
    `RUN_USER = ${user}\nRUN_MODE = prod\nWORK_PATH = ${home.dir}`,
    `[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nROOT_URL = ${url}/\nDISABLE_SSH = true\nOFFLINE_MODE = true`,
    `[database]\nDB_TYPE = sqlite3\nPATH = ${home.path("gitea.db")}\nSQLITE_JOURNAL_MODE = WAL`,
    "[security]\nINSTALL_LOCK = true",
    "[picture]\nDISABLE_GRAVATAR = true\nENABLE_FEDERATED_AVATAR = false",
    "[openid]\nENABLE_OPENID_SIGNIN = false",
    ...off,
  ];
  home.write({ "app.ini": `${settings.join("\n")}\n` });
  if (ids.uid) chownSync(home.path("app.ini"), NOBODY, NOBODY);
  const options = {
    ...ids,
    cwd: home.dir,
    env: { PATH: process.env.PATH, HOME: home.dir, USER: user, GITEA_WORK_DIR: home.dir },
  };
  const config = ["-c", home.path("app.ini")];
  const gitea = (...args) =>
    execFileSync(tool("gitea"), [...config, ...args], { ...options, encoding: "utf8", stdio: "pipe" });

  gitea("migrate");
  const tokens = new Map();
  for (const login of logins) {
    const account = ["--username", login, "--email", `${login}@example.invalid`, "--must-change-password=false"];
    gitea("admin", "user", "create", ...account, "--password", randomBytes(12).toString("hex"));
    tokens.set(login, gitea("admin", "user", "generate-access-token", "-u", login, "--scopes", "all", "--raw").trim());
  }
  start(tool("gitea"), [...config, "web"], options);
  await vi.waitFor(() => fetch(`${url}/api/healthz`), { timeout: 60_000, interval: 200 });

  return {
    url,
    tokens,
    env: (login) => ({ GITHUB_SERVER_URL: url, GITHUB_API_URL: `${url}/api/v1`, GH_TOKEN: tokens.get(login) }),
    async call(login, method, path, body) {
      const headers = { authorization: `token ${tokens.get(login)}`, "content-type": "application/json" };
      const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      expect(response.ok, text).toBe(true);
      return text && JSON.parse(text);
    },
  };
}

test("a workflow is published, checked, merged, installed, rated and updated on Gitea", async () => {
  const gitea = await startGitea(["acme", "alice", "bob", "carol"]);
  await gitea.call("acme", "POST", "/user/repos", { name: "flows", default_branch: "main" });
  const checkout = scratchRepo(EMPTY_INDEX);
  checkout.git("remote", "add", "origin", `${gitea.url}/acme/flows.git`);
  checkout.git(
    "-c",
    `http.extraheader=Authorization: token ${gitea.tokens.get("acme")}`,
    "push",
    "-q",
    "origin",
    "main",
  );

  const succeeds = async (running) => {
    const result = await running;
    expect(result.code, result.stdout + result.stderr).toBe(0);
    return result;
  };
  const job = (event, payload = {}) => {
    const files = new Folder(undefined, {}).write({ "event.json": JSON.stringify(payload) });
    const env = {
      ...checkout.env,
      ...gitea.env("acme"),
      INPUT_MODE: "registry",
      INPUT_TOKEN: gitea.tokens.get("acme"),
      GITHUB_REPOSITORY: "acme/flows",
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: files.path("event.json"),
    };
    return succeeds(start(process.execPath, [ACTION], { cwd: checkout.dir, env }).done);
  };
  const [alice, bob, carol] = ["alice", "bob", "carol"].map((login) =>
    person(gitea, login, { "baton.yaml": `${SETTINGS}registry: acme/flows\n` }),
  );
  const community = (folder, ...args) => succeeds(folder.baton("community", ...args, "--yes", "--json"));
  const publish = async (text) =>
    (await community(alice.write({ [FILE]: text }), "publish", "greet")).json.pull_request;
  const accept = async ({ number }, version) => {
    const path = `/repos/acme/flows/pulls/${number}`;
    const pushed = (await gitea.call("acme", "GET", "/repos/alice/flows/branches/baton/publish/alice/greet")).commit.id;
    // Gitea updates a pull request, and works out whether it can be merged, in the background.
    const pull_request = await vi.waitUntil(
      async () => {
        const pull = await gitea.call("acme", "GET", path);
        return pull.mergeable && pull.head.sha === pushed && pull;
      },
      { timeout: 30_000, interval: 200 },
    );
    expect((await job("pull_request", { pull_request })).stdout).toContain(
      `greet@${version} may be published by alice`,
    );
    await vi.waitFor(() => gitea.call("acme", "POST", `${path}/merge`, { Do: "squash" }), {
      timeout: 30_000,
      interval: 500,
    });
    await job("push");
  };

  await publish(greet("1.0", { word: "draft" }));
  const pull = await publish(greet("1.0"));
  expect(pull).toMatchObject({ number: 1, updated: true });
  await accept(pull, "1.0");
  await job("schedule");

  await community(bob, "install", "greet");
  expect(bob.read(FILE)).toBe(greet("1.0"));
  await community(bob, "rate", "greet", "1");
  await community(bob, "rate", "greet", "5");
  await community(carol, "rate", "greet", "2");
  const reactions = await gitea.call("acme", "GET", "/repos/acme/flows/issues/2/reactions");
  expect(reactions.map(({ content }) => content).sort()).toEqual(["confused", "heart", "rocket"]);
  await job("schedule");
  expect((await community(carol, "search", "greets")).json).toMatchObject([
    { name: "greet", owner: "alice", rating: 3.5, ratings: 2, installs: 1 },
  ]);

  await accept(await publish(greet("1.1", { word: "hi" })), "1.1");
  await community(bob.write({ [FILE]: greet("1.0", { last: "ciao" }) }), "update");
  expect(bob.read(FILE)).toBe(greet("1.1", { word: "hi", last: "ciao" }));
});
