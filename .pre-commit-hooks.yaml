- id: ecgc-check
  name: ecgc check
  description: Report a grammar's errors and warnings.
  entry: ecgc check
  language: python
  # A deleted file can break a grammar, and pre-commit matches no pattern against one.
  always_run: true
  # A file means something only within its whole grammar.
  # For one that is not the top folder, name it: `args: [robots.prefs]`.
  pass_filenames: false

- id: ecgc-fmt
  name: ecgc fmt
  description: Rewrite grammar files in the one style.
  entry: ecgc fmt --heed-exclude
  language: python
  files: \.(ecg|grm)$
