import { looksSecret } from "./names.js";

/** On the web a token may stand in the user's place. Elsewhere, as in ssh://git@, a user alone is no secret. */
const USER_IN_ADDRESS = /(?<=\bhttps?:\/\/)[^\s/"']*@|(?<=:\/\/)[^\s/"':]*:[^\s/"']*@/gi;
const SETTING = /^[ \t]*(?:\S*:)?([\w.-]+)"?[ \t]*[=:](.*)$/gm;
const ONLY_A_VARIABLE = /^\s*"?\$\{\w+\}"?\s*$/;

export function withoutUserInAddresses(text: string): string {
  return text.replace(USER_IN_ADDRESS, "");
}

/** A tool's settings file, less its passwords and tokens. A setting that only names a variable stays. */
export function withoutCredentials(text: string): string {
  return withoutUserInAddresses(text)
    .replace(/<(servers|proxies|[\w.-]*(?:password|passphrase|token|secret)[\w.-]*)>.*?<\/\1>/gis, "")
    .replace(SETTING, (line, name: string, value: string) => {
      const isSecret = looksSecret(name) || /^(extraheader|key|npmAuthIdent)$/i.test(name);
      return isSecret && !ONLY_A_VARIABLE.test(value) ? "" : line;
    });
}
