package normal

import (
	"slices"

	"github.com/ergo/ergo/expr/poly"
)

// This file is the arithmetic of asymptotic expansions as a variable u tends to +∞,
// with every other symbol held fixed.

// A scale is the positive function u^power · exp(Σ exponent). The scale of each item
// of the exponent tends to ∞, so it outgrows log u. The zero scale is 1.
type scale struct {
	power    Frac
	exponent []item
}

// An item is coef·scale. Its coefficient is free of u, and may be 0 at some values of the symbols.
type item struct {
	coef Frac
	scale
}

// An expansion says of a function that it is defined for all large u, and is there Σ items + Σ O(errors).
// Neither list is sorted, since the order of two scales may depend on the symbols.
type expansion struct {
	items  []item
	errors []scale
}

// bounded is O(1).
var bounded = expansion{errors: []scale{{}}}

func exactly(coef Frac, s scale) expansion {
	if coef.IsZero() {
		return expansion{}
	}
	return expansion{items: []item{{coef, s}}}
}

func (s scale) isOne() bool { return s.power.IsZero() && len(s.exponent) == 0 }

func (sc *Scope) sameScale(a, b scale) bool {
	return len(a.exponent) == len(b.exponent) && sc.Equal(a.power, b.power) && !slices.ContainsFunc(a.exponent, func(x item) bool {
		return !slices.ContainsFunc(b.exponent, func(y item) bool { return sc.sameScale(x.scale, y.scale) && sc.Equal(x.coef, y.coef) })
	})
}

// accumulate adds factor·Σ more to a list of items with distinct scales.
func (sc *Scope) accumulate(items []item, factor Frac, more ...item) []item {
	items = slices.Clone(items)
	for _, x := range more {
		sc.Spend(1 + len(items))
		x.coef = sc.Mul(factor, x.coef)
		if i := slices.IndexFunc(items, func(y item) bool { return sc.sameScale(x.scale, y.scale) }); i >= 0 {
			items[i].coef = sc.Add(items[i].coef, x.coef)
		} else {
			items = append(items, x)
		}
	}
	return slices.DeleteFunc(items, func(x item) bool { return x.coef.IsZero() })
}

// rescale is a·bᵖ.
func (sc *Scope) rescale(a, b scale, p Frac) scale {
	return scale{sc.Add(a.power, sc.Mul(b.power, p)), sc.accumulate(a.exponent, p, b.exponent...)}
}

// growth is 1 if s is known to tend to ∞, −1 if it is known to tend to 0, and otherwise 0.
func (sc *Scope) growth(s scale) int {
	if len(s.exponent) > 0 {
		return sc.eventualSign(expansion{items: s.exponent})
	}
	if signs := sc.Signs(s.power); signs.strict() {
		return signs.side()
	}
	return 0
}

// outgrows reports whether b/a is known to tend to 0.
func (sc *Scope) outgrows(a, b scale) bool { return sc.growth(sc.rescale(a, b, constant(-1))) > 0 }

// eventualSign is 1 or −1 if the items known to have that sign outgrow all that may have the other, and otherwise 0.
// Then the size of y is at least half that of those items, in the end.
func (sc *Scope) eventualSign(y expansion) int {
	for _, want := range []Signs{Positive, Negative} {
		allies, rivals := []scale(nil), slices.Clone(y.errors)
		for _, x := range y.items {
			if signs := sc.Signs(x.coef); signs == want {
				allies = append(allies, x.scale)
			} else if !signs.within(want | Zero) {
				rivals = append(rivals, x.scale)
			}
		}
		if len(allies) > 0 && !slices.ContainsFunc(rivals, func(s scale) bool { return !sc.isOutgrown(s, allies) }) {
			return want.side()
		}
	}
	return 0
}

func (sc *Scope) isOutgrown(s scale, by []scale) bool {
	return slices.ContainsFunc(by, func(other scale) bool { return sc.outgrows(other, s) })
}

// total is Σ parts, without the items and errors that another error covers.
func (sc *Scope) total(parts ...expansion) (y expansion) {
	isCovered := func(s scale) bool {
		return slices.ContainsFunc(y.errors, func(e scale) bool { return sc.sameScale(e, s) }) || sc.isOutgrown(s, y.errors)
	}
	for _, part := range parts {
		y.items = sc.accumulate(y.items, poly.One, part.items...)
		for _, e := range part.errors {
			if !isCovered(e) {
				y.errors = append(slices.DeleteFunc(y.errors, func(old scale) bool { return sc.outgrows(e, old) }), e)
			}
		}
	}
	y.items = slices.DeleteFunc(y.items, func(x item) bool { return isCovered(x.scale) })
	return y
}

// scales lists those of the items and of the errors. The function is O of their sum.
func (y expansion) scales() []scale {
	all := slices.Clone(y.errors)
	for _, x := range y.items {
		all = append(all, x.scale)
	}
	return all
}

func (sc *Scope) times(a, b expansion) expansion {
	var y expansion
	for _, x := range a.items {
		for _, z := range b.items {
			y.items = append(y.items, item{sc.Mul(x.coef, z.coef), sc.rescale(x.scale, z.scale, poly.One)})
		}
		for _, e := range b.errors {
			y.errors = append(y.errors, sc.rescale(x.scale, e, poly.One))
		}
	}
	for _, e := range a.errors {
		for _, s := range b.scales() {
			y.errors = append(y.errors, sc.rescale(e, s, poly.One))
		}
	}
	return sc.total(y)
}

// separate writes y as large + c + small, where the scales of large tend to ∞ and those of small to 0.
func (sc *Scope) separate(y expansion) (large []item, c Frac, small expansion) {
	small.errors = y.errors
	for _, x := range y.items {
		switch growth := sc.growth(x.scale); {
		case x.isOne():
			c = sc.Add(c, x.coef)
		case growth > 0:
			large = append(large, x)
		default:
			small.items = append(small.items, x)
		}
	}
	if slices.ContainsFunc(small.scales(), func(s scale) bool { return sc.growth(s) >= 0 }) {
		sc.undecided(y)
	}
	return large, c, small
}

// leading writes y as lead·(1 + small), where the coefficient of lead is not 0.
func (sc *Scope) leading(y expansion) (lead item, small expansion) {
	for i, lead := range y.items {
		rest := expansion{slices.Delete(slices.Clone(y.items), i, i+1), y.errors}
		if !slices.ContainsFunc(rest.scales(), func(s scale) bool { return !sc.outgrows(lead.scale, s) }) {
			return lead, sc.times(rest, exactly(sc.divide(poly.One, lead.coef), sc.rescale(scale{}, lead.scale, constant(-1))))
		}
	}
	if len(y.items) > 1 {
		y = sc.times(y, exactly(poly.One, sc.rescale(scale{}, y.items[0].scale, constant(-1))))
	}
	sc.undecided(y)
	return
}

// undecided gives up on y, and wishes for the signs that would tell how it behaves.
func (sc *Scope) undecided(y expansion) {
	for _, x := range y.items {
		if growth := sc.growth(x.scale); growth > 0 {
			sc.wish(x.coef)
		} else if growth == 0 {
			for _, inner := range x.exponent {
				sc.wish(inner.coef)
			}
			sc.wish(x.power)
		}
	}
	Fail("the expansion does not decide the limit")
}
