import type { Command } from "commander";
import { define } from "../define.js";

const REGISTRY = { "--registry <registry>": "owner/repo, a git URL, a path, or `bundled`" };
const READING = { ...REGISTRY, "--offline": "use the cached copy of the registry" };
const MARKERS = { "--markers": "where your edits conflict, write both sides into the file" };
const PR = { "--pr": "open a pull request, and leave the checkout as it is" };

export function addCommunityCommands(program: Command): void {
  const community = program.command("community").description("find, install, publish and rate shared workflows");
  define(community, {
    usage: "list [tag]",
    summary: "list a registry's workflows, best rated first",
    options: READING,
    examples: ["baton community list", "baton community list review --registry acme/workflows"],
    load: async () => (await import("../handlers/community-find.js")).list,
  });
  define(community, {
    usage: "search <words...>",
    summary: "search a registry, in English or Chinese",
    options: READING,
    examples: ["baton community search code review", "baton community search 备份"],
    load: async () => (await import("../handlers/community-find.js")).find,
  });
  define(community, {
    usage: "install <name[@version]>",
    summary: "show what a workflow can do, then add it to this repository",
    options: { ...READING, ...PR, ...MARKERS },
    examples: ["baton community install auto-backup", "baton community install triage@1.2 --pr"],
    load: async () => (await import("../handlers/community-install.js")).install,
  });
  define(community, {
    usage: "outdated [name]",
    summary: "show what newer versions of installed workflows would change",
    options: READING,
    examples: ["baton community outdated"],
    load: async () => (await import("../handlers/community-update.js")).outdated,
  });
  define(community, {
    usage: "update [name]",
    summary: "update installed workflows, keeping your edits",
    options: { ...READING, ...MARKERS },
    examples: ["baton community update", "baton community update triage --markers"],
    load: async () => (await import("../handlers/community-update.js")).update,
  });
  define(community, {
    usage: "publish <workflow>",
    summary: "check and test a workflow, then open a pull request that adds it to a registry",
    options: REGISTRY,
    examples: ["baton community publish triage --registry acme/workflows"],
    load: async () => (await import("../handlers/community-publish.js")).publish,
  });
  define(community, {
    usage: "owners <name>",
    summary: "show who may publish a workflow, or open a pull request that changes it",
    options: { ...REGISTRY, "--add <login>...": "add an owner", "--remove <login>...": "remove an owner" },
    examples: ["baton community owners triage", "baton community owners triage --add octocat"],
    load: async () => (await import("../handlers/community-owners.js")).owners,
  });
  define(community, {
    usage: "rate <name> <stars>",
    summary: "rate a workflow from 1 to 5",
    options: REGISTRY,
    examples: ["baton community rate triage 5"],
    load: async () => (await import("../handlers/community-rate.js")).rateEntry,
  });
  define(community, {
    usage: "export <workflow>",
    summary: "write a workflow and all its versions to a .tgz",
    options: {
      "--out <path>": "a file or a folder (default: the current folder)",
      "--latest": "only the newest version",
    },
    examples: ["baton community export triage", "baton community export triage --out /tmp/triage.tgz"],
    load: async () => (await import("../handlers/community-archive.js")).exportArchive,
  });
  define(community, {
    usage: "import <archive> [version]",
    summary: "install a workflow from a .tgz: its newest version, or the one named",
    options: MARKERS,
    examples: ["baton community import triage-1.2.tgz", "baton community import triage-1.2.tgz 1.0"],
    load: async () => (await import("../handlers/community-archive.js")).importArchive,
  });
  define(community, {
    usage: "init",
    summary: "make this repository a registry",
    examples: ["baton community init"],
    load: async () => (await import("../handlers/community-host.js")).init,
  });
  define(community, {
    usage: "index",
    summary: "in a registry, regenerate community-index.json",
    options: { "--check": "write nothing, and fail if it is out of date" },
    examples: ["baton community index"],
    load: async () => (await import("../handlers/community-host.js")).index,
  });
}
