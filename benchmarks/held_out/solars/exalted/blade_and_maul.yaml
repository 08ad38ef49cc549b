format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [fencer]
  - fighters: [knight]
