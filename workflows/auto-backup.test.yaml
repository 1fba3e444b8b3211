x-case: &case
  files: {notes/one.txt: one, notes/笔记 2.txt: two, cache/big.bin: left out}
  inputs: {backup_dir: backups, backup_exclude: [cache]}
  stubs: {disk: lasts}

cases:
  - <<: *case
    name: restores the archive before it keeps it
    expect:
      path: [pack, restore, keep]
      outputs: {verified: "Files restored and compared: 2."}

  - <<: *case
    name: keeps no backup that cannot be restored
    stubs: {disk: lasts, pack: made no archive}
    expect:
      status: failed
      steps: {restore: failed, keep: skipped, discard: success}
