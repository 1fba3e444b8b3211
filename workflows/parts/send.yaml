name: send
description: Show a file to a person and, once they approve, hand it to the command that sends it

inputs:
  - {name: file, description: What to send}
  - {name: send_with, required: false, description: "A command. It gets the file on stdin, and its path in FILE"}
  - {name: question, description: What the person is asked}

steps:
  - id: preview
    command: cat -- {{file}}

  - id: sign-off
    type: approve
    depends_on: [preview]
    when: send_with
    prompt: |
      {{preview.output}}

      {{question}} It will be given to: {{send_with}}

  - id: send
    depends_on: [sign-off]
    once: true
    secrets: [SEND_TOKEN]
    env: {FILE: "{{file}}", SEND: "{{send_with}}"}
    command: bash -eo pipefail -c "$SEND" < "$FILE"

  - id: receipt
    depends_on: [send]
    run_if: not_failed
    command: |
      if [ {{send.status}} = success ]
      then printf '%s\n' "Sent {{file}}." {{send.output}}
      else echo "Saved {{file}}. Nothing was sent, as no command to send it is set."
      fi

outputs:
  - {name: result, value: "{{receipt.output}}"}
  - {name: text, value: "{{preview.output}}"}
