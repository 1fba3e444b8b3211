// The real world, as the engine's decisions see it.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { currentBranch } from "../../clients/git/checkout.js";
import { Git } from "../../clients/git/git.js";
import type { World } from "../../engine/state.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { alternativeSkills, skillAskedBy, skillOf, type Team } from "../../workflow/team/team.js";
import type { Secrets } from "./secrets.js";

interface Surroundings {
  settings: Settings;
  team: Team;
  secrets: Secrets;
  workspace(): string;
  runDir: string;
  memory: string;
  read: World["read"];
  diff: World["diff"];
}

export function worldOf({ settings, team, secrets, workspace, runDir, memory, read, diff }: Surroundings): World {
  return {
    now: Date.now,
    diff,
    read,
    env: (name, named) => {
      const source = named.includes(name) ? secrets.env : secrets.visible;
      const value = Object.hasOwn(source, name) ? source[name] : undefined;
      return value === undefined || named.includes(name) ? value : secrets.conceal(value);
    },
    textBehind: (id) => secrets.textBehind(id),
    get workspace() {
      return workspace();
    },
    runDir,
    memory,
    home: homedir(),
    inputDefaults: settings.inputs,
    currentBranch: () => currentBranch(new Git(workspace())),
    exists: (path) => existsSync(resolve(workspace(), path)),
    alternativeSkills: (action) => {
      const asked = skillAskedBy(team, action);
      return asked ? alternativeSkills(team, asked).filter((skill) => skill !== skillOf(team, action)?.name) : [];
    },
  };
}
