package cli

import (
	"strconv"

	"github.com/oddsmith/oddsmith/reports"
	"github.com/oddsmith/oddsmith/sim/tally"
)

// The pieces of a document that more than one game uses.

func text(words string) reports.Cell         { return reports.Text(words) }
func rate(e tally.Estimate) reports.Cell     { return reports.Rate(reports.Interval(e)) }
func estimate(e tally.Estimate) reports.Cell { return reports.Estimate(reports.Interval(e)) }

// counted gives a number with its noun: "1 deal", "2,000 deals".
func counted[N ~int | ~int64 | ~uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return reports.Count(n).String() + " " + noun
}

// distributionTable shows each bin's share of the trials, with a bar.
func distributionTable(title, label string, d tally.Distribution) reports.Table {
	t := reports.Table{Title: title, Columns: []string{label, "Share", ""}}
	short := func(x float64) string { return strconv.FormatFloat(x, 'g', 8, 64) }
	for _, bin := range d.Bins {
		values := short(bin.From)
		if bin.To != bin.From {
			values += " to " + short(bin.To)
		}
		t.Add(text(values), rate(bin.P), reports.Bar(bin.P.Value))
	}
	if len(d.Bins) > 0 {
		t.Note = "Mean " + estimate(d.Mean).String() + "; median " + estimate(d.Median).String() + "."
	}
	return t
}

// distributionSeries is a distribution as a chart takes it.
func distributionSeries(name string, d tally.Distribution) reports.Series {
	s := reports.Series{Name: name}
	for _, bin := range d.Bins {
		s.X, s.Y = append(s.X, (bin.From+bin.To)/2), append(s.Y, reports.Interval(bin.P))
	}
	return s
}

// distributionChart draws one distribution.
func distributionChart(title, label string, d tally.Distribution) reports.Chart {
	return reports.Columns{
		Title:  title,
		X:      reports.Axis{Label: label},
		Y:      reports.Axis{Label: "Share of trials", Percent: true},
		Series: []reports.Series{distributionSeries("", d)},
	}
}
