package cli

import (
	"github.com/spf13/pflag"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim"
	"github.com/oddsmith/oddsmith/sim/ruling"
)

// A command is a word of the command line: either a group of verbs, or one
// that does something.
type command struct {
	name     string
	operands string // as the usage line shows them: "PLAN", "A B"
	summary  string // one line, for the list of commands
	about    string // more, for its own help; wrapped by hand at 78 columns
	examples []string

	verbs   []*command
	cluster Cluster // set only at the top, and only in oddsmith-cluster

	least, most int  // how many operands it takes
	signed      bool // an operand may start with a minus sign
	rulings     ruling.Book
	sampling    *sampling // nil if it never samples
	serves      bool      // it has no answer to deliver, so takes no --format
	// setup declares the command's own flags and returns what runs once they are parsed.
	setup func(*pflag.FlagSet) action
}

// An action answers a command's question.
type action func(*call) (answer, error)

// An answer is a typed result, which is the JSON, and its layout for people.
type answer struct {
	result any // a struct; the version, rulings and seed join its fields
	doc    reports.Document
	sample *sim.Sample // the trials that the result rests on, if any
	to     *call       // the call that it answers, if not the one that returns it
	// unwritten is why a file of the command's own is missing. The result is still printed.
	unwritten error
}

// sampling describes a command that takes --trials and its kin.
type sampling struct {
	// headline names the figure that --precision limits: "the win rate".
	headline string
	// adaptive is set if later trials depend on earlier results, so that the
	// command cannot be sharded.
	adaptive bool
	// studies has a pointer to the zero value of each kind of study that it
	// runs, so that a cluster's worker can decode them.
	studies []sim.Study
}

// many is the most operands of a command that takes any number.
const many = 1 << 20
