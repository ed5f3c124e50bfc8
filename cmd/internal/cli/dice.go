package cli

func diceCommand() *command {
	return &command{name: "dice", summary: "not built yet"}
}
