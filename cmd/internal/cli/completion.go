package cli

import (
	"embed"
	"io"
	"slices"
	"strings"
	"text/template"

	"github.com/spf13/pflag"
)

//go:embed completion
var completionScripts embed.FS

func completionCommand() *command {
	shell := func(name, install string) *command {
		return &command{
			name:     name,
			summary:  "print the completion script for " + name,
			about:    "The example sets completion up for every new shell.",
			examples: []string{install},
			serves:   true,
			setup: func(*pflag.FlagSet) action {
				return func(c *call) (answer, error) { return answer{}, writeCompletion(c.out, c.path[0], name) }
			},
		}
	}
	return &command{
		name:     "completion",
		summary:  "make the Tab key complete commands, flags and rulings",
		about:    "Each shell's own help says how to install its script.",
		examples: []string{"oddsmith completion bash", "oddsmith completion zsh --help"},
		verbs: []*command{
			shell("bash", "echo 'eval \"$(oddsmith completion bash)\"' >> ~/.bashrc"),
			shell("zsh", "echo 'eval \"$(oddsmith completion zsh)\"' >> ~/.zshrc"),
			shell("fish", "oddsmith completion fish > ~/.config/fish/completions/oddsmith.fish"),
		},
	}
}

// A menu is what may be typed after the words that name one command.
type menu struct {
	Path         string
	Verbs, Flags []offer
	Files        bool // it takes operands, which are mostly files
}

// An offer is a verb or a flag.
type offer struct {
	Name, About string
	TakesValue  bool
	Values      []string
	Files       bool
}

func writeCompletion(w io.Writer, top *command, shell string) error {
	script, err := template.New(shell).Funcs(template.FuncMap{
		"join":  strings.Join,
		"quote": shellQuote,
		"fish":  func(s string) string { return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(s) + "'" },
	}).ParseFS(completionScripts, "completion/"+shell)
	if err != nil {
		return err
	}
	return script.Execute(w, struct {
		Program, Function string
		Menus             []menu
	}{top.name, "_" + strings.ReplaceAll(top.name, "-", "_"), menus([]*command{top})})
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// menus describes the last command of path and all below it.
func menus(path []*command) []menu {
	cmd := path[len(path)-1]
	m := menu{Path: spell(path), Files: cmd.most > 0}
	if cmd.setup != nil {
		c := &call{path: path, cmd: cmd, flags: pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)}
		c.declare()
		c.flags.VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				m.Flags = append(m.Flags, flagOffer(cmd, f))
			}
		})
		return []menu{m}
	}
	m.Flags = []offer{{Name: "help", About: "show this help"}, {Name: "version", About: "show the version"}}
	var below []menu
	for _, verb := range cmd.verbs {
		m.Verbs = append(m.Verbs, offer{Name: verb.name, About: verb.summary})
		below = append(below, menus(append(slices.Clip(path), verb))...)
	}
	return append([]menu{m}, below...)
}

func flagOffer(cmd *command, f *pflag.Flag) offer {
	placeholder, about := pflag.UnquoteUsage(f)
	o := offer{Name: f.Name, About: about, TakesValue: f.NoOptDefVal == "", Values: f.Annotations[choicesKey]}
	o.Files = annotated(f, writesKey) || slices.Contains([]string{"F", "FILE", "DIR"}, placeholder)
	if f.Name == "rule" {
		for _, r := range cmd.rulings {
			for _, value := range r.Values {
				o.Values = append(o.Values, r.Name+"="+value)
			}
		}
	}
	return o
}
