// Finds the folders that hold the person's tools, wherever they are installed, and leaves out the rest of their HOME.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { isInside } from "../../base/paths.js";
import type { Environment } from "../../base/process-spec.js";

/** In HOME: where version managers keep what their shims start, and browsers that test tools download. */
const MANAGED = `.asdf .tool-versions .bun/bin .cargo/bin .rustup .deno/bin .fnm .goenv .jenv .nodenv .nvm .pyenv .rbenv
  .rvm .sdkman/candidates .volta .local/lib .local/share/fnm .local/share/mise .local/share/pnpm/global
  .local/share/uv/python .cache/ms-playwright .cache/puppeteer .cache/Cypress`.split(/\s+/);

/** Variables that name a tool's folder, or the certificates that the machine trusts. */
const NAMING =
  `ANDROID_HOME ASDF_DATA_DIR ASDF_DIR CONDA_PREFIX DOTNET_ROOT GOROOT GRADLE_HOME JAVA_HOME M2_HOME MAVEN_HOME
  MISE_DATA_DIR NVM_DIR PLAYWRIGHT_BROWSERS_PATH PYENV_ROOT RBENV_ROOT RUNNER_TOOL_CACHE RUSTUP_HOME VIRTUAL_ENV
  VOLTA_HOME CARGO_HTTP_CAINFO CURL_CA_BUNDLE GIT_SSL_CAINFO NODE_EXTRA_CA_CERTS PIP_CERT REQUESTS_CA_BUNDLE
  SSL_CERT_DIR SSL_CERT_FILE GITHUB_EVENT_PATH`.split(/\s+/);

/** Their links lead only to other parts of the system, and there are thousands. */
const PACKAGED = ["/usr/bin", "/usr/sbin", "/bin", "/sbin"];
const MOST_LINKS = 40;

export interface Machine {
  /** Baton's own environment. A step's may hold what an agent said. */
  env: Environment;
  home: string;
  /** The person's checkout. */
  checkout: string;
  /** Steps write here, so no link in it is followed. */
  workspace: string;
}

export function toolchainFolders(machine: Machine): string[] {
  const { env, home } = machine;
  const onPath = [...new Set(env.PATH?.split(delimiter))].filter((folder) => isShareable(folder, machine));
  const links = onPath
    .filter((folder) => !PACKAGED.includes(folder) && statSync(folder).isDirectory())
    .flatMap((folder) =>
      readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
        entry.isSymbolicLink() ? join(folder, entry.name) : [],
      ),
    );
  const folders = [
    ...onPath.flatMap((folder) =>
      [folder, realpathSync.native(folder)].map((form) => installationOf(form, machine) ?? form),
    ),
    ...[process.execPath, ...links].flatMap((program) => programFolders(program, machine)),
    ...MANAGED.map((name) => join(home, name)),
    ...NAMING.flatMap((name) => env[name] ?? []),
  ];
  return [...new Set(folders)].filter((path) => isShareable(path, machine)).map((path) => resolve(path));
}

/** What a program needs to start: each link on the way to it, and the installation that it is part of. */
export function programFolders(program: string, machine: Machine, linksLeft = MOST_LINKS): string[] {
  if (linksLeft === 0 || !isShareable(program, machine)) return [];
  // A command's `> /dev/null` names no program, and a device that is mounted as one cannot be opened.
  if (!statSync(program).isFile() || isInside(program, "/dev")) return [];
  const own = installationOf(dirname(program), machine) ?? program;
  if (!lstatSync(program).isSymbolicLink()) return [own];
  const target = resolve(realpathSync.native(dirname(program)), readlinkSync(program));
  return [own, ...programFolders(target, machine, linksLeft - 1)];
}

/** The folder that was installed as a whole, if these programs are part of one. */
function installationOf(programs: string, machine: Machine): string | undefined {
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(programs)?.[0];
  if (packages) return packages;
  const prefix = dirname(programs);
  const has = (name: string) => existsSync(join(prefix, name));
  // A project has bin and lib too, and ~/.local also holds every program's data.
  const isPersonal = has(".git") || prefix === join(machine.home, ".local");
  const isPrefix = /^s?bin$/.test(basename(programs)) && ["lib", "libexec", "pkg/tool", "pyvenv.cfg"].some(has);
  return isPrefix && !isPersonal && isShareable(prefix, machine) ? prefix : undefined;
}

function isShareable(path: string, { home, checkout, workspace }: Machine): boolean {
  if (!isAbsolute(path) || isInside(path, workspace) || !existsSync(path)) return false;
  const real = realpathSync.native(path);
  const holdsPrivate = [home, checkout, tmpdir(), "/tmp", "/run"].some((folder) => isInside(folder, real));
  return !holdsPrivate && !isInside(real, workspace);
}
