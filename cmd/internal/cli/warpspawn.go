package cli

func warpspawnCommand() *command {
	return &command{name: "warpspawn", summary: "not built yet"}
}
