/** These give a name away even inside a longer word, as in PGPASSWORD. */
const ANYWHERE = /token(?!s|iz)|secret(?!ar)|passw(?:or)?d|passphrase|credential|webhook|(?:api|access|private)key/;
const AS_WORD = /(?:^|_)(?:pass|auth|pat|dsn|jwt|cookie|creds)(?:_\d+)?$|_(?:key|keys|pwd)$|(?:api|access|private)_key/;
/** Names of where a secret is kept, or of a setting about one. */
const ABOUT_ONE = /_(?:file|path|dir|stdin|name|type|ttl|length|limit|count|helper|enabled)$|public_key|publishable/;

/** Whether a variable, a flag or a field of this name is likely to hold a secret. */
export function looksSecret(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .toLowerCase();
  return (ANYWHERE.test(words) || AS_WORD.test(words)) && !ABOUT_ONE.test(words);
}
