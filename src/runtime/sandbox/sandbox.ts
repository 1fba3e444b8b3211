// The sandbox of one attempt at a step. Nothing is started until the step starts a program.
import type { Socket } from "node:net";
import { explanationOf } from "../../base/errors.js";
import type { ProcessResult, ProcessSpec } from "../../base/process-spec.js";
import { runProcess } from "../../base/spawn.js";
import type { Outcome } from "../../engine/task.js";
import type { Needs, SandboxAccess, StepContext } from "../steps/context.js";
import { findLinkedOutput } from "./declared-paths.js";
import { explainFailure } from "./explain.js";
import type { Grants } from "./grants.js";
import { forwardsOf, type HostRules, type Target } from "./hosts.js";
import { keepPlainFiles } from "./leftovers.js";
import { type OpenSandbox, openSandbox } from "./open.js";
import { NetworkProxy } from "./proxy.js";
import { findRegistries, type Registries } from "./registries.js";
import { systemMounts } from "./system.js";
import { PROXY_PORT, sandboxVariables } from "./variables.js";

export class Sandbox implements SandboxAccess {
  private readonly registries: Registries;
  private readonly rules: HostRules;
  private readonly proxy: NetworkProxy;
  private readonly faults: string[] = [];
  private shared: Promise<OpenSandbox> | undefined;
  private last: OpenSandbox | undefined;

  /** Both Baton and the step write the step's scratch folder. */
  constructor(
    private readonly grants: Grants,
    private readonly step: Pick<StepContext, "scratch" | "note" | "signal">,
  ) {
    const { env, home } = grants.machine;
    this.registries = findRegistries(env, home);
    const { hosts, proxy } = this.registries;
    this.rules = { named: [...grants.network], registries: hosts, web: grants.web };
    const hasProxy = Object.keys(env).some((name) => /^https?_proxy$/i.test(name));
    this.proxy = new NetworkProxy(this.rules, hasProxy ? env : { ...env, HTTP_PROXY: proxy, HTTPS_PROXY: proxy });
  }

  /** A program with needs of its own gets a sandbox of its own. The others share one, with its files and ports. */
  async spawn(
    { needs, ...spec }: ProcessSpec & { needs?: Needs },
    onStart: (group: number) => void,
  ): Promise<ProcessResult> {
    const sandbox = await (needs ? this.open(needs) : this.openShared());
    const env = { ...spec.env, ...sandboxVariables(this.grants.machine.home, spec.env) };
    try {
      return await runProcess({ ...spec, env }, onStart, (given) => sandbox.supervisor.shell(given));
    } finally {
      if (needs) await this.close(sandbox);
    }
  }

  async readFile(path: string): Promise<Buffer> {
    return (await this.openShared()).supervisor.file({ action: "read", path }, this.step.signal);
  }

  async writeFile(path: string, bytes: Buffer): Promise<void> {
    const { supervisor } = await this.openShared();
    await supervisor.file({ action: "write", path, base64: bytes.toString("base64") }, this.step.signal);
  }

  connect(target: Target): Promise<Socket> {
    return this.proxy.open(target);
  }

  /** Ends all that still runs, and takes the step's work back. */
  async stop(): Promise<void> {
    const opening = this.shared;
    this.shared = undefined;
    const sandbox = await opening?.catch(() => undefined);
    if (sandbox) await this.close(sandbox);
    this.proxy.close();
  }

  /** A failure gains the names of what was out of reach. */
  async finish(outcome: Outcome): Promise<Outcome> {
    const { grants } = this;
    await this.stop();
    grants.remember();
    const linked = findLinkedOutput(grants.outputs, grants.machine.workspace);
    if (linked) this.faults.push(`the declared path ${linked} is a link, which the sandbox does not follow`);
    const refusals = [...this.proxy.refusals];
    const said = `${outcome.output}\n${outcome.stderr ?? ""}\n${outcome.error?.message}`;
    const hints = outcome.error && this.last ? explainFailure(said, this.walls(this.last)) : [];
    const unsaid = outcome.error ? this.faults.filter((text) => text !== outcome.error?.message) : this.faults.slice(1);
    for (const text of [...refusals, ...hints, ...unsaid]) this.step.note(text);
    const [fault] = this.faults;
    if (!outcome.error) return fault ? { ...outcome, error: { message: fault, retryable: false } } : outcome;
    const [cause] = [...refusals, ...hints];
    return cause
      ? { ...outcome, error: { ...outcome.error, message: `${outcome.error.message} (${cause})` } }
      : outcome;
  }

  private openShared(): Promise<OpenSandbox> {
    this.shared ??= this.open({}).catch((error: unknown) => {
      // A model would take it for one failed tool call, and go on to answer.
      this.faults.push(explanationOf(error).replace("\n", ". "));
      throw error;
    });
    return this.shared;
  }

  private async open(needs: Needs): Promise<OpenSandbox> {
    const writable = [...(needs.writable ?? []), this.step.scratch()];
    const sandbox = await openSandbox(this.grants, this.registries, { ...needs, writable });
    this.last = sandbox;
    this.rules.named.push(...(needs.hosts ?? []));
    const services = new Map<number, (socket: Socket) => void>([
      ...forwardsOf(this.rules).map((to) => [to.port, (socket: Socket) => this.proxy.forward(socket, to)] as const),
      [PROXY_PORT, (socket) => this.proxy.accept(socket)],
      ...[needs.serve ?? []].flat().map(({ port, accept }) => [port, accept] as const),
    ]);
    try {
      await Promise.all([...services].map(([port, accept]) => sandbox.supervisor.listen(port, accept)));
    } catch (error) {
      await this.close(sandbox);
      throw error;
    }
    return sandbox;
  }

  private async close(sandbox: OpenSandbox): Promise<void> {
    try {
      for (const text of await sandbox.close()) this.step.note(text);
    } catch (error) {
      this.faults.push(explanationOf(error).replace("\n", ". "));
    }
    keepPlainFiles(this.step.scratch());
  }

  private walls({ mounts, emptied }: OpenSandbox) {
    const { machine, withheld } = this.grants;
    return {
      mounts: [...systemMounts(), ...mounts],
      workspace: machine.workspace,
      hidden: emptied,
      withheld,
      forwarded: forwardsOf(this.rules).map(({ port }) => port),
    };
  }
}
