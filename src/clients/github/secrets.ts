import sodium from "libsodium-wrappers";
import type { GitHub } from "./client.js";

/** GitHub takes a secret only sealed with the repository's public key. */
export async function setRepositorySecret({ api, repo }: GitHub, name: string, value: string): Promise<void> {
  const [{ data }] = await Promise.all([api.rest.actions.getRepoPublicKey({ ...repo }), sodium.ready]);
  const sealed = sodium.crypto_box_seal(value, Buffer.from(data.key, "base64"));
  await api.rest.actions.createOrUpdateRepoSecret({
    ...repo,
    secret_name: name,
    key_id: data.key_id,
    encrypted_value: Buffer.from(sealed).toString("base64"),
  });
}
