x-files: &files {README.md: Pictures}

cases:
  - name: draws again until the file is sound
    files: *files
    inputs: {picture: A sunrise}
    stubs:
      art-direction: An orange disc.
      draw:
        - <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 630"><g><circle r="90"/></svg>
        - 'Here it is: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 630"><circle r="90" fill="url(#sun)"/></svg>'
    expect:
      steps: {tries: {iterations: 2}, png: skipped}
      outputs: {image: {contains: .svg}}

  - name: refuses a picture with a script in it
    files: *files
    inputs: {picture: A sunrise}
    stubs:
      art-direction: An orange disc.
      draw: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 630"><circle r="90" onclick="go()"/></svg>
    expect:
      status: failed
      steps: {tries: {status: failed, iterations: 3}}

  - name: fails when the generator writes something that is no PNG
    files: *files
    inputs: {picture: A sunrise, image_command: 'echo "quota exceeded" > "$FILE"'}
    stubs: {art-direction: An orange disc.}
    expect:
      status: failed
      steps: {png: failed, svg: skipped}
