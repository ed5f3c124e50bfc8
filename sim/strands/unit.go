package strands

// A Unit is some models that share one profile.
type Unit struct {
	Name   string
	Models int
	Wounds int     // of each model
	Points float64 // likewise
	// Craftworld is "" if the unit has none.
	Craftworld string

	toughness, save int
	keywords        []string // folded
	abilities       boon
	auras           []aura
	lacksFate       bool
	enemy           bool
}

// AllWounds is how many wounds the unit has at full strength.
func (u Unit) AllWounds() int { return u.Models * u.Wounds }

// Worth is what that many of the unit's wounds are worth, in points.
func (u Unit) Worth(wounds int) float64 { return float64(wounds) * u.Points / float64(u.Wounds) }

// Suffer returns how many wounds the unit has lost in all, once some more get
// through. They go to the wounded model first, and the excess is lost unless
// they are mortal wounds.
func (u Unit) Suffer(lost, wounds int, mortal bool) int {
	most := u.AllWounds()
	if !mortal {
		most = min(most, (lost/u.Wounds+1)*u.Wounds)
	}
	return min(lost+wounds, most)
}
