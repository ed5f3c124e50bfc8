package cli

func root() *command {
	return &command{
		name:    "oddsmith",
		summary: "the odds in tabletop games: exact where it can be, sampled where it must",
		examples: []string{
			"oddsmith wasp winrate",
			"oddsmith strands advise --roll 122455",
			"oddsmith warpspawn match ork eldar",
			"oddsmith destiny duel --help",
			"oddsmith dice 4d6kh3",
		},
		verbs: []*command{
			waspCommand(), strandsCommand(), warpspawnCommand(), destinyCommand(), diceCommand(),
			mergeCommand(), completionCommand(),
		},
	}
}
