// The sandbox of one attempt at a step. Nothing is started until the step starts a program.
import type { Socket } from "node:net";
import { explanationOf, UserError } from "../../base/errors.js";
import type { ProcessResult, ProcessSpec } from "../../base/process-spec.js";
import { runProcess } from "../../base/spawn.js";
import type { Outcome } from "../../engine/task.js";
import type { Needs, SandboxAccess, StepContext } from "../steps/context.js";
import { findLinkedOutput } from "./declared-paths.js";
import { explainFailure, type Walls } from "./explain.js";
import type { Grants } from "./grants.js";
import type { Target } from "./hosts.js";
import { discardFolder, keepPlainFiles } from "./leftovers.js";
import { type Network, networkFor } from "./network.js";
import { type OpenSandbox, openSandbox } from "./open.js";
import { findRegistries, type Registries } from "./registries.js";
import { systemMounts } from "./system.js";
import { sandboxVariables } from "./variables.js";

const MOST_REFUSALS = 20;

type Running = OpenSandbox & { network: Network; needs: Needs };

export class Sandbox implements SandboxAccess {
  private readonly registries: Registries;
  /** For Baton's own tools. */
  private readonly network: Network;
  /** The hosts that were refused, each with the way to allow it. */
  private readonly refusals = new Map<string, string>();
  /** Each of these fails the step. */
  private readonly faults: string[] = [];
  private shared: Promise<Running> | undefined;
  private walls: Walls | undefined;

  constructor(
    private readonly grants: Grants,
    private readonly step: Pick<StepContext, "scratch" | "note" | "emit" | "signal">,
  ) {
    this.registries = findRegistries(grants.machine.env, grants.machine.home);
    this.network = this.networkWith({});
  }

  /** A program with needs of its own gets a sandbox of its own. The others share one, with its files and ports. */
  async spawn(
    { needs, ...spec }: ProcessSpec & { needs?: Needs },
    onStart: (group: number) => void,
  ): Promise<ProcessResult> {
    const copy = needs?.untouched ? await this.grants.copyUntouched?.(!needs.unconfined) : undefined;
    try {
      if (!needs?.unconfined) return await this.spawnInside(spec, onStart, needs, copy);
      return await this.spawnOutside(copy ? movedTo(copy, spec, this.grants) : spec, onStart);
    } finally {
      if (copy) discardFolder(copy);
    }
  }

  private async spawnInside(spec: ProcessSpec, onStart: (group: number) => void, needs?: Needs, standIn?: string) {
    const sandbox = await (needs ? this.open(needs, standIn) : this.openShared());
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
    return this.network.proxy.open(target);
  }

  /** Ends all that still runs, and takes the step's work back. */
  async stop(): Promise<void> {
    const opening = this.shared;
    this.shared = undefined;
    const sandbox = await opening?.catch(() => undefined);
    if (sandbox) await this.close(sandbox);
    this.network.proxy.close();
  }

  /** A failure gains the names of what was out of reach. */
  async finish(outcome: Outcome): Promise<Outcome> {
    const { grants, faults } = this;
    const { error } = outcome;
    await this.stop();
    grants.remember();
    const linked = findLinkedOutput(grants.outputs, grants.machine.workspace);
    if (linked) faults.push(`the declared path ${linked} is a link, which the sandbox does not follow`);
    const said = `${outcome.output}\n${outcome.stderr ?? ""}\n${error?.message}`;
    const hints = error && this.walls ? explainFailure(said, this.walls) : [];
    for (const text of hints) this.step.emit({ kind: "refused", by: "sandbox", text });
    const causes = [...this.refusals.values(), ...hints];
    const message = error?.message ?? faults[0];
    for (const text of [...causes, ...faults.filter((fault) => fault !== message)]) this.step.note(text);
    if (!error) return message ? { ...outcome, error: { message, retryable: false } } : outcome;
    return causes[0] ? { ...outcome, error: { ...error, message: `${message} (${causes[0]})` } } : outcome;
  }

  private spawnOutside(spec: ProcessSpec, onStart: (group: number) => void): Promise<ProcessResult> {
    if (this.grants.untrusted)
      throw new UserError("nothing leaves the sandbox in an outsider's run, or with a fork's code");
    return runProcess(spec, onStart);
  }

  private networkWith(needs: Needs): Network {
    return networkFor(this.grants, this.registries, needs, (host, reason) => {
      if (this.refusals.has(host) || this.refusals.size >= MOST_REFUSALS) return;
      this.refusals.set(host, reason);
      this.step.emit({ kind: "refused", by: "sandbox", what: host, text: reason });
    });
  }

  private openShared(): Promise<Running> {
    this.shared ??= this.open({}).catch((error: unknown) => {
      // A model would take it for one failed tool call, and go on to answer.
      this.fail(error);
      throw error;
    });
    return this.shared;
  }

  private async open(needs: Needs, standIn?: string): Promise<Running> {
    const { grants } = this;
    const writable = [...(needs.writable ?? []), ...(needs.apart ? [] : [this.step.scratch()])];
    const opened = await openSandbox(grants, this.registries, { ...needs, writable }, standIn);
    const sandbox = { ...opened, network: this.networkWith(needs), needs };
    const { services } = sandbox.network;
    this.walls = {
      mounts: [...systemMounts(), ...opened.mounts],
      workspace: grants.machine.workspace,
      hidden: opened.emptied,
      withheld: grants.withheld,
      forwarded: services.map(({ port }) => port),
    };
    try {
      await Promise.all(services.map(({ port, accept }) => opened.supervisor.listen(port, accept)));
    } catch (error) {
      await this.close(sandbox);
      throw error;
    }
    return sandbox;
  }

  private async close({ close, network, needs }: Running): Promise<void> {
    const notes = await close().catch((error: unknown) => this.fail(error));
    for (const text of notes ?? []) this.step.note(text);
    network.proxy.close();
    // Baton reads there what a CLI has left, such as its usage.
    if (!needs.apart) keepPlainFiles(this.step.scratch());
  }

  private fail(error: unknown): undefined {
    this.faults.push(explanationOf(error).replace("\n", ". "));
  }
}

/** With no mount to put the copy in the workspace's place, each mention of that place is changed. */
function movedTo(copy: string, spec: ProcessSpec, { places }: Grants): ProcessSpec {
  const move = (part: string) => {
    const place = places.find((one) => `${part}/`.startsWith(`${one}/`));
    return place ? copy + part.slice(place.length) : part;
  };
  const moved = (text: string) => text.replace(/[^:=]+/g, move);
  const env = Object.fromEntries(Object.entries(spec.env).map(([name, value]) => [name, value && moved(value)]));
  return { ...spec, cwd: copy, env, args: spec.args?.map(moved) };
}
