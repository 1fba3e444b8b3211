// The sandbox's keys, which a step, a workflow and baton.yaml all take.
import type { SandboxKeys } from "../model.js";
import { boolean, type Fields, key, list, text, words } from "./shape.js";

export const hosts = words(
  text({
    pattern: "^((\\*\\.)?[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+)*|\\[[0-9A-Fa-f:]+\\])(:[1-9][0-9]{0,4})?$",
    expects: "a host such as api.example.com, *.example.com or localhost:5432",
  }),
);

const path = text({ pattern: "^(?![\\s\\S]*\\{\\{)", expects: "a path with no {{reference}} in it" });

export const sandboxKeys = {
  sandbox: key(boolean, "With false, steps are not confined; with true, every command is. The nearest one decides.", {
    default: "model steps, and commands after an agent that can write",
  }),
  network: key(hosts, "More hosts that confined steps may reach. `localhost:5432` forwards a local service."),
  mounts: key(list(path), "More folders that confined steps may read: absolute, from `~`, or from the checkout."),
};

export function readSandboxKeys({ sandbox, network, mounts }: Fields<typeof sandboxKeys>): SandboxKeys | undefined {
  const set = Object.entries({ enabled: sandbox, network, mounts }).filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}
