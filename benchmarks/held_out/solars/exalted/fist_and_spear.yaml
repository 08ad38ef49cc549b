format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [boxer]
  - fighters: [spearman]
