// Publishes the exported skill with the real clawhub CLI, so it needs npm's registry, and dist/ from `npm run bundle`.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { Folder, ROOT, scratchRepo, start } from "../support/scratch.js";

const CLAWHUB = "clawhub@0.23.3";

/** A stand-in for ClawHub, with the calls that its CLI makes to publish. `published` gets the files by path. */
async function startHub() {
  const [stored, published] = [[], {}];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const reply = {
      "GET /api/v1/whoami": () => ({ user: { handle: "tester" } }),
      "GET /api/v1/resolve": () => ({ match: null, latestVersion: null }),
      "POST /api/v1/skills/-/upload-url": () => ({ uploadUrl: `${url}/upload`, uploadTicket: "ticket" }),
      "POST /upload": () => ({ storageId: String(stored.push(body) - 1) }),
      "POST /api/v1/skills": () => {
        for (const { path, storageId } of JSON.parse(body).files) published[path] = stored[storageId];
        return { ok: true, skillId: "skill", versionId: "version", publicationStatus: "published" };
      },
    }[`${request.method} ${request.url.split("?")[0]}`];
    response.writeHead(reply ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(reply?.() ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, published };
}

test("what clawhub publishes of the exported skill runs a workflow, with only Node and git", async () => {
  const author = new Folder();
  author.cli = join(ROOT, "dist/cli/index.js");
  const baton = (...args) => author.start(...args).done;
  author.write({ "notes/mine.txt": "Mine" });
  expect((await baton("skill", "export", "notes")).stderr).toContain("holds other files");
  await baton("skill", "export", "baton-workflows");
  author.write({ "baton-workflows/scripts/dist/cli/old.js": "" });
  const { files, version } = (await baton("skill", "export", "baton-workflows", "--json")).json;

  const flags = ["--prefix", "tools", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  const env = { ...process.env, npm_config_update_notifier: "false" };
  expect((await start("npm", ["install", ...flags, CLAWHUB], { cwd: author.dir, env }).done).code).toBe(0);
  const { url, published } = await startHub();
  author.write({ "hub.json": JSON.stringify({ registry: url, token: "dummy" }) });
  const hub = { CLAWHUB_REGISTRY: url, CLAWHUB_SITE: url, CLAWHUB_CONFIG_PATH: author.path("hub.json") };
  const args = ["tools/node_modules/.bin/clawhub", "publish", author.path("baton-workflows"), "--version", version];
  const sent = await start(join(process.env.BATON_NODE24, "node"), args, {
    cwd: author.dir,
    env: { ...author.env, ...hub, CLAWHUB_DISABLE_TELEMETRY: "1" },
  }).done;
  expect(Object.keys(published).sort(), sent.stderr).toEqual(files.sort());
  expect(parse(String(published["SKILL.md"]).split("---")[1])).toMatchObject({ name: "baton-workflows", version });

  const copy = new Folder(undefined, {}).write(published);
  const repo = scratchRepo();
  repo.cli = copy.path("scripts/baton.cjs");
  expect((await repo.start("init").done).code).toBe(0);
  expect((await repo.commit().start("run", "hello", "--json").done).json.status).toBe("success");
});
