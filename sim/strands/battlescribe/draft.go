package battlescribe

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A page is a plan being written.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// comment writes a text as comment lines of a readable length.
func (p *page) comment(indent, text string) {
	const width = 100
	line := indent + "#"
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= width && line != indent+"#" {
			p.line("%s", line)
			line = indent + "#"
		}
		line += " " + word
	}
	p.line("%s", line)
}

// draft writes the roster's plan.
func (r *Roster) draft() string {
	d, forged := r.newRound(), r.battleForged()
	var p page
	p.comment("", fmt.Sprintf("%s: %g points, imported from a roster for %s.", cmp.Or(r.Name, "An army"), r.Points, r.Game))
	p.comment("", "The steps are a guess. Their order, targets, distances and worths are invented, so edit them to fit your game.")
	for _, warning := range r.Warnings {
		p.comment("", warning)
	}
	p.line("battle: %s\nfarseers: %d", r.Battle, r.Farseers)
	if !forged {
		p.line("battle_forged: false")
	}
	p.line("\nunits:")
	for _, u := range r.Units {
		u.write(&p)
	}
	if len(d.targets) > 0 {
		p.line("\n  # Stock targets. Put your opponent's units in their place.")
	}
	for _, t := range d.targets {
		p.line("  %s: {profile: %s}", quote(t.label), stockTargets[t.stock].profile)
	}
	p.line("\ndetachments:")
	for _, detachment := range r.Detachments {
		if p.line("  - name: %s", quote(detachment.Name)); detachment.Craftworld != "" {
			p.line("    craftworld: %s", detachment.Craftworld)
		}
		p.line("    units: %s", list(detachment.Units))
	}
	p.line("\nsteps:")
	for i, s := range d.steps {
		if i == 0 || s.phase != d.steps[i-1].phase {
			p.line("  # %s", s.phase)
		}
		if s.spare {
			p.line("  # - %s", s.yaml)
		} else {
			p.line("  - %s", s.yaml)
		}
	}
	return p.String()
}

// battleForged reports whether each detachment has one craftworld at most, and warns if not.
func (r *Roster) battleForged() bool {
	for _, d := range r.Detachments {
		craftworld := d.Craftworld
		for _, u := range r.Units {
			if u.Craftworld == "" || !slices.Contains(d.Units, u.Label) {
				continue
			}
			if craftworld = cmp.Or(craftworld, u.Craftworld); u.Craftworld != craftworld {
				r.warn("%s is %s in a detachment that is %s, so the army is taken not to be Battle-forged.", u.Label, u.Craftworld, craftworld)
				return false
			}
		}
	}
	return true
}

func (u Unit) write(p *page) {
	p.line("  %s:", quote(u.Label))
	if len(u.Unmodelled) > 0 {
		p.comment("    ", "Not modelled: "+strings.Join(u.Unmodelled, "; ")+".")
	}
	points := strconv.FormatFloat(math.Round(u.Points/float64(u.Models)*1e4)/1e4, 'f', -1, 64)
	p.line("    models: %d\n    toughness: %d\n    wounds: %d\n    save: %d+\n    points: %s", u.Models, u.Toughness, u.Wounds, u.Save, points)
	if u.Invulnerable > 0 {
		p.line("    invulnerable: %d+", u.Invulnerable)
	}
	if u.FeelNoPain > 0 {
		p.line("    feel_no_pain: %d+", u.FeelNoPain)
	}
	if u.DamageReduction > 0 {
		p.line("    damage_reduction: %d", u.DamageReduction)
	}
	if len(u.Keywords) > 0 {
		p.line("    keywords: %s", list(u.Keywords))
	}
	if len(u.auras) > 0 {
		p.line("    auras: [%s]", strings.Join(u.auras, ", "))
	}
	if !u.Fate {
		p.line("    fate: false")
	}
}
