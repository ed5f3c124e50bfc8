package cli

func completionCommand() *command {
	return &command{name: "completion", summary: "not built yet"}
}
