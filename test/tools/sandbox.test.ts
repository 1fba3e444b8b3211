// Real toolchains in the sandbox, with no setting of Baton's. Each installs a dependency from a registry that only the
// machine's proxy knows; one loopback server plays both.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { project } from "../runtime/support.ts";
import { backendAt, DIALECTS } from "../support/backends.ts";
import { inTurn, modelServer } from "../support/model-server.ts";
import { confined, locate, serve } from "../support/sandbox.ts";
import { Folder, scratchDir } from "../support/scratch.ts";

const REGISTRY = "http://registry.invalid";
const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}<packaging>pom</packaging></project>`;
const PARENT = "<groupId>demo</groupId><artifactId>dep</artifactId><version>1</version>";

function archive(files, ...command) {
  const folder = new Folder(scratchDir(), {}).write(files);
  execFileSync(
    command[0],
    [...command.slice(1), "archive", ...new Set(Object.keys(files).map((name) => name.split("/")[0]))],
    { cwd: folder.dir },
  );
  return readFileSync(folder.path("archive"));
}

function registry() {
  const crate = archive(
    {
      "dep-1.0.0/Cargo.toml": '[package]\nname = "dep"\nversion = "1.0.0"\n',
      "dep-1.0.0/src/lib.rs": 'pub const SAYS: &str = "crate";',
    },
    "tar",
    "czf",
  );
  const wheel = {
    "dep/__init__.py": 'SAYS = "wheel"',
    "dep-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n",
    "dep-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "dep-1.0.dist-info/RECORD": "",
  };
  const version = { name: "dep", version: "1.0.0" };
  return {
    "/npm/dep": JSON.stringify({
      name: "dep",
      "dist-tags": { latest: "1.0.0" },
      time: { "1.0.0": "2020-01-01T00:00:00Z" },
      versions: { "1.0.0": { ...version, dist: { tarball: `${REGISTRY}/npm/dep.tgz` } } },
    }),
    "/npm/dep.tgz": archive(
      { "package/package.json": JSON.stringify(version), "package/index.js": 'module.exports = "tarball"' },
      "tar",
      "czf",
    ),
    "/pypi/dep/": '<a href="dep-1.0-py3-none-any.whl">dep-1.0-py3-none-any.whl</a>',
    "/pypi/dep/dep-1.0-py3-none-any.whl": archive(wheel, "python3", "-m", "zipfile", "-c"),
    "/cargo/config.json": JSON.stringify({ dl: `${REGISTRY}/cargo/crates` }),
    "/cargo/3/d/dep": JSON.stringify({
      name: "dep",
      vers: "1.0.0",
      deps: [],
      features: {},
      cksum: createHash("sha256").update(crate).digest("hex"),
    }),
    "/cargo/crates/dep/1.0.0/download": crate,
    "/maven/demo/dep/1/dep-1.pom": pom(PARENT),
  };
}

/** With the folders that the machine's tools are in on its PATH, as a person has them. */
function withTools(repo, ...names) {
  repo.env.PATH = [...new Set([repo.env.PATH, ...names.map((name) => dirname(locate(name))), "/usr/bin", "/bin"])].join(
    ":",
  );
  return repo;
}

test("npm, Yarn, Python in a virtual environment, cargo, Maven and make install a dependency and run", async () => {
  const files = registry();
  const proxy = await serve(({ url }, response) => {
    const body = files[url.replace(REGISTRY, "")];
    response
      .writeHead(body ? 200 : 404, { "content-type": url.endsWith("/") ? "text/html" : "application/json" })
      .end(body);
  });
  // Yarn asks for a tunnel even to an http address.
  proxy.server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    proxy.server.emit("connection", socket);
  });
  const commands = {
    npm: `npm install --silent dep; node -p 'require("dep")'`,
    yarn: `cd berry; yarn.js add dep >&2; yarn.js node -p 'require("dep")'`,
    python: 'python3 -m venv .venv; .venv/bin/pip -q install dep; .venv/bin/python -c "import dep; print(dep.SAYS)"',
    cargo: "cargo run -q",
    maven: "mvn -q -B validate > /dev/null; ls ~/.m2/repository/demo/dep/1/*.pom | xargs basename",
    make: "make -s",
  };
  const steps = Object.entries(commands).map(([id, command]) => ({ id, command, on_fail: "skip" }));
  const repo = project(
    steps,
    { sandbox: true },
    {
      "package.json": "{}",
      "berry/package.json": "{}",
      "berry/yarn.lock": "",
      "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\ndep = "1"\n',
      "src/main.rs": 'fn main() { println!("{}", dep::SAYS) }',
      "pom.xml": pom(`<parent>${PARENT}<relativePath/></parent><artifactId>app</artifactId>`),
      Makefile: "all:\n\tcc -o made made.c\n\t./made\n",
      "made.c": '#include <stdio.h>\nint main() { puts("compiled"); }',
      ".gitignore": "node_modules\n.venv\ntarget\n",
    },
  );
  new Folder(repo.env.HOME, {}).write({
    ".npmrc": `registry=${REGISTRY}/npm/\naudit=false\nupdate-notifier=false\n`,
    ".yarnrc.yml": `npmRegistryServer: ${REGISTRY}/npm\nunsafeHttpWhitelist: [registry.invalid]\nenableTelemetry: false\n`,
    ".config/pip/pip.conf": `[global]\nindex-url = ${REGISTRY}/pypi\ntrusted-host = registry.invalid\ndisable-pip-version-check = true\n`,
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${REGISTRY}/cargo/"\n`,
    ".m2/settings.xml": `<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>${REGISTRY}/maven</url></mirror></mirrors></settings>`,
  });
  Object.assign(withTools(confined(repo), "npm", "python3", "cargo", "mvn", "make").env, {
    HTTP_PROXY: proxy.url,
    HTTPS_PROXY: proxy.url,
    // The test's HOME is not the one that these were installed in.
    RUSTUP_HOME: `${homedir()}/.rustup`,
    PYENV_ROOT: `${homedir()}/.pyenv`,
    MAVEN_OPTS: `-Duser.home=${repo.env.HOME}`,
  });
  repo.env.PATH += `:${realpathSync(`${import.meta.dirname}/../../node_modules/@yarnpkg/cli-dist/bin`)}`;
  const run = await repo.json("run", "w");
  expect(Object.values(run.steps).map(({ sandboxed, output, error }) => error ?? (sandboxed && output))).toEqual([
    "tarball",
    "tarball",
    "wheel",
    "crate",
    "dep-1.pom",
    "compiled",
  ]);
});

test("an agent starts a dev server with one command, and opens it in Chromium with the next", async () => {
  const { run } = DIALECTS.openai;
  const flags =
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
  const server = await modelServer(
    inTurn(
      run("mkfifo /tmp/ready; node server.js > /tmp/ready 2>&1 & read < /tmp/ready"),
      run(
        `chromium ${flags} ${process.getuid() === 0 ? "--no-sandbox" : ""} --dump-dom http://localhost:3000 2>/dev/null > page.html`,
      ),
      "Done.",
    ),
  );
  const repo = project(
    [{ id: "look", type: "agent", prompt: "Look.", toolsets: ["terminal"] }],
    { workspace: "checkout" },
    {
      "server.js": `require("http").createServer((_, r) => r.setHeader("content-type", "text/html").end("<script>document.write(6 * 7)</script>")).listen(3000, () => console.log())`,
    },
  );
  repo.commit({
    "baton.yaml": stringify({ backend: "model", backends: { model: backendAt(repo, "openai", server) } }),
  });
  const { steps } = await withTools(confined(repo), "chromium").json("run", "w");
  expect(steps.look).toMatchObject({ status: "success", sandboxed: true });
  expect(repo.read("page.html")).toContain("42");
});
