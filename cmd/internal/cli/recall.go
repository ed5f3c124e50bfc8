package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/internal/checkpoint"
	"github.com/oddsmith/oddsmith/internal/input"
)

// portable returns the call's question with its inputs, as a checkpoint keeps it.
func (c *call) portable() checkpoint.Question {
	t := &c.trials
	q := checkpoint.Question{Build: version, Args: c.question(), Trials: t.given.Trials, Precision: t.given.Precision, Shard: *t.shard}
	for _, f := range c.files.read {
		q.Inputs = append(q.Inputs, checkpoint.Input{Path: f.path, Data: f.data})
	}
	return q
}

// recall makes a call of a stored question. It reads the stored inputs, and no others.
func (c *call) recall(ctx context.Context, q checkpoint.Question) (*call, action, error) {
	path, args := []*command{root()}, q.Args
	for len(args) > 0 {
		verbs := path[len(path)-1].verbs
		i := slices.IndexFunc(verbs, func(verb *command) bool { return verb.name == args[0] })
		if i < 0 {
			break
		}
		path, args = append(path, verbs[i]), args[1:]
	}
	asked := newCall(ctx, path, c.console)
	if asked.cmd.sampling == nil {
		return nil, nil, errors.New("this build has no such command")
	}
	for _, f := range q.Inputs {
		asked.files.read = append(asked.files.read, inputFile{path: f.Path, name: inputName(f.Path), data: f.Data})
	}
	asked.files.sealed = true
	act := asked.declare()
	err := asked.flags.Parse(args)
	asked.flags.Visit(func(f *pflag.Flag) {
		// Least of all may a file that someone sent choose where we write.
		if annotated(f, asideKey) {
			err = fmt.Errorf("--%s is no part of a question", f.Name)
		}
	})
	return asked, act, errors.Join(err, asked.readOperands(), asked.readRulings())
}

// differences says how one question differs from another in more than its
// trials, precision and shard, or returns "". It compares what flags mean, not
// how they were typed, and inputs by their contents.
func (c *call) differences(got, want checkpoint.Question) string {
	sameInput := func(a, b checkpoint.Input) bool { return a.Path == b.Path && bytes.Equal(a.Data, b.Data) }
	if slices.Equal(got.Args, want.Args) && slices.EqualFunc(got.Inputs, want.Inputs, sameInput) {
		return ""
	}
	a, _, errA := c.recall(c.ctx, got)
	b, _, errB := c.recall(c.ctx, want)
	if errA != nil || errB != nil || spell(a.path) != spell(b.path) {
		return fmt.Sprintf("it is a run of %s, not %s", asTyped(strings.Join(got.Args, " ")), asTyped(strings.Join(want.Args, " ")))
	}
	var found []string
	differ := func(what, got, want string) {
		found = append(found, fmt.Sprintf("its %s is %s, not %s", what, asTyped(got), asTyped(want)))
	}
	// Inputs are compared below, so two names that stand for the same one agree.
	sameWord := func(x, y string) bool {
		at := a.files.position(x)
		return at == b.files.position(y) && (at >= 0 || input.Fold(x) == input.Fold(y))
	}
	if !slices.EqualFunc(a.operands, b.operands, sameWord) {
		differ(cmp.Or(a.cmd.operands, "argument"), strings.Join(a.operands, " "), strings.Join(b.operands, " "))
	}
	a.flags.VisitAll(func(f *pflag.Flag) {
		x, y := f.Value, b.flags.Lookup(f.Name).Value
		switch {
		case f.Name == "trials", f.Name == "precision", f.Name == "rule":
		case meaning(x) != meaning(y) && !(a.files.position(x.String()) >= 0 && sameWord(x.String(), y.String())):
			differ("--"+f.Name, x.String(), y.String())
		}
	})
	for _, r := range a.cmd.rulings {
		if a.rulings[r.Name] != b.rulings[r.Name] {
			differ("--rule "+r.Name, a.rulings[r.Name], b.rulings[r.Name])
		}
	}
	for i := range min(len(got.Inputs), len(want.Inputs)) {
		if x, y := got.Inputs[i], want.Inputs[i]; !bytes.Equal(x.Data, y.Data) {
			found = append(found, fmt.Sprintf("its input %s has other contents than %s", input.Quote(inputName(x.Path)), changedName(x.Path, y.Path)))
		}
	}
	return strings.Join(found, "; ")
}

// asTyped shows arguments in a message. It keeps more than input.Quote would,
// since two may differ only at their ends.
func asTyped(text string) string {
	if shellSafe.MatchString(text) {
		return fmt.Sprintf("%.300s", text)
	} else if text == "" {
		return "unset"
	}
	return fmt.Sprintf("%.300q", text)
}

func changedName(from, to string) string {
	if from == to {
		return "the one of that name"
	}
	return input.Quote(inputName(to))
}

// meaning returns a flag's value in a form that is the same however it was typed.
func meaning(v pflag.Value) string {
	if p, ok := v.(interface{ meaning() string }); ok {
		return p.meaning()
	}
	return v.String()
}

func (p *parsed[T]) meaning() string {
	if s, ok := any(*p.value).(fmt.Stringer); ok && p.text != "" {
		return s.String()
	}
	encoded, err := json.Marshal(*p.value)
	if err != nil {
		return p.text
	}
	return string(encoded)
}
