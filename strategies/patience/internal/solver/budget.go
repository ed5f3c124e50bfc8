package solver

import "context"

// A budget counts the nodes of one search. Once it is spent, every search unwinds
// as if it had lost, and nothing learnt since may be trusted.
type budget struct {
	ctx          context.Context
	nodes, limit int
	spent        bool
}

// spend counts a node and reports whether the search may go on.
func (b *budget) spend() bool {
	const checkEvery = 1 << 12
	if b.nodes >= b.limit || b.nodes%checkEvery == checkEvery-1 && b.ctx.Err() != nil {
		b.spent = true
		return false
	}
	b.nodes++
	return true
}
