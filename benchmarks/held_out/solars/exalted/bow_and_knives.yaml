format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [bowman]
  - fighters: [knife_thrower]
