# An aura follows its keyword. The Autarch's re-rolls reach the Biel-Tan Avengers,
# and do nothing for the Ulthwé ones beside them. The army is invented.
units:
  Autarch:
    keywords: [<CRAFTWORLD>, CHARACTER]
    auras:
      - {keywords: [<CRAFTWORLD>, CORE], reroll_hits: ones}
  Biel-Tan Avengers: {profile: Dire Avenger}
  Ulthwé Avengers: {profile: Dire Avenger}
  Eldrad: {profile: Eldrad Ulthran}
  First squad: {profile: Intercessor, models: 10}
  Second squad: {profile: Intercessor, models: 10}
detachments:
  - {name: Swordwind, craftworld: Biel-Tan, units: [Autarch, Biel-Tan Avengers]}
  - {name: Seer council, craftworld: Ulthwé, units: [Eldrad, Ulthwé Avengers]}
steps:
  - {name: Biel-Tan shoot, by: Biel-Tan Avengers, attack: Dire Avenger, target: First squad}
  - {name: Ulthwé shoot, by: Ulthwé Avengers, attack: Dire Avenger, target: Second squad}
