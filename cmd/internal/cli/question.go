package cli

import (
	"regexp"
	"strings"

	"github.com/spf13/pflag"
)

const asideKey = "aside"

// setAside marks flags that say how or where to answer, and so are no part of
// the question: the result is the same with or without them.
func setAside(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		annotate(flags.Lookup(name), asideKey)
	}
}

func annotate(f *pflag.Flag, key string, values ...string) {
	if f.Annotations == nil {
		f.Annotations = map[string][]string{}
	}
	f.Annotations[key] = values
}

func annotated(f *pflag.Flag, key string) bool {
	_, ok := f.Annotations[key]
	return ok
}

// question returns the arguments that decide the result, in a fixed order.
func (c *call) question() []string {
	args := strings.Fields(spell(c.path))[1:]
	var flags []string
	c.flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed || annotated(f, asideKey) {
			return
		}
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch f.NoOptDefVal {
			case "":
				flags = append(flags, "--"+f.Name, value)
			case value:
				flags = append(flags, "--"+f.Name)
			default:
				flags = append(flags, "--"+f.Name+"="+value)
			}
		}
	})
	if c.flags.ArgsLenAtDash() >= 0 {
		return append(append(append(args, flags...), "--"), c.operands...)
	}
	return append(append(args, c.operands...), flags...)
}

var shellSafe = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// commandLine returns the question as a POSIX shell would take it.
func (c *call) commandLine() string { return shellLine(c.question()) }

func shellLine(args []string) string {
	line := "oddsmith"
	for _, arg := range args {
		if !shellSafe.MatchString(arg) {
			arg = shellQuote(arg)
		}
		line += " " + arg
	}
	return line
}
