import { looksSecret } from "./names.js";
import { findTokens } from "./tokens.js";

/** On the web a token may stand in the user's place. Elsewhere, as in ssh://git@, a user alone is no secret. */
const USER_IN_ADDRESS = /(?<=\bhttps?:\/\/)[^\s/"']*@|(?<=:\/\/)[^\s/"':]*:[^\s/"']*@/gi;
/** It may follow a registry's address or scope. Yarn 1 puts only a space after it. */
const NAME = /["']?(?:(?:\S*?\/\/|@)\S*?:|:)??([\w.-]+)["']?(?:[ \t]*[=:]|[ \t](?=[ \t]*\S))/;
const TRIPLE_QUOTED = /"""[\s\S]*?"""|'''[\s\S]*?'''/;
/** In YAML a value may stand on the lines below, indented further. */
const BELOW = String.raw`(?:[|>][-+]?)?\r?(?:\n\1[ \t]+[^\s:=]+=*\r?$)+`;
const SETTING = new RegExp(String.raw`^([ \t]*)${NAME.source}([ \t]*(?:${TRIPLE_QUOTED.source}|${BELOW}|.*))`, "gm");
/** In a table that is written on one line. */
const INLINE_SETTING = /(?<=[{,])[ \t]*["']?([\w.-]+)["']?[ \t]*[=:][ \t]*("[^"\n]*"|'[^'\n]*'|[^\s,{}]+)[ \t]*,?/g;
/** As in a connection string, or the query of an address. */
const PARAMETER = /(?:^|[?&; ])([\w-]+)=[^\s&;]{6}/g;
const ONLY_A_VARIABLE = /^\s*"?\$\{\w+\}"?\s*$/;

export function withoutUserInAddresses(text: string): string {
  return text.replace(USER_IN_ADDRESS, "");
}

/** A tool's settings file, less its passwords and tokens. A setting that only names a variable stays. */
export function withoutCredentials(text: string): string {
  const isSecret = (name: string, value: string) =>
    (looksSecret(name) || /^(extraheader|key|npmAuthIdent)$/i.test(name)) && !ONLY_A_VARIABLE.test(value);
  return withoutUserInAddresses(text)
    .replace(/<(servers|proxies|[\w.-]*(?:password|passphrase|token|secret)[\w.-]*)>.*?<\/\1>/gis, "")
    .replace(SETTING, (setting, _, name: string, value: string) => (isSecret(name, value) ? "" : setting))
    .replace(INLINE_SETTING, (setting, name: string, value: string) => (isSecret(name, value) ? "" : setting))
    .replace(/,(?=[ \t]*\})/g, "");
}

/** Whether a value is a token in its issuer's form, or has a part that is named like a secret. */
export function holdsCredential(value: string): boolean {
  const parts = [...value.matchAll(PARAMETER)].map(([, name = ""]) => name);
  return findTokens(value).length > 0 || parts.some((name) => looksSecret(name) || /^pwd$/i.test(name));
}
