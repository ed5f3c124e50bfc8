package cli

func strandsCommand() *command {
	return &command{name: "strands", summary: "not built yet"}
}
