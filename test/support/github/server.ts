// A stand-in for GitHub on loopback: git over HTTP, and the REST routes in routes/.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { scratchDir } from "../scratch.ts";
import { Artifacts } from "./artifacts.ts";
import { serveGit, serverGitEnvironment } from "./git-http.ts";
import { Reply, refuse } from "./replies.ts";
import { Repository } from "./repository.ts";
import { answerRest } from "./rest.ts";

const RANK = { none: 0, read: 1, write: 2, admin: 3 };

export async function startGitHub() {
  const github = new GitHub();
  const server = createServer((request, response) => github.serve(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  github.url = `http://127.0.0.1:${server.address().port}`;
  github.apiUrl = `${github.url}/api/v3`;
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (github.mistakes.length > 0) throw github.mistakes[0];
  });
  return github;
}

class GitHub {
  dir = scratchDir();
  gitEnv = serverGitEnvironment(this.dir);
  /** By `owner/name` in lower case. */
  repositories = new Map();
  /** API calls so far, each as `METHOD /path`. */
  requests = [];
  /** Pushes so far, each as `{repo, login, refs}`. */
  pushes = [];
  /** Lower it to make short lists take several pages. */
  largestPage = 100;
  /** Unknown routes, and requests or replies that break GitHub's schema. Any of them fails the test. */
  mistakes = [];
  /** What an address that the API redirects to gives, by its path. */
  downloads = new Map();
  artifacts = new Artifacts(this);
  #accounts = new Map();
  #tokens = new Map();
  #faults = [];
  #lastId = 1000;

  nextId() {
    return ++this.#lastId;
  }

  now() {
    return new Date().toISOString().replace(/\.\d+/, "");
  }

  /** `{login, id, type, token}`, made on first use. A login that ends in `[bot]` is an App's. */
  account(login) {
    if (!this.#accounts.has(login)) {
      const account = { login, id: this.nextId(), type: login.endsWith("[bot]") ? "Bot" : "User" };
      this.#accounts.set(login, Object.assign(account, { token: this.issueToken(account) }));
    }
    return this.#accounts.get(login);
  }

  /** An App's token has a `grant`: `{repo, permissions}`. */
  issueToken(account, grant) {
    const token = `token-${randomBytes(12).toString("hex")}`;
    this.#tokens.set(token, { ...account, grant });
    return token;
  }

  /** `from` is a folder whose branches it starts with, and whose `origin` it becomes. The owner is an admin. */
  addRepository(fullName, { from, writers = [], ...fields } = {}) {
    const repo = Object.assign(new Repository(this, fullName), fields);
    this.repositories.set(fullName.toLowerCase(), repo);
    for (const login of writers) repo.roles.set(login, "write");
    if (from) {
      repo.receive(from);
      from.git("config", "remote.origin.url", `${repo.url}.git`);
      from.git("config", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*");
    }
    return repo;
  }

  /** Points the CLI at the stand-in. With a login, the CLI and git are signed in as that person. */
  env(login) {
    const urls = { GITHUB_SERVER_URL: this.url, GITHUB_API_URL: this.apiUrl, GIT_TERMINAL_PROMPT: "0" };
    if (!login) return urls;
    const { token } = this.account(login);
    const helper = `!f() { echo username=${login}; echo password=${token}; }; f`;
    return {
      ...urls,
      GH_TOKEN: token,
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "credential.helper",
      GIT_CONFIG_VALUE_0: helper,
    };
  }

  /**
   * Spoils the next requests whose `METHOD /path` matches; a push is `POST /owner/name/git-receive-pack`.
   * `status` is the answer, or "drop" to hang up. With `after: true` the request takes effect first.
   * `before` is awaited as the request arrives; given alone, it spoils nothing.
   */
  fault(pattern, { times = 1, skip = 0, ...what }) {
    this.#faults.push({ pattern, times, skip, ...what });
  }

  may(actor, repo, scope, level, role = level) {
    if (!actor?.grant) return RANK[repo.roleOf(actor?.login)] >= RANK[role];
    if (level === "read" && !repo.private && (scope === "contents" || scope === "metadata")) return true;
    const held = scope === "metadata" ? "read" : (actor.grant.permissions[scope] ?? "none");
    return actor.grant.repo === repo && RANK[held] >= RANK[level];
  }

  async serve(request, response) {
    const url = new URL(request.url, this.url);
    const body = await request.toArray().then(Buffer.concat, () => undefined);
    if (!body) return;
    const isApi = url.pathname.startsWith("/api/");
    const path = isApi ? url.pathname.replace(/^\/api(\/v3)?/, "") : url.pathname.replace(/\.git(?=\/)/, "");
    const name = `${request.method} ${path}`;
    if (isApi) this.requests.push(name);
    const fault = this.#faults.find((one) => one.times > 0 && one.pattern.test(name) && one.skip-- <= 0);
    if (fault) fault.times--;
    let reply = new Reply(500);
    try {
      await fault?.before?.();
      if (!fault?.status || fault.after) {
        const call = { github: this, method: request.method, path, url, request, body };
        const signed = () => ({ ...call, actor: this.#actorOf(request) });
        if (isApi) reply = answerRest({ ...signed(), text: body.toString() });
        else if (this.downloads.has(path)) reply = new Reply(200, this.downloads.get(path));
        else reply = this.artifacts.serves(path) ? this.artifacts.answer(call) : await this.#answerGit(signed());
      }
    } catch (error) {
      if (!(error instanceof Reply)) this.mistakes.push(error);
      reply = error instanceof Reply ? error : new Reply(400, { message: error.message });
    }
    if (fault?.status === "drop") return response.destroy();
    if (fault?.status) reply = new Reply(fault.status, { message: fault.message ?? "Server Error" }, fault.headers);
    const isJson = reply.body !== undefined && !Buffer.isBuffer(reply.body);
    response.writeHead(reply.status, { ...(isJson && { "content-type": "application/json" }), ...reply.headers });
    response.end(isJson ? JSON.stringify(reply.body) : reply.body);
  }

  #actorOf(request) {
    const headers = request.headersDistinct.authorization ?? [];
    if (headers.length > 1) refuse(400, 'Duplicate header: "Authorization"');
    if (headers.length === 0) return undefined;
    const [scheme, value] = headers[0].split(" ");
    const token = /^basic$/i.test(scheme) ? Buffer.from(value, "base64").toString().split(":")[1] : value;
    return this.#tokens.get(token) ?? refuse(401, "Bad credentials");
  }

  #answerGit({ path, url, actor, body, request }) {
    const [, owner, name, ...rest] = path.split("/");
    const repo = this.repositories.get(`${owner}/${name}`.toLowerCase()) ?? refuse(404, "Repository not found.");
    const isPush = `${path}${url.search}`.endsWith("git-receive-pack");
    if (!this.may(actor, repo, "contents", isPush ? "write" : "read")) {
      throw actor
        ? new Reply(403, { message: "Permission denied" })
        : new Reply(401, {}, { "www-authenticate": 'Basic realm="GitHub"' });
    }
    const refs = [
      ...body
        .toString("latin1", 0, 65_536)
        .matchAll(/[0-9a-f]{40} [0-9a-f]{40} (refs\/[!-~]+?)(?=\0|00[0-9a-f]{2}[0-9a-f]{40} |0000(?:PACK|$))/g),
    ];
    if (isPush && refs.length > 0)
      this.pushes.push({ repo: repo.fullName, login: actor.login, refs: refs.map((match) => match[1]) });
    return serveGit({ repo, path: `/${rest.join("/")}`, url, request, body, actor });
  }
}
