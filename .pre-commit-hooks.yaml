- id: runcue-check
  name: runcue check
  description: Finds mistakes in Runcue's manifests.
  language: python
  entry: runcue check
  # A manifest refers to others, so the changed files alone can't be checked.
  pass_filenames: false
  args: [.]
  files: \.(ya?ml|json)$
