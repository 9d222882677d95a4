package normal

import (
	"math"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// A sample gives floating-point values to symbols, such that the facts seem to hold. Samples
// only spare the sign prover a hopeless search. Nothing is ever concluded from them.
type sample struct {
	values map[poly.Var]float64
	seed   uint64
}

// seenSigns are the signs that f clearly takes at the samples.
func (sc *Scope) seenSigns(p poly.Poly) (seen Signs) {
	if sc.samples == nil {
		sc.samples = []*sample{}
		for seed := range uint64(6) {
			if s := (&sample{map[poly.Var]float64{}, seed}); sc.fit(s) {
				sc.samples = append(sc.samples, s)
			}
		}
	}
	for _, s := range sc.samples {
		if value, size := sc.sampled(s, p); value > 1e-9*size {
			seen |= Positive
		} else if value < -1e-9*size {
			seen |= Negative
		}
	}
	return seen
}

// fit draws the symbols of each fact in turn, until that fact holds.
func (sc *Scope) fit(s *sample) bool {
	for _, known := range sc.facts {
		var fresh []poly.Var
		sc.leaves(known.poly.Vars(), func(v poly.Var) {
			if _, drawn := s.values[v]; !drawn {
				fresh = append(fresh, v)
			}
		})
		for tries := 0; ; tries++ {
			if value, _ := sc.sampled(s, known.poly); value > 0 || value == 0 && !known.strict {
				break
			}
			if tries == 24 || len(known.poly.Vars()) == 0 {
				return false
			}
			if len(fresh) == 0 { // redraw the latest symbol, and check every fact again below
				sc.leaves(known.poly.Vars()[:1], func(v poly.Var) { fresh = append(fresh, v) })
			}
			for _, v := range fresh {
				delete(s.values, v)
			}
		}
	}
	return !slices.ContainsFunc(sc.facts, func(known fact) bool {
		value, _ := sc.sampled(s, known.poly)
		return !(value > 0 || value == 0 && !known.strict)
	})
}

func (sc *Scope) leaves(vars []poly.Var, visit func(poly.Var)) {
	for _, v := range vars {
		if a := sc.atoms[v]; a.isLeaf() {
			visit(v)
		} else {
			for _, arg := range a.args {
				sc.leaves(arg.Vars(), visit)
			}
		}
	}
}

// sampled is the value of p, and the sum of its summands' magnitudes. It is NaN if p has an atom that is not modelled.
func (sc *Scope) sampled(s *sample, p poly.Poly) (value, size float64) {
	for _, summand := range p {
		product := summand.Coef.Float()
		for _, power := range summand.Mono {
			product *= math.Pow(sc.sampledAtom(s, power.Var), power.Exp.Float())
		}
		value, size = value+product, size+math.Abs(product)
	}
	return value, size
}

var sampledFunctions = map[expr.Op]func(float64) float64{
	expr.OpExp: math.Exp, expr.OpLog: math.Log, expr.OpAbs: math.Abs, expr.OpFloor: math.Floor, expr.OpGamma: math.Gamma,
	expr.OpSin: math.Sin, expr.OpCos: math.Cos, expr.OpAsin: math.Asin, expr.OpAtan: math.Atan, expr.OpErf: math.Erf,
}

func (sc *Scope) sampledAtom(s *sample, v poly.Var) float64 {
	a := sc.atoms[v]
	arg := func(i int) float64 {
		value, _ := sc.sampled(s, poly.Poly{{Coef: a.args[i].Coef, Mono: a.args[i].Mono}})
		for _, factor := range a.args[i].Factors {
			base, _ := sc.sampled(s, factor.Base.Poly)
			value *= math.Pow(base, float64(factor.Exp))
		}
		return value
	}
	switch {
	case a.op == expr.OpPi:
		return math.Pi
	case a.op == expr.OpPow && a.name == root:
		return arg(0)
	case a.op == expr.OpPow:
		return math.Pow(arg(0), arg(1))
	case !a.isLeaf():
		return sampledFunctions[a.op](arg(0))
	}
	value, drawn := s.values[v]
	if !drawn {
		s.seed = s.seed*6364136223846793005 + 1442695040888963407
		u := float64(s.seed>>40)/(1<<23) - 1
		value = math.Copysign(math.Exp(6*math.Abs(u)-3), u)
		if slices.ContainsFunc(sc.integers, func(f Frac) bool { return poly.Same(f, poly.Of(v)) }) {
			value = math.Round(value)
		}
		s.values[v] = math.NaN() // while the bounds of its function are looked up
		for _, b := range sc.intrinsicBounds(v) {
			if !b.value.IsZero() {
				return math.NaN()
			}
			value = math.Copysign(value, float64(b.side))
		}
		s.values[v] = value
	}
	return value
}

// isLeaf reports whether an atom is sampled as if it were a symbol.
func (a *atom) isLeaf() bool {
	return a.op != expr.OpPi && a.op != expr.OpPow && sampledFunctions[a.op] == nil
}

// hasSums reports whether f has two sums or integrals.
func (sc *Scope) hasSums(f Frac) bool {
	return len(slices.DeleteFunc(slices.Clone(f.Vars()), func(v poly.Var) bool { return !sc.atoms[v].op.IsBinder() })) > 1
}
