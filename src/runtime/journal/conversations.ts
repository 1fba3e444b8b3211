// Conversations as their back ends keep them. They are raw transcripts, so they stay beside the run's ref, never in it.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Repository } from "../../clients/git/repository.js";
import type { Turn } from "../../engine/task.js";
import type { ConversationState } from "../backends/call.js";
import { RunFolder } from "./folder.js";

const FORMAT = 1;

export interface KeptConversation extends ConversationState {
  /** The back end's name and type. */
  backend: string;
  /** The ids of the turns that its model has seen, or been told of. */
  turns: string[];
}

export class Conversations {
  constructor(
    private readonly repo: Repository,
    private readonly run: string,
  ) {}

  /** As it stood after that turn. One that cannot be read is missing. */
  read({ id, run = this.run }: Turn): KeptConversation | undefined {
    try {
      const kept = JSON.parse(gunzipSync(readFileSync(new RunFolder(this.repo, run).at(nameOf(id)))).toString());
      return kept.format === FORMAT ? kept : undefined;
    } catch {
      return undefined;
    }
  }

  write(turn: string, kept: KeptConversation): void {
    new RunFolder(this.repo, this.run).write(nameOf(turn), gzipSync(JSON.stringify({ format: FORMAT, ...kept })));
  }
}

function nameOf(turn: string): string {
  return `conversations/${createHash("sha256").update(turn).digest("hex").slice(0, 32)}.json.gz`;
}
