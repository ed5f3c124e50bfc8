package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/sim/ruling"
)

func toyTree() *command {
	play := &command{
		name: "play", summary: "it's a [toy]: $HOME", most: 1,
		rulings: ruling.Book{{Name: "ties", Values: []string{"split", "replay:3"}}},
		setup: func(flags *pflag.FlagSet) action {
			choiceFlag(flags, "player", "who plays", "bold", "timid")
			return nil
		},
	}
	game := &command{name: "game", summary: "a game", verbs: []*command{play}}
	return &command{name: "oddsmith", verbs: []*command{game, completionCommand()}}
}

// Each asks a real shell, which has loaded ./script, for its offers after the line in $LINE.
var shellProbes = map[string][]string{
	"bash": {"--norc", "-c", `source ./script
		read -ra COMP_WORDS <<< "$(sed 's/[=:]/ & /g' <<< "$LINE")"
		[[ $LINE == *' ' ]] && COMP_WORDS+=("")
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		_oddsmith; printf '%s\n' "${COMPREPLY[@]}"`},
	// The completion system needs a terminal, so its three entry points print instead.
	"zsh": {"-f", "-c", `compdef() { :; }
		compadd() { shift 2; print -l -- ${(M)@:#$PREFIX*}; }
		_describe() { compadd -Q -- ${${(P)2}%%:*}; }
		compset() { PREFIX=${PREFIX#*=}; }
		source ./script
		words=("${(@s: :)LINE}") CURRENT=$#words PREFIX=$words[-1]
		_oddsmith`},
	"fish": {"--no-config", "-c", `source ./script; complete -C "$LINE" | cut -f1`},
}

func TestCompletion(t *testing.T) {
	for shell, probe := range shellProbes {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skipf("%s is not on PATH, so its completion is not tested", shell)
			}
			dir := t.TempDir()
			offers := func(top *command, line string) []string {
				var script strings.Builder
				if err := writeCompletion(&script, top, shell); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(filepath.Join(dir, "script"), []byte(script.String()), 0o644); err != nil {
					t.Fatal(err)
				}
				cmd := exec.Command(shell, probe...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "LINE="+line, "HOME="+dir)
				out, err := cmd.CombinedOutput()
				if err != nil {
					t.Fatalf("%q: %v\n%s", line, err, out)
				}
				return slices.Sorted(strings.FieldsSeq(string(out)))
			}
			for line, want := range map[string][]string{
				"oddsmith ":                             {"completion", "game"},
				"oddsmith game p":                       {"play"},
				"oddsmith completion ":                  {"bash", "fish", "zsh"},
				"oddsmith game play --pl":               {"--player", "--plot"},
				"oddsmith game play file --player ":     {"bold", "timid"},
				"oddsmith game play --format=ma":        {"markdown"},
				"oddsmith game play --rule t":           {"ties=replay:3", "ties=split"},
				"oddsmith game play --rule ties=s":      {"split"},
				"oddsmith game play --rule ties=a --re": {"--report"},
			} {
				// Shells differ in whether an offer repeats what is before an equals sign.
				if got := offers(toyTree(), line); !slices.EqualFunc(got, want, strings.HasSuffix) {
					t.Errorf("%q offers %q, want %q", line, got, want)
				}
			}
			if got := offers(root(), "oddsmith wa"); !slices.Equal(got, []string{"warpspawn", "wasp"}) {
				t.Errorf("the real script offers %q", got)
			}
		})
	}
}
