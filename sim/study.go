// Package sim runs seeded trials of any game over all cores, and gives the same
// answer however the work is split.
//
// A [Study] is the question. [Run] turns it into a [Job] and hands that to an
// [Executor], by default the local [Pool], which fills a [tally.Tally].
package sim

import (
	"context"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// A Study is a question that trials answer. To be checkpointed or sent to
// another machine it must be a plain value that survives encoding/json, inputs
// included.
type Study interface {
	Engine() Engine
	// NewTally returns an empty tally of the study's sizes.
	NewTally() *tally.Tally
	// NewTrial builds one worker's state, or says what is wrong with the study.
	NewTrial() (Trial, error)
	// Headline is the figure whose half-width [Options.Precision] limits. Its
	// interval holds sampling error only, so that it shrinks to nothing.
	Headline(*tally.Tally) tally.Estimate
}

// A Trial plays the trial with the given index and counts it in t. What it
// counts must depend on nothing but the study, the index and the key. A slow
// trial should return early once ctx is done; what it counted is then dropped.
type Trial func(ctx context.Context, index uint64, key rng.Key, t *tally.Tally)

// An Engine identifies the code behind a kind of study.
type Engine struct {
	Name string `json:"name"`
	// Version goes up whenever a trial would come out differently, so that
	// trials from unlike builds are never mixed.
	Version int `json:"version"`
	// Block is how many trials a worker takes at a time. Aim for about a
	// millisecond's worth. It also fixes which trials a shard gets.
	Block uint64 `json:"block"`
}
