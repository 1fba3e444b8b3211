name: auto-backup
version: "1.0"
description: Archive a folder, prove the archive by restoring it and comparing every file, and only then drop the oldest backups
tags: [task, backup, archive, restore, 备份, 归档, 恢复]
trigger:
  command: [/backup, /备份]

inputs:
  - {name: backup_source, description: The folder to back up, default: "."}
  - {name: backup_dir, description: "Where backups are kept, best on another disk", default: ~/baton-backups}
  - {name: backup_keep, description: How many backups of this folder to keep, type: number, default: 7}
  - {name: backup_exclude, description: "Names of files and folders to leave out, such as node_modules", type: list, default: []}

resources: {max_time: 12h}
error_handling: {notify: true}

steps:
  - id: disk
    name: Check that the disk will last
    type: gate
    command: |
      if [ "${RUNNER_ENVIRONMENT:-}" = github-hosted ]; then
        echo "This runner's disk ends with the job, and the backup would go with it. Use your own machine, or a self-hosted runner." >&2
        exit 1
      fi

  - id: list
    name: List and hash the files
    depends_on: [disk]
    timeout: 4h
    output: json
    env: {SOURCE: "{{backup_source}}", STORE: "{{backup_dir}}", KEEP: "{{backup_keep}}", EXCLUDE: "{{backup_exclude}}"}
    command: |
      node --input-type=module - <<'JS'
      import { createHash } from "node:crypto";
      import fs from "node:fs";
      import { homedir } from "node:os";
      import { basename, join } from "node:path";
      const { SOURCE, STORE, KEEP, EXCLUDE, BATON_RUN } = process.env;
      const expand = (path) => path.replace(/^~(?=\/|$)/, homedir);
      process.on("uncaughtException", ({ message }) => {
        console.error(message);
        process.exit(1);
      });

      if (!/^[1-9]\d*$/.test(KEEP)) throw new Error(`backup_keep must be a whole number from 1 up, not ${KEEP}.`);
      if (!fs.statSync(expand(SOURCE), { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder ${SOURCE}.`);
      fs.mkdirSync(expand(STORE), { recursive: true });
      const [source, store] = [SOURCE, STORE].map((path) => fs.realpathSync(expand(path)));
      if (source === store) throw new Error("backup_dir must not be the folder that is backed up.");

      // A live .git changes as it is read, this run's journal included, so its history is bundled instead.
      const hasGit = fs.existsSync(join(source, ".git"));
      const excluded = JSON.parse(EXCLUDE).map((name) => String(name).replace(/\/$/, ""));
      // It would match nothing, and what it was meant to keep out may be a secret.
      const pattern = excluded.find((name) => /[/*]/.test(name));
      if (pattern) throw new Error(`backup_exclude takes names, not paths or patterns such as ${pattern}.`);
      const entries = [];
      async function walk(folder) {
        for (const name of fs.readdirSync(join(source, folder))) {
          const path = `${folder}/${name}`;
          const full = join(source, path);
          if (excluded.includes(name) || full === store || path === "./.git") continue;
          const stats = fs.lstatSync(full);
          if (stats.isSymbolicLink()) entries.push({ path, link: fs.readlinkSync(full) });
          else if (stats.isDirectory()) {
            entries.push({ path });
            await walk(path);
          } else if (stats.isFile()) {
            const hash = createHash("sha256");
            for await (const chunk of fs.createReadStream(full)) hash.update(chunk);
            entries.push({ path, sha256: hash.digest("hex"), executable: (stats.mode & 0o100) > 0 });
          }
        }
      }
      await walk(".");
      // An empty source is more often a disk that is not mounted, and its backups would push out the good ones.
      if (!entries.some(({ sha256 }) => sha256)) throw new Error(`${source} holds no file.`);

      // Two folders with the same name must not share, and prune, one shelf.
      const shelf = join(store, `${basename(source)}-${createHash("sha256").update(source).digest("hex").slice(0, 8)}`);
      const staging = join(shelf, `unverified-${BATON_RUN}`);
      fs.mkdirSync(staging, { recursive: true, mode: 0o700 });
      fs.writeFileSync(join(staging, "manifest.json"), JSON.stringify({ format: 1, source, entries }));
      fs.writeFileSync(join(staging, "paths"), entries.map(({ path }) => `${path}\0`).join(""));
      console.log(JSON.stringify({ source, shelf, staging, has_git: hasGit }));
      JS

  - id: pack
    name: Make the archive
    depends_on: [list]
    timeout: 4h
    command: |
      cd {{list.output.source}}
      staging={{list.output.staging}}
      COPYFILE_DISABLE=1 tar -czf "$staging/files.tar.gz" --no-recursion --null -T "$staging/paths"
      [ {{list.output.has_git}} = true ] || exit 0
      # This fails if git cannot read the repository, and is empty only if there is no commit yet.
      history=$(git rev-list -1 --ignore-missing HEAD --branches --tags --)
      [ -z "$history" ] || git bundle create -q "$staging/history.bundle" --ignore-missing HEAD --branches --tags

  - id: restore
    name: Restore it and compare
    type: gate
    depends_on: [pack]
    timeout: 4h
    command: |
      cd {{list.output.staging}}
      mkdir -p trial/files
      tar -xpzf files.tar.gz -C trial/files
      if [ -f history.bundle ] && ! git clone -q --bare history.bundle trial/history; then
        echo "The git history cannot be restored. A shallow clone needs git fetch --unshallow first." >&2
        exit 1
      fi
      node --input-type=module - <<'JS'
      import { createHash } from "node:crypto";
      import fs from "node:fs";
      const { entries } = JSON.parse(fs.readFileSync("manifest.json", "utf8"));

      async function matches({ path, link, sha256, executable }) {
        const copy = `trial/files/${path}`;
        const stats = fs.lstatSync(copy);
        if (link) return fs.readlinkSync(copy) === link;
        if (!sha256) return stats.isDirectory();
        const hash = createHash("sha256");
        for await (const chunk of fs.createReadStream(copy)) hash.update(chunk);
        return hash.digest("hex") === sha256 && (stats.mode & 0o100) > 0 === executable;
      }

      for (const entry of entries) {
        if (await matches(entry).catch(() => false)) continue;
        console.error(`${entry.path} was not restored as it was listed. It changed during the backup, or the archive is damaged.`);
        process.exit(1);
      }
      console.log(`Files restored and compared: ${entries.filter(({ sha256 }) => sha256).length}.`);
      JS

  - id: keep
    name: Keep it, and drop the oldest
    depends_on: [restore]
    env: {KEEP: "{{backup_keep}}"}
    command: |
      cd {{list.output.shelf}}
      staging={{list.output.staging}}
      chmod -R u+rwX "$staging/trial"
      rm -rf "$staging/trial" "$staging/paths"
      node --input-type=module - "$staging" <<'JS'
      import fs from "node:fs";
      import { resolve } from "node:path";
      const older = fs.readdirSync(".").filter((name) => /^\d{8}T\d{6}\.\d{3}Z$/.test(name)).sort().reverse();
      const name = new Date().toISOString().replace(/[-:]/g, "");
      fs.renameSync(process.argv[2], name);
      for (const old of older.slice(process.env.KEEP - 1)) fs.rmSync(old, { recursive: true });
      console.log(resolve(name));
      JS

  - id: discard
    name: Remove a backup that was not proved
    depends_on: [keep]
    run_if: failure
    when: list.status == success
    command: |
      [ ! -d {{list.output.staging}} ] || chmod -R u+rwX {{list.output.staging}}
      rm -rf {{list.output.staging}}

outputs:
  - {name: backup, type: file, path: "{{keep.output}}"}
  - {name: verified, value: "{{restore.output}}"}
