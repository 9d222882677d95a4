- id: ergo-check
  name: ergo check
  description: Fail when a step of a derivation is wrong or its notation is broken.
  entry: ergo check
  language: golang
  files: (?i)\.(md|markdown|mdx|rmd|qmd|tex|ltx|latex|ipynb)$
  require_serial: true
- id: ergo-fix
  name: ergo fix
  description: Apply the repairs that ergo has proved.
  entry: ergo fix
  language: golang
  files: (?i)\.(md|markdown|mdx|rmd|qmd|tex|ltx|latex|ipynb)$
  require_serial: true
