package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const redrawEvery = 200 * time.Millisecond

// progress is the bar that a terminal shows while trials run.
type progress struct {
	bar   *progressbar.ProgressBar
	drawn time.Time
	done  uint64
}

// watch returns a function that moves the bar, or nil if w is no terminal.
func (p *progress) watch(w io.Writer) func(done, expected uint64) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	p.drawn = time.Now()
	return func(done, expected uint64) {
		if done < p.done { // the next job of a search has begun
			p.clear()
		}
		p.done = done
		if time.Since(p.drawn) < redrawEvery || done >= expected {
			return
		}
		p.drawn = time.Now()
		if p.bar == nil {
			p.bar = progressbar.NewOptions64(int64(expected),
				progressbar.OptionSetWriter(w),
				progressbar.OptionFullWidth(),
				progressbar.OptionShowIts(),
				progressbar.OptionSetItsString("trials"),
				progressbar.OptionSetPredictTime(true))
		}
		p.bar.ChangeMax64(int64(expected))
		_ = p.bar.Set64(int64(done)) // a bar that cannot be drawn is no reason to stop
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
