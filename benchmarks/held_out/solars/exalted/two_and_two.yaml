format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [fencer, bowman]
  - fighters: [spearman, knife_thrower]
