package warpspawn

import (
	"reflect"
	"strings"
	"testing"

	"github.com/oddsmith/oddsmith/internal/input"
)

func firstProfile(t *testing.T, text string) Profile {
	t.Helper()
	roster, err := ParseRoster("army.csv", []byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return must(must(NewRules(nil)).Deck(roster.Army)).Profiles[0]
}

func TestRostersAsPeopleTypeThem(t *testing.T) {
	want := firstProfile(t, rosterHeader+"Hunter,2,4,15,(3),-,6,V Jump Jets (7/4)")
	for _, text := range []string{
		"Notes,HITS,Close,Attack,Range,Move,#,Unit,Points\n\"V, Jump Jets, (7/4)\",6,-,(3),15,4,2,Hunter,90",
		rosterHeader + "Hunter,2,4,15,(3),-,6,v;jump-jets;( 7 / 4 )",
		rosterHeader + "Hunter,2,4,15,(3),-,6,Vehicle, JumpJets, (7/4)",
		rosterHeader + "Hunter,2.0,4.0,1.5E+01,-3,–,6,V Jump Jets -7/4",
		rosterHeader + "Hunter,2,4,15,-3.0,,6,“V, Jump Jets, 7/4”\nTotal,2,4,15,,,6,",
		rosterHeader + "Hunter,2,4,15,'(3),-,6,V Jump Jets (7/4)",
	} {
		if got := firstProfile(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads as %+v, want %+v", text, got, want)
		}
	}
}

func TestFaultsNameTheirRowAndColumn(t *testing.T) {
	for row, want := range map[string]string{
		"X,1,1,5,1,1,1,overpowered": `unknown trait: "overpowered"; expected one such as I, V`,
		"X,1,1,5,1,1,1,Stelth":      `row 2, column 8 (notes): unknown trait: "Stelth"; did you mean "Stealth"?`,
		"X,1,1,5,1,1,0,I":           "row 2, column 7 (hits): expected a whole number from 1",
		"X,1.5,1,5,1,1,1,I":         "column 2 (count)",
		",1,1,5,1,1,1,I":            "column 1 (name)",
		"X,1,fast,5,1,1,1,I":        "column 3 (move)",
		"X,1,1,-,1,1,1,I":           "column 4 (range): an attack of 1 needs a range",
		"X,1,1,5,(7),1,1,I":         "column 5 (attack): expected (Z) with Z from 1 to 6",
		"X,1,1,5,1,-2,1,I":          "column 6 (close)",
		"X,1,1,5,1,1,1,-1.75":       "that a spreadsheet took for a date or a number",
		"X,1,1,5,1,1,1,04-Jul":      "that a spreadsheet took for a date or a number",
		"X,1,1,5,1,1,1,7/4/2024":    "that a spreadsheet took for a date or a number",
		"X,1,1,5,1,1,1,T 9ITS":      "more systems than the 8",
		"X,1,1,5,1,1,1,T 18GS":      "more systems than the 17",
		"X,1,1,5,1,1,1,T 2XS":       "unknown Titan table",
		"X,1,1,-,-,1,1,Br":          "describes a ranged attack",
		"X,1,1,5,(2),1,1,x":         "cannot be split",
		"X,0,1,5,1,1,1,I":           "no cards",
		"X,5,1,5,1,1,1,I":           "row 2, column 2 (count): the deck is too small to play",
		"X,600,1,5,1,1,1,I\nY,600":  "row 3, column 2 (count): the deck is past the limit",
	} {
		roster, err := ParseRoster("army.csv", []byte(rosterHeader+row))
		if err == nil {
			err = roster.Playable()
		}
		if !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", row, err, want)
		}
	}
	for rows, want := range map[string]string{
		"XS,1,A,-,-,-,\nXS,3,B,-,-,-,":   "no row for a roll of 2",
		"XS,1-2,A,-,-,-,\nXS,2,B,-,-,-,": "row 3, column 2 (roll): a roll of 2 on XS already gives",
		"XS,1,Pick one,-,-,-,":           "no system to roll",
		"POD,1,A,-,-,-,":                 "not a trait",
		"XS,1,A,5,4,-,(1)":               "only beside a (Z) attack",
	} {
		if _, err := ParseTables("tables.csv", []byte(tableHeader+rows)); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", rows, err, want)
		}
	}
}

func TestRewriteKeepsTheNotation(t *testing.T) {
	roster := must(ParseRoster("army.csv", []byte(rosterHeader+"A,1,1,5,5x,2x,1,I\nB,1,1,5,-3,1,1,I\nC,1,1,5,2d6,1,1,I\n")))
	patched := roster.With(0, AttackStat, 6).With(0, CloseStat, 3).With(1, AttackStat, 4).With(2, AttackStat, -1).With(2, RangeStat, 7)
	if got, want := string(must(roster.Rewrite(patched))), rosterHeader+"A,1,1,5,6x,3x,1,I\nB,1,1,5,(4),1,1,I\nC,1,1,7,2D6-1,1,1,I\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func FuzzRoster(f *testing.F) {
	f.Add(builtInFile("tyranid.csv"))
	f.Add([]byte(rosterHeader + "=A,6,1,5,-3,2x,1,\"T 2ES; Br, (7/2D6)\"\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		roster, err := ParseRoster("army.csv", data)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatal(err)
			}
			return
		}
		patched := roster.With(0, HitsStat, 7)
		again, err := ParseRoster("army.csv", must(roster.Rewrite(patched)))
		if err != nil || !reflect.DeepEqual(again.Army, patched) {
			t.Fatalf("wrote %+v, and read back %+v, %v", patched, again, err)
		}
		deck := must(must(NewRules(nil)).Deck(roster.Army))
		NewGame(&eager{}, &eager{}).Battle(1, deck, deck)
	})
}

func FuzzTables(f *testing.F) {
	f.Add(builtInFile(publishedTables))
	f.Add([]byte(tableHeader + "PSY,1-2,A,5,1,+1,Head\nPSY,3,Pick one,,,,\nPSY,wing,W,,,,C"))
	f.Fuzz(func(t *testing.T, data []byte) {
		tables, err := ParseTables("tables.csv", data)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatal(err)
			}
			return
		}
		if roster, err := Sample("chaos", tables...); err == nil {
			deck := must(must(NewRules(nil, tables...)).Deck(roster.Army))
			NewGame(&eager{}, &eager{}).Battle(1, deck, deck)
		}
	})
}
