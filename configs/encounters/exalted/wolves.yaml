format: 1
ruleset: exalted
description: A pack of wolves closes on two travellers.
sides:
  - name: travellers
    fighters:
      - {id: duelist, name: Duelist, use: duelist, at: [5, 5]}
      - {id: hunter, name: Hunter, use: archer, at: [5, 5]}
  - name: pack
    fighters:
      - {id: wolf, name: Wolf, use: wolf, count: 4, at: [7, 5]}
