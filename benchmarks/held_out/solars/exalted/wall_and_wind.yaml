format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [knight, bowman]
  - fighters: [fencer, boxer]
