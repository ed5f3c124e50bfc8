package sim

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/oddsmith/oddsmith/sim/rng"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// A Pool plays trials on this machine.
type Pool struct {
	Workers int // 0 means one for each core
}

// Execute implements [Executor].
func (p Pool) Execute(ctx context.Context, job Job, sofar *tally.Tally, grew func()) error {
	if job.Done(sofar) {
		return nil
	}
	workers := uint64(p.Workers)
	if p.Workers <= 0 {
		workers = uint64(runtime.GOMAXPROCS(0))
	}
	block := job.block()
	working, stop := context.WithCancel(ctx)
	defer stop()
	l := ledger{job: job, block: block, sofar: sofar, grew: grew, stop: stop, claimed: sofar.Trials, check: sofar.Trials}

	group, working := errgroup.WithContext(working)
	for range min(workers, (job.Len()-sofar.Trials)/block+1) {
		group.Go(func() error {
			trial, err := job.Study.NewTrial()
			if err != nil {
				return err
			}
			// A worker's own tally stays in its core's cache.
			t := job.Study.NewTally()
			for s, ok := l.claim(); ok; s, ok = l.claim() {
				t.Reset()
				for index := job.index(s.from, block); t.Trials < s.to-s.from; index++ {
					trial(working, index, rng.Trial(job.Seed, index), t)
					if working.Err() != nil {
						return nil
					}
					t.Trials++
				}
				l.finish(s, t)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil || l.done {
		return err
	}
	return ctx.Err()
}

// A ledger hands out a job's trials block by block and folds them back in order.
//
// Blocks that finish ahead of a slow one merge with their finished neighbours
// while they wait. So no worker ever waits, and what is held grows with the
// number of workers, not with how far ahead they get.
type ledger struct {
	job   Job
	block uint64
	sofar *tally.Tally
	grew  func()
	stop  context.CancelFunc

	mu      sync.Mutex
	claimed uint64 // trials handed out
	check   uint64 // the next count at which the job may be done
	waiting []span // finished, in order, and not yet joined to sofar
	spare   []*tally.Tally
	done    bool
}

// A span is a stretch of the job's trials.
type span struct {
	from, to uint64
	checked  bool // the job may be done at its end, so nothing may be joined on
	tally    *tally.Tally
}

func (l *ledger) claim() (span, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from := l.claimed
	if from == l.check {
		l.check = l.job.NextCheck(from)
	}
	l.claimed = min(from-from%l.block+l.block, l.check)
	return span{from: from, to: l.claimed, checked: l.claimed == l.check}, from < l.claimed
}

func (l *ledger) finish(s span, played *tally.Tally) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.done {
		return
	}
	if s.from != l.sofar.Trials {
		l.hold(s, played)
		return
	}
	l.fold(s, played)
	for !l.done && len(l.waiting) > 0 && l.waiting[0].from == l.sofar.Trials {
		l.fold(l.waiting[0], l.waiting[0].tally)
		l.release(0)
	}
	l.grew()
}

func (l *ledger) fold(s span, played *tally.Tally) {
	l.sofar.Merge(played)
	if s.checked && l.job.Done(l.sofar) {
		l.done = true
		l.stop()
	}
}

// hold keeps a span that finished early.
func (l *ledger) hold(s span, played *tally.Tally) {
	at := len(l.waiting)
	for at > 0 && l.waiting[at-1].from > s.from {
		at--
	}
	if n := len(l.spare); n > 0 {
		s.tally, l.spare = l.spare[n-1], l.spare[:n-1]
	} else {
		s.tally = l.job.Study.NewTally()
	}
	s.tally.Merge(played)
	l.waiting = slices.Insert(l.waiting, at, s)
	l.join(at)
	l.join(at - 1)
}

// join merges the waiting spans at i and i+1 if nothing lies between them.
func (l *ledger) join(i int) {
	if i < 0 || i+1 >= len(l.waiting) {
		return
	}
	if first, next := &l.waiting[i], l.waiting[i+1]; first.to == next.from && !first.checked {
		first.tally.Merge(next.tally)
		first.to, first.checked = next.to, next.checked
		l.release(i + 1)
	}
}

func (l *ledger) release(i int) {
	l.waiting[i].tally.Reset()
	l.spare = append(l.spare, l.waiting[i].tally)
	l.waiting = slices.Delete(l.waiting, i, i+1)
}
