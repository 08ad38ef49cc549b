format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [fencer, boxer, bowman]
  - fighters: [knight, spearman, knife_thrower]
