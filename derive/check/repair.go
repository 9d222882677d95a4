package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// Limits on the search for repairs.
const (
	maxTokens     = 600 // in a side
	maxCandidates = 120 // edits tried on one step
	maxBlind      = 6   // edits of one step whose sums or integrals could not be evaluated, which is dear
	maxMends      = 6   // kept for one step
	maxSearches   = 400 // steps searched in a document, and one more for every ten steps
)

// A mend is a small edit after which the sides of a link agree.
type mend struct {
	candidate
	edits   edits
	reading *reading
	rank    int // 1 if it edits the first side of a chain
}

func (e edits) text(s *side) string {
	if e[s] != nil {
		return e[s].Text
	}
	return s.Text
}

// findMends tries small edits of l's sides: all of them, or until it finds one that is wanted.
// It is thorough for a step that is known to be wrong.
func (c *checker) findMends(l *link, thorough bool, wanted func(*mend, *trial) bool) []*mend {
	if c.searches++; c.searches > maxSearches+l.step/10 {
		return nil
	}
	// An edit is tried on the readings that come closest: those whose sides differ in the fewest names.
	distance := func(r *reading) int {
		if l.isRow() {
			return 0
		}
		return len(unshared(atomsIn(r.left), atomsIn(r.right)))
	}
	readings := slices.DeleteFunc(slices.Clone(l.readings), func(r *reading) bool {
		return r.doubtful || r.hunch || r.screen != refute.Differs || !isBalanced(l, r)
	})
	if len(readings) == 0 {
		return nil
	}
	slices.SortStableFunc(readings, func(a, b *reading) int { return distance(a) - distance(b) })
	closest := slices.Clip(readings[:1])
	if fullest := l.fullest(); slices.Contains(readings[1:], fullest) && distance(fullest) <= distance(readings[0])+1 {
		closest = append(closest, fullest)
	}
	var mends []*mend
	blind := 0
	try := func(candidates []candidate, readings []*reading) {
		for _, candidate := range candidates[:min(len(candidates), maxCandidates)] {
			if len(mends) == maxMends || wanted != nil && mends != nil || blind >= maxBlind {
				return
			}
			e := candidate.apply()
			if e == nil {
				continue
			}
			for _, r := range readings {
				t := c.pose(l, r, e)
				m := &mend{candidate: candidate, edits: e, reading: r}
				if t == nil || t.claim.Equal(r.claim) || wanted != nil && !wanted(m, t) {
					continue
				}
				outcome := screen(t)
				if outcome == refute.Unknown && t.claim.Uses(binders...) {
					blind++
				}
				if outcome == refute.Agrees && (thorough && !isElementary(t.claim) || isBorneOut(t)) { // only a proof offers it as a repair
					if len(m.changes) == 1 && m.changes[0].side.term.Equal(l.head) {
						m.rank = 1
					}
					mends = append(mends, m)
					break
				}
			}
		}
	}
	try(signEdits(l), readings[:min(len(readings), 6)])
	if len(mends) == 0 && (thorough || distance(closest[0]) <= 2) {
		edits := tokenEdits(l, closest[0])
		if thorough && l.left().Size()+l.right().Size() > maxCandidates/2 { // the verdict does not hang on them
			edits = edits[:min(len(edits), maxCandidates/3)]
		}
		try(edits, closest)
	}
	if thorough && !l.isRow() && !slices.ContainsFunc(mends, func(m *mend) bool { return m.rank == 0 }) {
		try(c.valueEdits(l, closest[0]), closest)
	}
	return mends
}

// isBorneOut tries a claim at more points than the screen did.
func isBorneOut(t *trial) bool {
	quick := models
	quick.Quick = true
	return refute.Search(t.claim, t.lenient, quick).Outcome != refute.Differs
}

// offerRepairs gives each finding the smallest edits after which its steps and their neighbours are proved.
func (c *checker) offerRepairs() {
	findings := map[int][]*link{}
	for _, l := range c.accused {
		findings[c.step(l.step).Finding] = append(findings[c.step(l.step).Finding], l)
	}
	for _, l := range c.accused {
		if c.step(l.step).Finding != l.step {
			continue
		}
		var mends []*mend
		for _, member := range findings[l.step] {
			mends = append(mends, member.mends...)
		}
		// The first side of a chain sets the problem, so an edit of it comes last, and shuts out no larger one.
		slices.SortStableFunc(mends, func(a, b *mend) int { return cmp.Or(a.rank-b.rank, a.size()-b.size()) })
		first, least := c.step(l.step), math.MaxInt
		for _, m := range mends {
			repair := m.repair()
			offered := slices.ContainsFunc(first.Repairs, func(r Repair) bool { return slices.Equal(r.Edits, repair.Edits) })
			if m.size() <= least && !offered && c.restores(m, findings[l.step]) {
				first.Repairs, least = append(first.Repairs, repair), m.size()
			}
		}
	}
}

// size counts the tokens that an edit writes or removes, apart from those of layout.
func (c candidate) size() int {
	count := func(text string) int {
		return len(slices.DeleteFunc(tokensOf(text), func(t token) bool {
			return slices.Contains([]string{"{", "}", "^", `\cdot`, `\left`, `\right`}, t.text)
		}))
	}
	size := 0
	for _, change := range c.changes {
		size += max(count(change.text), count(change.side.Text[change.start:change.end]))
	}
	return size
}

// maxNeighbours bounds the steps that are proved again to try one repair.
const maxNeighbours = 24

// restores reports whether, after an edit, the steps of its finding are proved, and so is each that involves a side that it changes.
func (c *checker) restores(m *mend, finding []*link) bool {
	links := slices.Clip(finding)
	for _, change := range m.changes {
		links = addNew(links, change.side.links...)
	}
	if len(links) > maxNeighbours {
		return false
	}
	for _, l := range links {
		if c.step(l.step).Verdict == derive.Given {
			continue
		}
		readings := slices.DeleteFunc(slices.Clone(l.readings), func(r *reading) bool { return r.doubtful || !r.usual && r != l.best })
		if !slices.ContainsFunc(append(readings, m.reading), func(r *reading) bool {
			t := c.pose(l, r, m.edits)
			return t != nil && c.prover.Prove(t.claim, r.given...).Verdict.Holds()
		}) {
			return false
		}
	}
	return true
}

func (m *mend) repair() Repair {
	repair := Repair{Summary: m.summary}
	for _, change := range m.changes {
		s := change.side
		span := s.formula.span(latex.Span{Start: s.Span.Start + change.start, End: s.Span.Start + change.end})
		repair.Edits, repair.Suggestion = append(repair.Edits, Edit{span, change.text}), m.edits.text(s)
	}
	return repair
}
