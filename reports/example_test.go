package reports_test

import (
	"log"
	"os"

	"github.com/oddsmith/oddsmith/reports"
)

func coinDocument() reports.Document {
	heads := reports.Rate(reports.Interval{Value: 0.5031, Low: 0.4933, High: 0.5129})
	table := reports.Table{Title: "Tosses", Columns: []string{"Side", "Count", "Share"}}
	table.Add(reports.Text("Heads"), reports.Count(5031), heads)
	return reports.Document{
		Title:  "A coin",
		Answer: "It lands heads " + heads.String() + " of the time.",
		Tables: []reports.Table{table},
		Facts:  []reports.Fact{{Name: "Seed", Value: "1"}},
	}
}

func Example() {
	if err := reports.WriteTerminal(os.Stdout, coinDocument(), 0); err != nil {
		log.Fatal(err)
	}
	// Output:
	// A coin
	//
	// It lands heads 50.3% (49.3% to 51.3%) of the time.
	//
	// Tosses
	//   Side   Count  Share
	//   ─────  ─────  ──────────────────────
	//   Heads  5,031  50.3% (49.3% to 51.3%)
	//
	// Seed: 1
}

func ExampleWriteCSV() {
	if err := reports.WriteCSV(os.Stdout, coinDocument()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// table,Side,Count,Share,Share low,Share high,seed
	// Tosses,Heads,5031,0.5031,0.4933,0.5129,1
}

func ExampleWriteMarkdown() {
	if err := reports.WriteMarkdown(os.Stdout, coinDocument()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # A coin
	//
	// It lands heads 50.3% (49.3% to 51.3%) of the time.
	//
	// ## Tosses
	//
	// | Side | Count | Share |
	// | --- | --: | --: |
	// | Heads | 5,031 | 50.3% (49.3% to 51.3%) |
	//
	// ## How this was made
	//
	// - Seed: 1
}
