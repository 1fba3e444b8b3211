import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { withoutCredentials } from "../../../src/base/secrets/credentials.js";
import { isWithin, scopeOf } from "../../../src/runtime/sandbox/hosts.js";
import { outermost } from "../../../src/runtime/sandbox/mounts.js";
import { findRegistries } from "../../../src/runtime/sandbox/registries.js";
import { hidePrivateFiles, SYSTEM_FOLDERS } from "../../../src/runtime/sandbox/system.js";
import { toolchainFolders } from "../../../src/runtime/sandbox/toolchains.js";
import { sharedVariables, withheldVariables } from "../../../src/runtime/sandbox/variables.js";
import { Folder, scratchDir } from "../../support/scratch.ts";

const folder = (files) => new Folder(scratchDir(), {}).write(files);

test("a host is matched whole, with its port, and only the public web is open to `web`", () => {
  const rules = {
    named: ["api.example.com", "*.cdn.example", "db.example:5432", "10.0.0.5"],
    registries: ["mirror.example:8080"],
    web: false,
  };
  const scope = (host, port = 443, web = false) => scopeOf({ ...rules, web }, { host, port });
  expect([scope("api.example.com"), scope("a.b.cdn.example", 80), scope("db.example", 5432)]).toEqual(
    Array(3).fill("remote"),
  );
  expect([scope("10.0.0.5"), scope("mirror.example", 8080), scope("other.example", 443, true)]).toEqual([
    "any",
    "any",
    "public",
  ]);
  for (const refused of [
    ["xapi.example.com"],
    ["api.example.com.evil.example"],
    ["api.example.com", 22],
    ["evilcdn.example"],
    ["db.example"],
  ])
    expect(scope(...refused), String(refused)).toBeUndefined();

  const local = [
    "127.0.0.1",
    "127.9.9.9",
    "0.0.0.0",
    "169.254.1.1",
    "::1",
    "::",
    "::ffff:127.0.0.1",
    "::ffff:a9fe:101",
    "fe80::1",
  ];
  const remote = [
    "10.1.2.3",
    "172.31.0.1",
    "192.168.0.1",
    "100.64.0.1",
    "fd12::1",
    "::ffff:10.0.0.1",
    "64:ff9b::a00:1",
  ];
  const open = ["203.0.113.7", "172.32.0.1", "2001:db8::1"];
  const all = [...local, ...remote, ...open];
  expect(all.filter((address) => isWithin("remote", address))).toEqual([...remote, ...open]);
  expect(all.filter((address) => isWithin("public", address))).toEqual(open);
});

test("the machine's registries replace the public ones, and their settings lose every password", () => {
  const home = folder({
    ".npmrc":
      "registry=https://npm.example/\r\n//npm.example/:_authToken=SECRET\r\n//npm.example/:_auth=SECRET\n//ci.example/:_authToken=${NPM_TOKEN}\nhttps-proxy=http://me:SECRET@proxy.example:3128\n; registry=https://old.example/\n",
    ".config/pip/pip.conf": "[global]\nindex-url = https://me:SECRET@pypi.example:8443/simple\n",
    ".cargo/config.toml":
      '[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+http://127.0.0.1:9000/"\ntoken = "SECRET"\n',
    ".m2/settings.xml":
      '<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0"><servers><server><password>SECRET</password></server></servers><mirrors><mirror><mirrorOf>*</mirrorOf><url>https://maven.example/all</url></mirror></mirrors></settings>',
  });
  const { hosts, files, proxy } = findRegistries({ GOPROXY: "https://go.example,direct" }, home.dir);
  expect(hosts).toEqual(
    expect.arrayContaining([
      "npm.example:443",
      "pypi.example:8443",
      "127.0.0.1:9000",
      "maven.example:443",
      "go.example:443",
    ]),
  );
  expect(hosts.join()).not.toMatch(/npmjs|pypi\.org|crates\.io|apache|golang|old\.example|proxy\.example/);
  expect(Object.values(files).join()).not.toContain("SECRET");
  expect([files[".npmrc"], proxy]).toEqual([
    expect.stringContaining("${NPM_TOKEN}"),
    "http://me:SECRET@proxy.example:3128",
  ]);
});

