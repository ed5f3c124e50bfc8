# A round for a small mixed army. The army and its points are invented.
battle: strike-force
units:
  Seer: {profile: Farseer}
  Avengers: {profile: Dire Avenger}
  Banshees: {profile: Howling Banshee}
  Wraithlord: {profile: Wraithlord}
  Intercessors: {profile: Intercessor}
  Terminators: {profile: Terminator}
  Leman Russ: {profile: Leman Russ}
steps:
  - {name: Run to the objective, by: Avengers, advance: 5, worth: 15}
  - {name: Doom, by: Seer, power: Doom, target: Terminators}
  - {name: Smite, by: Seer, power: Smite, target: Terminators}
  - {name: Bright lances, by: Wraithlord, attack: {profile: Wraithlord, attacks: 2}, target: Leman Russ}
  - {name: Avengers shoot, by: Avengers, attack: Dire Avenger, target: Terminators}
  - {name: Banshee charge, by: Banshees, charge: 9}
  - {name: Banshees fight, by: Banshees, needs: Banshee charge, attack: Howling Banshee, target: Intercessors}
  - {name: Return fire, defend: {attacks: 2, skill: 3+, strength: 9, ap: -3, damage: D6}, target: Wraithlord}
