package refute

import (
	"math"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A domain is what the simplest hypotheses say of a name. It guides sampling and decides nothing.
type domain struct {
	low, high         float64
	openLow, openHigh bool
	whole             bool
	declared          bool // a hypothesis says that it is whole
	size              bool // it is a bound, a subscript or an order
	costly            bool // it is the order of a derivative or the size of a simplex
	stated            bool // an inequality mentions it
}

func (p *problem) domain(n name) *domain {
	if p.domains[n] == nil {
		p.domains[n] = &domain{low: math.Inf(-1), high: math.Inf(1)}
	}
	return p.domains[n]
}

func (d *domain) contains(x float64) bool {
	return (x > d.low || x == d.low && !d.openLow) && (x < d.high || x == d.high && !d.openHigh) && (!d.whole || x == math.Floor(x))
}

// domainOf is the domain of a symbol or of a typical member, and nil for any other term.
func (p *problem) domainOf(t *expr.Term) *domain {
	typical := !slices.ContainsFunc(t.Args(), func(arg *expr.Term) bool { return arg.Op() != expr.OpSym })
	if t.Op() == expr.OpSym || t.Op() == expr.OpIndex && typical {
		return p.domain(name{t.Name(), t.Op() == expr.OpIndex})
	}
	return nil
}

// eachFact visits the conclusions of the hypotheses.
func eachFact(props []*expr.Term, visit func(*expr.Term)) {
	for _, prop := range props {
		switch prop.Op() {
		case expr.OpAnd, expr.OpForAll:
			eachFact(prop.Args(), visit)
		case expr.OpImplies:
			if prop.Arg(1).Uses(expr.OpIndex) {
				eachFact(prop.Args()[1:], visit)
			}
		default:
			visit(prop)
		}
	}
}

func (p *problem) findWholeNumbers() {
	eachFact(p.given, func(fact *expr.Term) {
		if fact.Op() == expr.OpInteger {
			if d := p.domainOf(fact.Arg(0)); d != nil {
				d.whole, d.declared = true, true
			}
		}
	})
	for _, t := range slices.Concat(p.terms, p.given) {
		p.findSizes(t, false, nil)
	}
}

// findSizes marks the free names in t that stand where a whole number must.
func (p *problem) findSizes(t *expr.Term, counts bool, bound []string) {
	op := t.Op()
	if counts && (op == expr.OpSym || op == expr.OpIndex) && !slices.Contains(bound, t.Name()) {
		d := p.domain(name{t.Name(), op == expr.OpIndex})
		d.whole, d.size = true, true
	}
	for i, arg := range t.Args() {
		inner, argCounts := bound, counts && (op == expr.OpAdd || op == expr.OpMul || op == expr.OpNeg || op == expr.OpMin || op == expr.OpMax)
		switch op {
		case expr.OpSum, expr.OpProd, expr.OpSimplex, expr.OpCounts:
			argCounts = i > 0
		case expr.OpIndex, expr.OpDoubleFactorial:
			argCounts = true
		case expr.OpDeriv:
			argCounts = i == 2
		case expr.OpPolygamma:
			argCounts = i == 0
		}
		if arg.Op() == expr.OpSym && (op == expr.OpDeriv && i == 2 || op == expr.OpSimplex && i == 1) {
			p.domainOf(arg).costly = true
		}
		if op.IsBinder() && i == 0 {
			inner = append(slices.Clip(bound), t.Name())
		}
		p.findSizes(arg, argCounts, inner)
	}
}

func (p *problem) findDomains() {
	constants := evaluator[rough]{arithmetic: floats, shared: &shared{steps: 1 << 12}, goal: roughGoal, stride: 0.5,
		free: func(variable, uint) rough { return indeterminate }}
	constant := func(t *expr.Term) (float64, bool) {
		v, _ := constants.try(t)
		return v.v, v.Finite()
	}
	eachFact(p.given, func(fact *expr.Term) {
		switch open := fact.Op() == expr.OpLt; fact.Op() {
		case expr.OpLt, expr.OpLe:
			for _, n := range namesOf(fact) {
				p.domain(n).stated = true
			}
			if low, ok := constant(fact.Arg(0)); ok {
				if d := p.domainOf(fact.Arg(1)); d != nil && (low > d.low || low == d.low && open) {
					d.low, d.openLow = low, open
				}
			} else if high, ok := constant(fact.Arg(1)); ok {
				if d := p.domainOf(fact.Arg(0)); d != nil && (high < d.high || high == d.high && open) {
					d.high, d.openHigh = high, open
				}
			}
		case expr.OpOr:
			p.findChoices(fact.Args())
		}
	})
	p.addConventions()
}

// findChoices narrows a domain by a hypothesis such as x = 0 or x = 1.
func (p *problem) findChoices(choices []*expr.Term) {
	var values []float64
	for _, choice := range choices {
		if choice.Op() != expr.OpEq || !choice.Arg(0).Equal(choices[0].Arg(0)) {
			return
		}
		n, whole := choice.Arg(1).Int64()
		if !whole {
			return
		}
		values = append(values, float64(n))
	}
	if len(values) > 0 {
		if d := p.domainOf(choices[0].Arg(0)); d != nil {
			*d = domain{low: slices.Min(values), high: slices.Max(values), whole: true, declared: true, stated: true}
		}
	}
}

// addConventions supplies what goes without saying: a length starts at 1, a free
// subscript lies within the sums over its family, and in a document n is whole.
func (p *problem) addConventions() {
	for _, symbol := range p.symbols {
		d := p.domain(name{text: symbol})
		if p.options.Lenient && len(symbol) == 1 && slices.Contains([]byte("ijklmnKLMN"), symbol[0]) && !d.stated {
			d.whole = true
		}
		if !d.size || p.options.Literal || d.declared && !p.options.Lenient {
			continue
		}
		if math.IsInf(d.low, -1) && d.high >= 1 {
			d.low = 1
		}
		if p.any(func(t *expr.Term) bool { return isSubscript(symbol, t) }) {
			p.keepInRange(symbol)
		}
	}
}

func (p *problem) keepInRange(symbol string) {
	for _, t := range p.terms {
		for part := range t.All() {
			if part.Op() != expr.OpSum && part.Op() != expr.OpProd || !isSubscript(part.Name(), part.Body()) {
				continue
			}
			top := part.Arg(2)
			isFree := !slices.ContainsFunc(expr.FreeSymbols(top), func(s string) bool { return !slices.Contains(p.symbols, s) })
			if within := expr.Le(expr.Sym(symbol), top); isFree && !top.Has(symbol) && !p.isBound(symbol) && !slices.ContainsFunc(p.given, within.Equal) {
				p.given = append(p.given, within)
			}
		}
	}
}

// isBound reports whether a symbol is in the upper bound of a sum or a product, as N is beside x_N.
func (p *problem) isBound(symbol string) bool {
	for _, t := range p.terms {
		for part := range t.All() {
			if (part.Op() == expr.OpSum || part.Op() == expr.OpProd) && part.Arg(2).Has(symbol) {
				return true
			}
		}
	}
	return false
}
