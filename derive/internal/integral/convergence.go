package integral

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// converge shows that an integral with no closed form has a value.
func (p *problem) converge() bool {
	return p.partOfNormalization() || p.bounded() && p.smoothFactor()
}

// partOfNormalization widens the range to that of the Gamma or Beta integral with this integrand.
func (p *problem) partOfNormalization() bool {
	with := p.whole()
	with["l"], with["r"] = expr.Zero, expr.Inf
	if p.exponent == nil && p.bounded() && p.outside.Holds(expr.Le(p.hi, expr.One)) && p.singularAt(expr.One) {
		with["r"] = expr.One
	}
	return !(p.lo.Equal(with["l"]) && p.hi.Equal(with["r"])) && p.try("convergent-part", with)
}

// smoothFactor sets aside all but the factors that vanish or blow up at an end.
func (p *problem) smoothFactor() bool {
	var singular, smooth []rules.Power
	for _, f := range p.factors {
		if !isPolynomial(f) && (p.vanishes(f.Base, p.lo) || p.vanishes(f.Base, p.hi)) {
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
	origin := p.lo
	if p.openBelow() {
		origin = expr.Zero
	}
	if !p.openAbove() {
		with := p.whole()
		with["c"] = expr.Div(expr.Add(p.lo, p.hi), expr.Two)
		return p.try("divergence-at-pole", with)
	}
	origins := []term{origin, expr.Zero}
	for _, f := range p.weights() {
		if m := p.middle(f.Base); m != nil {
			origins = append(origins, m)
		}
	}
	for _, m := range origins {
		c := p.simplify(expr.Add(origin, expr.Abs(expr.Sub(m, origin)), expr.One))
		if p.try("divergence-at-infinity", expr.Bindings{"f": p.function(p.body), "a": p.lo, "m": m, "c": c}) {
			return true
		}
	}
	with := p.whole()
	with["c"] = next(origin)
	return !p.openBelow() && p.try("divergence-at-pole", with)
}
