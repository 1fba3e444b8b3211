x-case: &case
  files: {README.md: Mail}
  inputs: {mail_command: cat > sent.eml}
  event: {from: '"boss@b.example" <asker@a.example>', subject: 报价, body: 请问价格？, message_id: <1@a.example>}
x-draft: &draft {summary: They ask for the price., worth_sending: true, subject: "Re: price\nBcc: x@c.example", body: 您好}

cases:
  - <<: *case
    name: replies to the sender alone, once approved
    stubs: {draft: *draft}
    decisions: [approve]
    expect:
      files:
        sent.eml: {contains: ["To: asker@a.example\n", "Subject: Re: price Bcc:", "In-Reply-To: <1@a.example>", 您好]}

  - <<: *case
    name: sends nothing when it is rejected
    stubs: {draft: *draft}
    decisions: [reject]
    expect:
      status: aborted
      files: {sent.eml: null}

  - <<: *case
    name: only sums up a mail that needs no reply
    stubs:
      draft: {<<: *draft, summary: A newsletter., worth_sending: false}
    expect:
      steps: {deliver: skipped}
      outputs: {summary: A newsletter.}
