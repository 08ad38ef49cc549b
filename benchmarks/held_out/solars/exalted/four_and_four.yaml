format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [fencer, knight, bowman, {id: second, use: boxer}]
  - fighters: [spearman, boxer, knife_thrower, {id: other, use: fencer}]