test.each([
  ['"//npm.example/:_authToken" "SECRET"\nregistry "https://npm.example/"', '\nregistry "https://npm.example/"'],
  ["//npm.example:8443/a/:_password=SECRET:b=c\n@own:registry=r", "\n@own:registry=r"],
  [":rubygems_api_key: SECRET\npassword:SECRET SECRET", "\n"],
  ["cafile=\n  _auth=SECRET", "cafile=\n"],
  ["_authToken SECRET\nalways 1", "\nalways 1"],
  ['own = { index = "i", token = "SECRET" }', 'own = { index = "i"}'],
  ["own = { token = 'SECRET', index = 'i' }", "own = { index = 'i' }"],
  ['own: {npmAuthToken: SECRET, npmRegistryServer: "r"}', 'own: { npmRegistryServer: "r"}'],
  ['token = """\nSECRET"""\nindex = "i"', '\nindex = "i"'],
  ["own:\n  npmAuthToken: >-\n    SECRET\n  npmRegistryServer: r", "own:\n\n  npmRegistryServer: r"],
  ["own:\n  'npmAuthToken':\n    SECRET\n  npmRegistryServer: r", "own:\n\n  npmRegistryServer: r"],
  ["a:\n  b:\n    npmAuthIdent: me:SECRET\n    c: d", "a:\n  b:\n\n    c: d"],
])("the settings %j lose their secret, and keep the rest", (text, kept) => {
  expect(withoutCredentials(text)).toBe(kept);
});

test("a variable with an ordinary name stays outside if its value gives it away", () => {
  const ordinary = {
    CFLAGS: "-O2 -DLEVEL=verbose",
    JAVA_OPTS: "-Dfile.encoding=UTF-8",
    SITE: "https://x.example/?page=contents",
  };
  const secret = {
    HUB: `ghp_${"a1".repeat(18)}`,
    DATABASE: "jdbc:postgresql://db.example/app?user=me&password=hunter22",
    SQL: "Server=db.example;Uid=me;Pwd=hunter22;",
    STORAGE: "AccountName=me;AccountKey=aGlkZGVuLWtleQ==",
  };
  expect(sharedVariables({ ...ordinary, ...secret })).toEqual(ordinary);
  expect(withheldVariables({ ...ordinary, ...secret })).toEqual(Object.keys(secret));
});

test("toolchains are installations, never a HOME, a project or what a step can write", () => {
  const home = folder({
    "node/v20/bin/node": "",
    "node/v20/lib/x": "",
    ".local/bin/tool": "",
    ".local/lib/x": "",
    ".local/share/keyrings/x": "",
    "rails/bin/rails": "",
    "rails/lib/x": "",
    "rails/.git/HEAD": "",
    "bin/x": "",
    "lib/x": "",
    "project/node_modules/.bin/x": "",
  });
  const PATH = ["node/v20/bin", ".local/bin", "rails/bin", "bin", ".", "project/node_modules/.bin", "missing"]
    .map((name) => home.path(name))
    .join(":");
  const machine = {
    env: { PATH: `${PATH}:.:/tmp:/` },
    home: home.dir,
    checkout: home.path("project"),
    workspace: home.path("project"),
  };
  const found = outermost(toolchainFolders(machine), SYSTEM_FOLDERS).filter(
    (path) => !process.execPath.startsWith(`${path}/`) || home.dir.startsWith(path),
  );
  expect(found.toSorted()).toEqual(
    [".local/bin", ".local/lib", "bin", "node/v20", "rails/bin"].map((name) => home.path(name)),
  );
});

test("what only its owner may read in the system's settings is covered", () => {
  const etc = folder({ hosts: "", shadow: "", "ssl/certs/a": "", "ssl/private/key": "" });
  chmodSync(etc.path("shadow"), 0o640);
  chmodSync(etc.path("ssl/private"), 0o700);
  expect(hidePrivateFiles(etc.dir).map(({ path }) => path)).toEqual([etc.path("shadow"), etc.path("ssl/private")]);
});
