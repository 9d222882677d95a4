package integral

import (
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
