package gen

import (
	"math"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/rt"
)

// points are where the log-density is measured. Terms cancel worst in the bulk of
// a narrow distribution, which chance would never find, so most are moved there.
func (l *logDensity) points() []trial {
	s := newSampler(l.formula.vars, l.formula)
	trials := s.trials(3, l.formula.given, l.formula)
	for _, t := range s.trials(9, slices.Concat(l.formula.given, l.formula.Cases[0].When)) {
		if len(l.Variable.Shape) == 0 {
			t.point = l.climb(t.point)
		} else {
			t.point = l.proportional(s, t.point)
		}
		trials = append(trials, t)
	}
	for _, prop := range l.Support {
		if outside := expr.Not(prop); outside != nil {
			if p, ok := s.draw(ordinary, slices.Concat(l.Conditions, []*expr.Term{outside})); ok {
				trials = append(trials, trial{p, ordinary})
			}
		}
	}
	return trials
}

// climb moves the outcome uphill by ever smaller factors, and stops a little off the peak.
func (l *logDensity) climb(p point) point {
	name := l.Variable.Name
	best, height := p, math.Inf(-1)
	try := func(x float64) (point, float64) {
		if l.Discrete {
			x = math.Round(x)
		}
		q := p.with(name, x)
		if !q.holds(l.inside...) {
			return q, math.Inf(-1)
		}
		value := l.methodAt(q)
		if value > height {
			best, height = q, value
		}
		return q, value
	}
	for _, v := range l.formula.vars {
		try(p.rows(v)[0][0])
	}
	for factor := 0x1p64; factor > 1; factor = math.Sqrt(factor) {
		for range 3 {
			x, before := best.Numbers[name], height
			side, up := try(x * factor)
			_, down := try(x / factor)
			if height == before && before-max(up, down) < 3 && up >= down {
				return side
			}
			if height == before {
				break
			}
		}
	}
	return best
}

// proportional moves a vector outcome with a fixed total close to the direction of a vector parameter.
func (l *logDensity) proportional(s *sampler, p point) point {
	guide, _, _ := sizedBy(l.Parameters, l.Variable.Shape[0])
	weights, outcome := slices.Clone(p.Vectors[guide.Name]), p.Vectors[l.Variable.Name]
	total := rt.SumOver(len(outcome), func(k int) float64 { return outcome[k] })
	for k, weight := range weights {
		if l.Discrete {
			weight *= total
		}
		weights[k] = math.Abs(math.FMA(float64(s.random.IntN(41)-20)/10, math.Sqrt(math.Abs(weight)), weight))
	}
	moved := onGrid(weights)
	if l.Discrete {
		moved = shares(weights, total, 1)
	}
	if q := p.withRows(l.Variable, moved); q.holds(l.inside...) {
		return q
	}
	return p
}
