name: auto-image
version: "1.0"
description: Make a cover, poster or illustration as a checked SVG file, or as a PNG from your own image generator
tags: [task, image, cover, poster, svg, 图片, 封面, 海报, 配图]
trigger:
  command: [/image, /画图]

inputs:
  - {name: picture, description: What to draw}
  - {name: image_width, description: In pixels, type: number, default: 1200}
  - {name: image_height, description: In pixels, type: number, default: 630}
  - name: image_command
    description: An image generator. It gets PROMPT, WIDTH and HEIGHT, and writes a PNG to FILE. Unset, a model draws an SVG
    required: false
  - {name: output_dir, description: Where to save the picture, default: baton-output}

resources: {max_tokens: 150000, max_time: 20m, max_api_calls: 20}
retry: {max_attempts: 2}

steps:
  - id: art-direction
    name: Plan the picture
    prompt: |
      Turn the input `picture` into a brief for an illustrator, in its language and in at most 150 words: the subject,
      the composition at {{image_width}} by {{image_height}}, the colours, the style, and the exact words to show, if
      any. Keep all that it specifies. Answer with the brief alone.

  - id: svg
    depends_on: [art-direction]
    when: "!image_command"
    uses: parts/draw
    with:
      brief: "{{art-direction.output}}"
      file: "{{output_dir}}/image-{{run_id}}.svg"
      width: "{{image_width}}"
      height: "{{image_height}}"

  - id: png
    name: Run the image generator
    depends_on: [art-direction]
    when: image_command
    secrets: [IMAGE_TOKEN]
    env:
      GENERATE: "{{image_command}}"
      PROMPT: "{{art-direction.output}}"
      WIDTH: "{{image_width}}"
      HEIGHT: "{{image_height}}"
      FILE: "{{output_dir}}/image-{{run_id}}.png"
    command: |
      mkdir -p -- "$(dirname -- "$FILE")"
      bash -eo pipefail -c "$GENERATE" >&2
      if [ ! -f "$FILE" ] || [ "$(od -An -tx1 -N8 < "$FILE" | tr -d ' \n')" != 89504e470d0a1a0a ]; then
        echo "image_command did not write a PNG to $FILE." >&2
        exit 1
      fi
      echo "$FILE"

outputs:
  - {name: image, type: file, path: "{{svg.output}}{{png.output}}"}
