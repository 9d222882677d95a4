package refute

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// A problem is some terms to evaluate and the hypotheses that bear on them, with definitions unfolded.
type problem struct {
	options     Options
	terms       []*expr.Term
	given       []*expr.Term
	definitions expr.Bindings
	symbols     []string
	domains     map[name]*domain
	blocked     bool // no point can be shown to meet the hypotheses, or the terms have no value that we can find
}

// A name is that of a symbol or of a family. The two are apart even if they are spelt alike.
type name struct {
	text   string
	family bool
}

func namesOf(terms ...*expr.Term) (names []name) {
	for _, symbol := range expr.FreeSymbols(terms...) {
		names = append(names, name{symbol, false})
	}
	for _, t := range terms {
		if !t.Uses(expr.OpIndex, expr.OpApply, expr.OpOpaque) {
			continue
		}
		for part := range t.All() {
			n := name{part.Name(), true}
			isFree := (part.Op() == expr.OpIndex || part.Op() == expr.OpApply) && t.HasFamily(n.text)
			if (isFree || part.Op() == expr.OpOpaque) && !slices.Contains(names, n) {
				names = append(names, n)
			}
		}
	}
	return names
}

func (n name) in(t *expr.Term) bool {
	if n.family {
		return t.HasFamily(n.text)
	}
	return t.Has(n.text)
}

func isUninterpreted(t *expr.Term) bool {
	return t.Uses(expr.OpApply, expr.OpOpaque, expr.OpBlank, expr.OpExpect)
}

func isTooLarge(t *expr.Term) bool { return t.Size() > maxSize }

func newProblem(terms, given []*expr.Term, options Options) *problem {
	p := &problem{options: options, terms: slices.Clone(terms), given: expr.Conjuncts(given...), domains: map[name]*domain{}}
	if p.blocked = p.any(isTooLarge); p.blocked {
		return p
	}
	if options.Random {
		p.modelRandomness()
	}
	p.given = slices.DeleteFunc(p.given, func(h *expr.Term) bool { return h.Uses(expr.OpRandom) })
	if !options.Literal {
		p.keepRelevant()
	}
	if options.Smooth {
		p.rewrite(modelFunctions)
	}
	p.findWholeNumbers()
	p.unfoldDefinitions()
	if p.blocked = p.blocked || p.any(isTooLarge) || p.any(isUninterpreted) || p.hasImplicitDerivative(); p.blocked {
		return p
	}
	p.symbols = expr.FreeSymbols(slices.Concat(p.terms, p.given)...)
	p.findDomains()
	return p
}

func (p *problem) any(test func(*expr.Term) bool) bool {
	return slices.ContainsFunc(p.terms, test) || slices.ContainsFunc(p.given, test)
}

func (p *problem) rewrite(change func(*expr.Term) *expr.Term) {
	for _, list := range [][]*expr.Term{p.terms, p.given} {
		for i, t := range list {
			list[i] = change(t)
		}
	}
}

// keepRelevant drops the hypotheses that no chain of shared names links to the terms, and
// the definitions of names that are used nowhere else. One with no names is kept if it can be checked.
func (p *problem) keepRelevant() {
	names := namesOf(p.terms...)
	kept := make([]bool, len(p.given))
	for grown := true; grown; {
		grown = false
		for i, h := range p.given {
			if kept[i] || !slices.ContainsFunc(names, func(n name) bool { return n.in(h) }) || p.isIdleDefinition(i) {
				continue
			}
			kept[i], grown = true, true
			for _, n := range namesOf(h) {
				if !slices.Contains(names, n) {
					names = append(names, n)
				}
			}
		}
	}
	var relevant []*expr.Term
	for i, h := range p.given {
		if kept[i] || !isUninterpreted(h) && len(namesOf(h)) == 0 {
			relevant = append(relevant, h)
		}
	}
	p.given = relevant
}

// isIdleDefinition reports whether hypothesis i only names something that cannot be evaluated, and the name is not used.
func (p *problem) isIdleDefinition(i int) bool {
	h := p.given[i]
	if !isUninterpreted(h) {
		return false
	}
	defined, value := asDefinition(h)
	return value != nil && !p.any(func(t *expr.Term) bool { return t != h && defined.in(t) })
}

// asDefinition reads h as "symbol = term" or "x_k = term for every k", either way round. The value is nil if it is neither.
func asDefinition(h *expr.Term) (defined name, value *expr.Term) {
	var indices []string
	for ; h.Op() == expr.OpForAll; h = h.Body() {
		indices = append(indices, h.Name())
	}
	if h.Op() != expr.OpEq {
		return name{}, nil
	}
	for i, side := range h.Args() {
		defined, value = name{side.Name(), side.Op() == expr.OpIndex}, h.Arg(1-i)
		if side.Op() != expr.OpSym && !defined.family || defined.in(value) || len(side.Args()) != len(indices) {
			continue
		}
		if slices.ContainsFunc(indices, func(k string) bool { return !slices.ContainsFunc(side.Args(), expr.Sym(k).Equal) }) {
			continue
		}
		for _, subscript := range slices.Backward(side.Args()) {
			value = expr.Lambda(subscript.Name(), value)
		}
		return defined, value
	}
	return name{}, nil
}

// unfoldDefinitions eliminates each defined name. A count that is defined as a
// total stays a constraint, which is met by solving for a member.
func (p *problem) unfoldDefinitions() {
	for i := 0; i < len(p.given) && !p.blocked; i++ {
		defined, value := asDefinition(p.given[i])
		if value == nil || p.definitions[defined.text] != nil || p.domain(defined).whole && value.Uses(expr.OpIndex) {
			continue
		}
		if p.differentiatesBy(func(x, body *expr.Term) bool { return defined.in(x) && sharesName(body, value) }) {
			p.blocked = true
		}
		with := expr.Bindings{defined.text: value}
		p.given[i] = isDefined(value)
		p.rewrite(func(t *expr.Term) *expr.Term { return expr.Unfold(t, with) })
		for other, earlier := range p.definitions {
			with[other] = expr.Unfold(earlier, expr.Bindings{defined.text: value})
			p.blocked = p.blocked || isTooLarge(with[other])
		}
		p.definitions, p.blocked = with, p.blocked || p.any(isTooLarge)
		p.findWholeNumbers()
	}
}

// isDefined says that a value, or each member of a family, exists.
func isDefined(value *expr.Term) *expr.Term {
	if value.Op() == expr.OpLambda {
		if !isSubscript(value.Name(), value.Body()) {
			return expr.True
		}
		return expr.ForAll(value.Name(), isDefined(value.Body()))
	}
	return expr.Defined(value)
}

func sharesName(a, b *expr.Term) bool {
	return slices.ContainsFunc(namesOf(b), func(n name) bool { return n.in(a) })
}

func (p *problem) differentiatesBy(test func(x, body *expr.Term) bool) bool {
	return p.any(func(t *expr.Term) bool {
		if t.Uses(expr.OpDeriv) {
			for part := range t.All() {
				if part.Op() == expr.OpDeriv && test(part.Arg(1), part.Arg(0)) {
					return true
				}
			}
		}
		return false
	})
}

// hasImplicitDerivative finds dy/dx under an equation that ties y to x, where a partial derivative may not be what is meant.
func (p *problem) hasImplicitDerivative() bool {
	return p.differentiatesBy(func(x, body *expr.Term) bool {
		return x.Op() == expr.OpSym && slices.ContainsFunc(p.given, func(h *expr.Term) bool {
			return h.Op() == expr.OpEq && h.Has(x.Name()) && sharesName(body, h.With(x.Name(), expr.Zero))
		})
	})
}
