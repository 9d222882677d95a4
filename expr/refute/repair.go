package refute

import (
	"math"
	"slices"

	"github.com/ergo/ergo/expr"
)

// settle makes the hypotheses hold, as far as float64 can tell, and reports whether it could.
// The symbols come first, since they fix which members there are.
func (s *sampler) settle() bool {
	if !s.repairAll(false) {
		return false
	}
	if !slices.ContainsFunc(s.given, hasMembers) {
		return true
	}
	for _, t := range slices.Concat(s.terms, s.given) {
		s.touch(t)
	}
	for _, slot := range s.slots {
		if slot.size && slot.value <= maxLength {
			s.indices.last = max(s.indices.last, int(slot.value))
		}
		for _, i := range slot.subscripts[:slot.rank] {
			s.indices = span{min(s.indices.first, int(i)), max(s.indices.last, int(i))}
		}
	}
	return s.repairAll(true)
}

func hasMembers(t *expr.Term) bool { return t.Uses(expr.OpIndex) }

func (s *sampler) touchTerms() {
	for _, t := range s.terms {
		s.touch(t)
	}
}

// touch draws the members that t reads, other than under a quantifier.
func (s *sampler) touch(t *expr.Term) {
	switch op := t.Op(); {
	case !t.Uses(expr.OpIndex) || op == expr.OpForAll:
	case op == expr.OpSum || op == expr.OpProd:
		s.eachIndex(t, func() { s.touch(t.Body()) })
	case op == expr.OpIndex || op.IsBinder():
		// The first nodes of an integral read the same members as the rest.
		s.faultsOnly = true
		s.try(t)
		s.faultsOnly = false
	default:
		for _, arg := range t.Args() {
			s.touch(arg)
		}
	}
	s.fault = nil
}

// repairAll goes through the hypotheses that have members, or those that have none, until all hold.
func (s *sampler) repairAll(members bool) bool {
	for range 5 {
		intact := true
		for _, h := range s.given {
			if h.Uses(expr.OpIndex) != members {
				continue
			}
			if !s.eachAtom(h, func(atom *expr.Term, _ truth) bool {
				if s.atom(atom) == yes {
					return true
				}
				intact = false
				return s.repair(atom)
			}) {
				return false
			}
		}
		if intact {
			return true
		}
	}
	return false
}

// movable lists the slots that a term reads, last first but for those that are
// better left alone. If it reads members, they alone are listed.
func (s *sampler) movable(t *expr.Term) []int {
	s.watching, s.read = true, nil
	if t.Op().IsProposition() {
		s.atom(t)
	} else {
		s.try(t)
	}
	s.watching = false
	read := s.read
	if t.Uses(expr.OpIndex) {
		read = slices.DeleteFunc(read, func(i int) bool { return s.slots[i].rank == 0 })
	}
	slices.Reverse(read)
	reluctance := func(i int) int {
		switch slot := s.slots[i]; {
		case slot.fixed:
			return 2
		case slot.whole:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(read, func(i, j int) int { return reluctance(i) - reluctance(j) })
	return read
}

// repair moves one value so that a false atom holds. If none will do, it halves
// them all and tries again, which leaves room in a total such as Σ pₖ = 1.
func (s *sampler) repair(atom *expr.Term) bool {
	if isCostly(atom) && atom.Op() == expr.OpDefined {
		return false
	}
	for range 6 {
		candidates := s.movable(atom)
		if len(candidates) == 0 || s.steps <= 0 {
			return false
		}
		if slices.ContainsFunc(candidates[:min(len(candidates), 3)], func(i int) bool { return s.move(i, atom) }) {
			for _, i := range candidates {
				s.slots[i].fixed = s.slots[i].fixed || atom.Op() == expr.OpEq
			}
			return true
		}
		for _, i := range candidates {
			slot := &s.slots[i]
			half := slot.value / 2
			if slot.whole {
				half = math.Trunc(half + s.random.Float64()*0.75)
			}
			if s.admits(slot.domain, half) {
				slot.value = half
			}
		}
	}
	return s.atom(atom) == yes
}

// isCostly reports whether the value of t may take hundreds of evaluations.
func isCostly(t *expr.Term) bool {
	return t.Uses(expr.OpIntegral, expr.OpInf, expr.OpLimit, expr.OpSimplex)
}

// move looks for a value of slot i that makes an atom hold: a fresh draw, or one at or beside a root.
func (s *sampler) move(i int, atom *expr.Term) bool {
	d, old := s.slots[i].domain, s.slots[i].value
	works := func(x float64) bool {
		s.slots[i].value = x
		return s.admits(d, x) && s.atom(atom) == yes
	}
	if atom.Op() != expr.OpEq {
		for _, kind := range []style{s.style, s.style, fraction, signed, special} {
			if works(s.draw(d, kind)) {
				return true
			}
		}
	}
	s.slots[i].value = old
	// Fitting a symbol to the spots at which a quantifier is checked would only hide its failure between them.
	spotted := len(s.bound) > 0 && s.slots[i].rank == 0
	for _, part := range expr.Operands(expr.OpOr, atom) {
		if !isComparison(part) || spotted {
			continue
		}
		if root, found := s.root(i, expr.Sub(part.Arg(0), part.Arg(1))); found {
			if slices.ContainsFunc(s.beside(d, root), works) {
				return true
			}
		}
		s.slots[i].value = old
	}
	return false
}

// root finds a value of slot i at which u vanishes.
func (s *sampler) root(i int, u *expr.Term) (float64, bool) {
	old := s.slots[i].value
	defer func() { s.slots[i].value = old }()
	return secant(func(x float64) float64 {
		s.slots[i].value = x
		v, _ := s.try(u)
		return v.v
	}, old)
}

// beside lists a root and values on both sides of it, far and near.
func (s *sampler) beside(d *domain, root float64) []float64 {
	if d.whole {
		n := math.Round(root)
		return []float64{n, n - 1, n + 1}
	}
	scale := min(math.Abs(root), 1)
	if root == 0 {
		scale = 1
	}
	values := []float64{root}
	for _, share := range []float64{-0.5, 0.5, -0x1p-8, 0x1p-8} {
		values = append(values, simplify(root+share*scale))
	}
	return values
}
