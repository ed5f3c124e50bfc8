# Two warbands meet at a ford, with actions of several kinds. The profiles are invented.
name: The ford
turns: 8
places: [hill, west bank, ford, east bank, woods]

actions:
  Rally to me: {cost: 1, phase: movement, effect: reposition-in, reach: 2}
  Fall back: {cost: 1, phase: movement, effect: reposition-out, reach: 1}
  Flurry: {cost: 1, phase: fight, effect: add-die}
  Second chance: {cost: 1, phase: shooting, effect: re-roll}
  Mighty blow: {cost: 1, phase: fight, effect: move-stat, stat: strength, amount: 3}

a:
  name: the Wardens
  goal: {slay: Chieftain}
  models:
    Marshal:
      at: west bank
      attacks: 3
      fight: 5
      strength: 4
      defence: 6
      wounds: 2
      destiny: 4
      actions: [Rally to me, Flurry]
      targets: [Chieftain]
    Ranger:
      at: hill
      order: hold
      fight: 4
      strength: 3
      defence: 4
      wounds: 2
      destiny: 2
      missile: {hit: 4+, strength: 3, range: 4}
      actions: [Second chance]
    Guards: {count: 2, at: hill, order: hold, attacks: 2, fight: 4, strength: 4, defence: 6}
    Spearmen: {count: 3, at: west bank, fight: 3, strength: 3, defence: 5}

b:
  name: the Raiders
  goal: {slay: Marshal}
  models:
    Chieftain:
      at: woods
      attacks: 3
      fight: 5
      strength: 4
      defence: 6
      wounds: 3
      destiny: 4
      actions: [Mighty blow, Fall back]
      targets: [Marshal]
    Reavers: {count: 4, at: woods, cover: yes, fight: 3, strength: 4, defence: 4}
