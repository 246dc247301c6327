# Both hooks check whole folders on every commit. A tileset, a filter or the rules can break a map
# that did not change, a map of your own format can have any name, and pre-commit never tells a hook
# of a deleted file.
- id: collide
  name: collide check
  description: Checks maps against rules. It builds collide when it first runs.
  language: script
  entry: tools/build-and-run check
  args: [.]
  pass_filenames: false
  always_run: true
- id: collide-system
  name: collide check
  description: Checks maps against rules, with the collide that is on PATH.
  language: system
  entry: collide check
  args: [.]
  pass_filenames: false
  always_run: true
