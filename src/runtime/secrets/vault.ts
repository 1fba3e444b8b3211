// What one clone remembers of a run's secrets: the values that it withheld, and the text behind each mask.
// The entries lie beside the run, encrypted, and never travel. Their key is outside the repository.
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Environment } from "../../base/process-spec.js";
import { ID_LENGTH } from "../../base/secrets/masks.js";
import type { KnownValue } from "../../base/secrets/values.js";
import { stateFolder } from "../../base/state-folder.js";
import { unlessGone } from "../../base/unless-gone.js";
import type { RunFolder } from "../journal/folder.js";

const FILE = "vault";
const CIPHER = "aes-256-gcm";
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** With an id, the text behind that mask. Without, a value to go on masking. */
type Entry = KnownValue & { id?: string };

export class Vault {
  private readonly entries = new Map<string, Entry>();
  private ownKey: Buffer | undefined;

  constructor(
    private readonly folder: RunFolder,
    private readonly env: Environment,
  ) {}

  values(): KnownValue[] {
    this.load();
    return [...this.entries.values()].filter(({ id }) => id === undefined);
  }

  textBehind(id: string): string | undefined {
    if (!this.entries.has(id)) this.load();
    return this.entries.get(id)?.value;
  }

  remember({ value, what }: KnownValue): void {
    this.add({ value, what });
  }

  /** Gives the id of the text's mask: the same each time, and of no use for guessing the text. */
  keep(text: string, what: string): string {
    const id = createHmac("sha256", this.key).update(text).digest("hex").slice(0, ID_LENGTH);
    this.add({ value: text, what, id });
    return id;
  }

  private add(entry: Entry): void {
    if (this.entries.has(nameOf(entry))) return;
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce);
    const body = Buffer.concat([cipher.update(JSON.stringify(entry)), cipher.final()]);
    // The first line break ends a line that a crash has torn.
    this.folder.append(FILE, `\n${Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64")}`);
    this.entries.set(nameOf(entry), entry);
  }

  private load(): void {
    for (const line of this.folder.read(FILE).split("\n").filter(Boolean)) {
      const bytes = Buffer.from(line, "base64");
      try {
        const decipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, NONCE_BYTES), {
          authTagLength: TAG_BYTES,
        });
        decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
        const text = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
        const entry: Entry = JSON.parse(text.toString());
        this.entries.set(nameOf(entry), entry);
      } catch {
        // A torn line, or one of another user's.
      }
    }
  }

  private get key(): Buffer {
    this.ownKey ??= keyAt(stateFolder(this.env, "vault.key"), this.folder);
    return this.ownKey;
  }
}

function nameOf({ id, value }: Entry): string {
  return id ?? `=${value}`;
}

/** Where the user has no folder to write to, the key lies beside the entries. */
function keyAt(path: string, folder: RunFolder): Buffer {
  try {
    return readOrMakeKey(path);
  } catch {
    return readOrMakeKey(folder.at("vault.key"));
  }
}

function readOrMakeKey(path: string): Buffer {
  const found = unlessGone(() => readFileSync(path));
  if (found) return found;
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, randomBytes(KEY_BYTES), { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
  } catch {
    // Another process made it first.
  }
  rmSync(draft);
  return readFileSync(path);
}
