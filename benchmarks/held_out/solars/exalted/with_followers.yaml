format: 1
ruleset: exalted
catalog: [../catalog.yaml]
sides:
  - fighters: [spearman, {use: soldier, count: 3}]
  - fighters: [boxer, {use: bandit, count: 3}]
