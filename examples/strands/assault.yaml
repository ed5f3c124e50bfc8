# Everything hangs on two long charges. The army is invented.
battle: strike-force
units:
  Banshees: {profile: Howling Banshee, models: 10}
  Wraithlord: {profile: Wraithlord}
  Terminators: {profile: Terminator}
  Intercessors: {profile: Intercessor, models: 10}
steps:
  - {name: Banshees run, by: Banshees, advance: 4}
  - {name: Banshee charge, by: Banshees, needs: Banshees run, charge: 9, worth: 20}
  - {name: Wraithlord charge, by: Wraithlord, charge: 10}
  - name: Banshees fight
    by: Banshees
    needs: Banshee charge
    attack: {profile: Howling Banshee, wound_modifier: 1}
    target: Intercessors
  - name: Ghostglaive
    by: Wraithlord
    needs: Wraithlord charge
    attack: {attacks: 4, skill: 3+, strength: 9, ap: -4, damage: D3+3}
    target: Terminators
  - name: Intercessors strike back
    needs: Banshee charge
    defend: {attacks: 10, skill: 3+, strength: 4, ap: 0, damage: 1}
    target: Banshees
