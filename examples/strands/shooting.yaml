# A gun line: a few heavy shots, then the enemy's reply. The army is invented.
battle: strike-force
units:
  Prism: {profile: Fire Prism}
  Dragons: {profile: Fire Dragon}
  Wraithlord: {profile: Wraithlord}
  Avengers: {profile: Dire Avenger, models: 10}
steps:
  - {name: Dragons run into range, by: Dragons, advance: 3}
  - {name: Prism cannon, by: Prism, attack: Fire Prism, target: Knight}
  - {name: Fusion guns, by: Dragons, needs: Dragons run into range, attack: Fire Dragon, target: Knight}
  - {name: Bright lances, by: Wraithlord, attack: {profile: Wraithlord, attacks: 2}, target: Leman Russ}
  - {name: Catapults, by: Avengers, attack: Dire Avenger, target: Intercessor}
  - name: Battle cannon
    defend: {attacks: D6, skill: 4+, strength: 8, ap: -2, damage: 3}
    target: Prism
