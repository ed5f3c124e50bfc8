package cli

func mergeCommand() *command {
	return &command{name: "merge", summary: "not built yet"}
}
