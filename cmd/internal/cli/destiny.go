package cli

func destinyCommand() *command {
	return &command{name: "destiny", summary: "not built yet"}
}
