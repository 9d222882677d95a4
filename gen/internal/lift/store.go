package lift

import (
	"go/ast"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A store holds the elements of a slice that the function made.
type store struct {
	at    func(index *expr.Term) value
	level int // the number of loops around its making
}

// An access is a read or a write, in the body of a loop, of a store that was made outside it.
type access struct {
	*store
	index   *expr.Term
	written *expr.Term // nil for a read
}

func (m *machine) made(length *expr.Term, at func(*expr.Term) value) slice {
	s := &store{at, len(m.indices)}
	m.stores++
	return slice{length, func(i *expr.Term) value {
		m.reads = append(m.reads, s)
		for _, a := range slices.Backward(m.touched) {
			if a.store == s && a.written != nil && a.index.Equal(i) {
				return a.written
			}
		}
		if s.level < len(m.indices) {
			m.touched = append(m.touched, access{s, i, nil})
		}
		return s.at(i)
	}, s}
}

func (m *machine) write(s *store, index *expr.Term, v value, at ast.Expr) {
	x := m.finite(as[*expr.Term](m, v, at), at)
	m.requireOrder(s, at)
	switch len(m.indices) - s.level {
	case 0:
		m.overlay(s, index, index, func(*expr.Term) value { return x })
	case 1:
		m.touched = append(m.touched, access{s, index, x})
	default:
		m.refuse(at, "a write to a slice in a nested loop")
	}
}

// overlay gives new values to the elements from low to high.
func (m *machine) overlay(s *store, low, high *expr.Term, at func(*expr.Term) value) {
	old := s.at
	s.at = func(i *expr.Term) value {
		if m.decide(expr.Le(low, i)) && m.decide(expr.Le(i, high)) {
			return at(i)
		}
		return old(i)
	}
}

// fill carries out the writes of a loop in which iteration k keeps to element k + c of each slice that is written.
// The accesses are those of every way through the body, and before has the accumulators as an iteration starts.
func (m *machine) fill(l loop, k *expr.Term, accesses []access, ways int, before expr.Bindings) {
	for _, w := range accesses {
		if w.written == nil {
			continue
		}
		place, ok := linear(w.index, k.Name())
		if !ok || ways > 1 || !place.factor.IsInt(1) || place.term.Rat() == nil ||
			slices.ContainsFunc(accesses, func(a access) bool { return a.store == w.store && !a.index.Equal(w.index) }) {
			m.refuse(l, "a loop that does not fill a slice one element at a time")
		}
		x := expr.Subst(w.written, before)
		m.overlay(w.store, add(l.low, place.term), add(l.high, place.term), func(i *expr.Term) value {
			return x.With(k.Name(), sub(i, place.term))
		})
	}
}
