format: 1
ruleset: exalted
description: Two Solars, where motes and Charms decide it.
rules: {preset: corebook}
sides:
  - name: dawn
    fighters:
      - {id: blade, name: Blade, use: solar}
  - name: dusk
    fighters:
      - id: hammer
        name: Hammer
        use: solar
        attacks: [jade_maul]
        charms: [sure_stroke, seam_finder, last_word, bronze_skin, gathering_storm, war_stance]
