package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/gen/rt"
)

// maxUnits is the error beyond which a value counts as wrong.
const maxUnits = 1024

// A sample is a point and the correctly rounded values there.
type sample struct {
	trial
	want []float64
}

// A measurement compares generated code with the ball arithmetic.
type measurement struct {
	samples []sample // where the error is within the bound
	missed  []sample // the extreme points where it is beyond maxUnits
	worst   float64
	floor   float64 // as in [rt.Units]
}

// measure compares each of the ways that computed has with exact, wherever that knows the values.
func measure(trials []trial, floor float64, exact func(point) ([]float64, error), computed func(point) [][]float64) measurement {
	var samples []sample
	seen := map[string]bool{}
	for _, t := range trials {
		if key := t.String(); !seen[key] {
			seen[key] = true
			if want, err := exact(t.point); err == nil {
				samples = append(samples, sample{t, want})
			}
		}
	}
	m := measurement{samples: samples, floor: floor}.against(computed)
	for _, s := range m.missed {
		if s.regime == ordinary {
			refuse("at %v the code would give %v, but the value is %v", s.point, computed(s.point), s.want)
		}
	}
	if len(m.samples) == 0 {
		refuse("found no point at which the conditions hold and the formula can be evaluated")
	}
	return m
}

// against is m with more ways to compute the values taken into account.
func (m measurement) against(computed func(point) [][]float64) measurement {
	all := m.samples
	m.samples, m.missed = nil, slices.Clone(m.missed)
	for _, s := range all {
		units := slices.Max(mapped(computed(s.point), func(got []float64) float64 { return rt.WorstUnits(got, s.want, m.floor) }))
		if units > maxUnits {
			m.missed = append(m.missed, s)
		} else {
			m.samples, m.worst = append(m.samples, s), max(m.worst, units)
		}
	}
	return m
}

// bound is a power of two well above the worst error, so that a processor that
// rounds a little otherwise writes the same bound and passes the same tests.
func (m measurement) bound() float64 {
	bound := 8.0
	for bound < 1.5*m.worst {
		bound *= 2
	}
	return bound
}

func (m measurement) describe(doc comment) comment {
	unit := "2⁻⁵²·|result|"
	if m.floor != 0 {
		unit = "2⁻⁵²·max(|result|, 1)"
	}
	text := fmt.Sprintf("Measured error: within %v units of %s at %d points, ordinary, huge and tiny.", m.bound(), unit, len(m.samples))
	if len(m.missed) > 0 {
		text += fmt.Sprintf(" It is not accurate, and may be NaN, at %d more, such as %s.",
			len(m.missed), strings.ReplaceAll(m.missed[0].String(), " = ", glue+"="+glue))
	}
	return doc.say("%s", text)
}

// measure measures the formulas of r, end to end, at the points that keep passes if it is not nil.
func (r routine) measure(keep func(want []float64, at point) bool, formulas ...*formula) measurement {
	exact := func(p point) (want []float64, err error) {
		for _, f := range formulas {
			for _, entry := range f.entries(p) {
				value, err := f.exact(entry)
				if err != nil {
					return nil, err
				}
				want = append(want, value)
			}
		}
		if keep != nil && !keep(want, p) {
			return nil, fmt.Errorf("no result at %v", p)
		}
		return want, nil
	}
	computed := func(p point) [][]float64 {
		var got []float64
		for _, f := range formulas {
			got = append(got, mapped(f.entries(p), f.computed)...)
		}
		return [][]float64{got}
	}
	s := newSampler(r.vars(), formulas...)
	limits, _ := partition(r.conditions, isLimit)
	s.limits = append(s.limits, limits...)
	return measure(s.trials(6, r.given(), formulas...), formulas[0].floor(), exact, computed)
}
