// The package registries that the machine is set to use, and its settings for them less every password.
import { join } from "node:path";
import type { Environment } from "../../base/process-spec.js";
import { withoutCredentials } from "../../base/secrets/credentials.js";
import { readTextIfPresent } from "../../workflow/project/files.js";

interface Ecosystem {
  /** Where the step finds each file in its HOME, and where the person may keep it instead. */
  files: Record<string, (env: Environment) => string | undefined>;
  systemFiles?: string[];
  variables?: RegExp;
  /** Matches a setting that replaces the public registry. */
  replaces: RegExp;
  hosts: string[];
  /** In HOME. A step starts with what these hold. */
  caches: string[];
}

const usualPlace = () => undefined;
export const MAVEN_SETTINGS = ".m2/settings.xml";

const ECOSYSTEMS: Ecosystem[] = [
  {
    files: {
      ".npmrc": (env) => env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG,
      ".yarnrc": usualPlace,
      ".yarnrc.yml": usualPlace,
    },
    systemFiles: ["/etc/npmrc", "/usr/etc/npmrc", "/usr/local/etc/npmrc"],
    variables: /^(npm_config_.*|yarn_.*|corepack_npm_)registry(_server)?$/i,
    replaces: /^(npm_config_)?registry *=/im,
    hosts: ["registry.npmjs.org", "registry.yarnpkg.com"],
    caches: [".npm/_cacache", ".cache/node/corepack", ".yarn/berry/cache"],
  },
  {
    files: {
      ".config/pip/pip.conf": (env) => env.PIP_CONFIG_FILE,
      ".pip/pip.conf": usualPlace,
      ".config/uv/uv.toml": usualPlace,
    },
    systemFiles: ["/etc/pip.conf"],
    variables: /^(PIP|UV)_.*(INDEX|INDEX_URL|FIND_LINKS)$/,
    replaces: /^(PIP_)?index[-_]url *[=:]/im,
    hosts: ["pypi.org", "files.pythonhosted.org"],
    caches: [".cache/pip"],
  },
  {
    files: { ".cargo/config.toml": (env) => env.CARGO_HOME && join(env.CARGO_HOME, "config.toml") },
    variables: /^CARGO_REGISTRIES_.*_INDEX$/,
    replaces: /^replace-with *=/m,
    hosts: ["index.crates.io", "static.crates.io"],
    caches: [".cargo/registry", ".cargo/git"],
  },
  {
    files: { [MAVEN_SETTINGS]: usualPlace },
    systemFiles: ["/etc/maven/settings.xml"],
    replaces: /<mirrorOf>\s*(\*|central)\s*</,
    hosts: ["repo.maven.apache.org", "repo1.maven.org", "plugins.gradle.org", "plugins-artifacts.gradle.org"],
    caches: [".m2/repository", ".m2/wrapper", ".gradle/caches", ".gradle/wrapper"],
  },
  {
    files: { ".config/go/env": usualPlace },
    variables: /^GOPROXY$/,
    replaces: /^GOPROXY=/m,
    hosts: ["proxy.golang.org", "sum.golang.org"],
    caches: ["go/pkg/mod"],
  },
  {
    files: { ".gemrc": usualPlace },
    replaces: /^:sources:/m,
    hosts: ["rubygems.org", "index.rubygems.org"],
    caches: [],
  },
];

export const CACHES = ECOSYSTEMS.flatMap(({ caches }) => caches);

export interface Registries {
  /** `host:port`, or a bare host for the web's two ports. */
  hosts: string[];
  /** Texts, by their paths in HOME. */
  files: Record<string, string>;
  /** Texts, by their absolute paths, for those of the system's that hold a password or a proxy. */
  systemFiles: Record<string, string>;
  /** A proxy that one of the files names. */
  proxy?: string;
}

const COMMENT = /<!--.*?-->|^[ \t]*[#;][^\n]*/gms;
/** A step's only proxy is Baton's, which goes on through this one. */
const PROXY_SETTING = /^[ \t]*(?:https?[-_]?)?proxy *[=:] *"?(http[^\s"]+).*$/gim;
const ADDRESS = /(?<!xmlns(?::\w+)?="|schemaLocation="[^"]{0,200})https?:\/\/[^\s"'<>,|]+/g;

/** A project's own files are not asked: an agent could name any host there. */
export function findRegistries(env: Environment, home: string): Registries {
  const found: Registries = { hosts: [], files: {}, systemFiles: {} };
  const read = (path: string) => readTextIfPresent(path)?.replace(COMMENT, "");
  const cleaned = (text: string) => {
    found.proxy ??= [...text.matchAll(PROXY_SETTING)][0]?.[1];
    return withoutCredentials(text.replace(PROXY_SETTING, ""));
  };
  for (const { files, systemFiles = [], variables, replaces, hosts } of ECOSYSTEMS) {
    const texts: string[] = [];
    for (const [name, elsewhere] of Object.entries(files)) {
      const text = read(elsewhere(env) ?? join(home, name));
      if (text === undefined) continue;
      found.files[name] = cleaned(text);
      texts.push(found.files[name]);
    }
    for (const path of systemFiles) {
      const text = read(path) ?? "";
      if (cleaned(text) !== text) found.systemFiles[path] = cleaned(text);
      texts.push(cleaned(text));
    }
    for (const [name, value] of Object.entries(env)) if (value && variables?.test(name)) texts.push(`${name}=${value}`);
    const settings = texts.join("\n").replace(/<mirror>(?:(?!<\/mirror>).)*<blocked>true.*?<\/mirror>/gs, "");
    found.hosts.push(...(replaces.test(settings) ? [] : hosts), ...(settings.match(ADDRESS) ?? []).flatMap(hostOf));
  }
  // pip's index is on one host, and its files on another.
  if (found.hosts.includes("pypi.org:443")) found.hosts.push("files.pythonhosted.org");
  return found;
}

function hostOf(address: string): string[] {
  if (!URL.canParse(address)) return [];
  const { hostname, port, protocol } = new URL(address);
  return [`${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
}
