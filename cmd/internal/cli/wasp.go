package cli

func waspCommand() *command {
	return &command{name: "wasp", summary: "not built yet"}
}
