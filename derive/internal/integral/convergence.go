package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// converge shows that an integral with no closed form has a value, one end at a time.
func (p *problem) converge() bool {
	with := p.whole()
	switch {
	case p.bounded():
		return p.smoothFactor()
	case p.onLine():
		with["c"] = expr.Zero
	case p.openBelow():
		with["c"] = p.hi
	case p.singularAt(p.lo):
		with["c"] = next(p.lo)
	default:
		return p.try("rapid-decay", with)
	}
	return p.try("convergent-parts", with)
}

// smoothFactor sets aside all but the factors that vanish or blow up at an end.
func (p *problem) smoothFactor() bool {
	var singular, smooth []rules.Power
	for _, f := range p.factors {
		if !isPolynomial(f) && p.vanishesAtEnd(f.Base) {
			singular = append(singular, f)
		} else {
			smooth = append(smooth, f)
		}
	}
	with := p.whole()
	with["f"], with["g"] = p.function(product(singular)), p.function(expr.Mul(p.constant, product(smooth)))
	return len(singular) > 0 && len(smooth) > 0 && p.try("smooth-factor", with)
}

// diverge shows that an integral is +∞, by comparison with 1/x at one end.
func (p *problem) diverge() bool {
	with := p.whole()
	with["c"] = expr.Div(expr.Add(p.lo, p.hi), expr.Two)
	if p.openAbove() {
		with["c"] = next(p.lo)
		if p.heavyTail() {
			return true
		}
	}
	return !p.openBelow() && p.try("divergence-at-pole", with)
}

// heavyTail measures x from the middle m of the weight. Far enough out, each factor x − r is at least (x − m)/2.
// One that may be negative at first is never less than at the lower end.
func (p *problem) heavyTail() bool {
	_, weights := splitWeights(p.shape)
	m := expr.Zero
	if i := slices.IndexFunc(weights, func(f rules.Power) bool { return p.middle(f.Base) != nil }); i >= 0 {
		m = p.middle(weights[i].Base)
	}
	start := []term{expr.One, expr.Abs(m)}
	if !p.openBelow() && !p.lo.Equal(m) {
		start = append(start, expr.Abs(p.lo))
	}
	for _, boundary := range p.boundaries() {
		for _, kink := range p.zeros(boundary) {
			start = append(start, expr.Abs(kink))
		}
	}
	less, floor := slices.Clone(p.factors), expr.Zero
	for i, f := range less {
		if c, ok := p.polynomial(f.Base, 1); ok && isPolynomial(f) && !p.vanishes(f.Base, m) {
			less[i].Base = expr.Mul(expr.Half, c[1], expr.Sub(p.x, m))
			start = append(start, expr.Mul(expr.Two, expr.Abs(p.middle(f.Base))))
			if !p.openBelow() && f.Exponent.IsInt(1) && !p.inside.Holds(expr.Ge(f.Base, expr.Zero)) {
				floor = expr.Mul(p.constant, p.at(f.Base, p.lo), product(without(p.factors, i)))
			}
		}
	}
	return p.try("divergence-at-infinity", expr.Bindings{
		"f": p.function(p.body), "g": p.function(expr.Mul(p.constant, product(less))), "h": p.function(floor),
		"a": p.lo, "m": m, "c": expr.Add(start...),
	})
}
