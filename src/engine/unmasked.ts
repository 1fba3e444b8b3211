// A mask is never data: what acts on a value, or decides by one, gets the real text or fails.
import { UserError } from "../base/errors.js";
import { mapStrings, replaceMasks, storedMask } from "../base/secrets/masks.js";
import type { Reference } from "../workflow/language/model.js";
import type { Resolve } from "../workflow/language/values.js";
import { sharedByItems } from "./item-values.js";
import { resolverAt } from "./outputs.js";
import type { Body, EngineContext, World } from "./state.js";

/** As `resolverAt`, for commands, their `env` and conditions. Nothing that it gives may be stored. */
export function unmaskedResolverAt({ state, world }: EngineContext, body: Body, secrets?: string[]): Resolve {
  // A text is unmasked before its fields are read, since a key may be masked. An unknown mask fails only its own field.
  const read: World["read"] = (text) => replaceMasks(world.read(text), (id) => world.textBehind(id) ?? storedMask(id));
  const resolve = resolverAt({ state, world: { ...world, read } }, body, secrets);
  return sharedByItems(body, (reference, ...rest) =>
    mapStrings(resolve(reference, ...rest), (text) =>
      replaceMasks(text, (id) => world.textBehind(id) ?? lost(reference)),
    ),
  );
}

function lost(reference: Reference): never {
  const source =
    reference.kind === "step"
      ? `the ${reference.field} of "${reference.step}"`
      : reference.kind === "input"
        ? `the input "${reference.name}"`
        : `the ${reference.kind}`;
  throw new UserError(
    `${source} holds a secret that was masked, and its real text is not on this machine`,
    "Name the secret in this step's `secrets` and read the variable, or run both steps in one place.",
  );
}
