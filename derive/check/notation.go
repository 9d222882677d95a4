package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// faultIn finds broken notation in a side that the reader has accepted.
func faultIn(s *side) *latex.Error {
	if !s.term.Uses(expr.OpSum, expr.OpProd) {
		return nil
	}
	for series := range s.term.All() {
		if series.Op() != expr.OpSum && series.Op() != expr.OpProd {
			continue
		}
		index, body, limit := series.Name(), series.Body(), series.Arg(2)
		for part := range body.All() {
			switch {
			case part.Op() == expr.OpIndex && limit.Op() == expr.OpSym && !body.Has(index) && slices.ContainsFunc(part.Args(), limit.Equal) &&
				(body == part || strings.EqualFold(index, limit.Name())):
				meant := latex.Format(part.With(limit.Name(), expr.Sym(index)))
				return s.fault(part, meant, "the term has the upper limit %s in place of the index %s", limit.Name(), index)
			case part.Op() == expr.OpPow && isMisplacedSubscript(part, body, index):
				meant := latex.Format(expr.Pow(expr.Sym(part.Arg(0).Name()), expr.Index(part.Arg(1).Name(), expr.Sym(index))))
				return s.fault(part, meant, "the subscript %s is on %s, but everywhere else on %s", index, part.Arg(0).Name(), part.Arg(1).Name())
			}
		}
	}
	return nil
}

// isMisplacedSubscript finds a^x_n for a^{x_n}: the rest of body has a without a subscript, and x only with one.
func isMisplacedSubscript(power, body *expr.Term, index string) bool {
	base, exponent := power.Arg(0), power.Arg(1)
	if base.Op() != expr.OpIndex || !base.Has(index) || exponent.Op() != expr.OpSym {
		return false
	}
	rest := expr.Replace(body, power, expr.One)
	return rest.Has(base.Name()) && !rest.HasFamily(base.Name()) && !rest.Has(exponent.Name()) && rest.HasFamily(exponent.Name())
}

// fault is an error at the place in s where part is written. If that cannot be told, it is at all of s and suggests nothing.
func (s *side) fault(part *expr.Term, meant, format string, args ...any) *latex.Error {
	err := &latex.Error{Span: s.Span, Kind: latex.Malformed, Message: fmt.Sprintf(format, args...) + ": did you mean " + meant + "?"}
	const longest = 12 // tokens in part
	tokens := tokensOf(s.Text)
	for i := range tokens[:min(len(tokens), maxTokens)] {
		for _, last := range tokens[i:min(i+longest, len(tokens))] {
			if t, _ := s.formula.env.Parse(s.Text[tokens[i].start:last.end]); t.Equal(part) && tokens[i].isLetter() {
				err.Span, err.Suggestion = latex.Span{Start: s.Span.Start + tokens[i].start, End: s.Span.Start + last.end}, meant
				return err
			}
		}
	}
	return err
}

// isUnbound reports an index that is summed over on one side of l and left free on the other.
func (c *checker) isUnbound(ch *chain, l *link) bool {
	if l.agreeing() != nil || l.fullest() == nil || l.left().Uses(expr.OpApply, expr.OpExpect, expr.OpDeriv) || l.right().Uses(expr.OpApply, expr.OpExpect, expr.OpDeriv) {
		return false
	}
	for i := range 2 {
		summed, loose := l.sides[i].term, l.sides[1-i].term
		for series := range summed.All() {
			index := series.Name()
			if series.Op() != expr.OpSum && series.Op() != expr.OpProd || summed.Has(index) || ch.head.orZero().Has(index) ||
				!loose.Has(index) || slices.ContainsFunc(loose.Args(), func(t *expr.Term) bool { return t.Uses(expr.OpSum, expr.OpProd) }) && l.sides[1-i].Doubts != nil {
				continue
			}
			for _, member := range looseMembers(loose, index) {
				if occursIn(series, member) && c.latest(member) == nil {
					c.decide(l.step, Claims, derive.Malformed, fmt.Sprintf("the index %s of %s is unbound: on the %s it runs over a range",
						index, latex.Format(member), []string{"left", "right"}[i]))
					c.convictNotation(l)
					return true
				}
			}
		}
	}
	return false
}

// looseMembers lists the members in t that have an index where nothing binds it.
func looseMembers(t *expr.Term, index string) (members []*expr.Term) {
	walk(t, nil, func(part *expr.Term, bound []string) bool {
		if part.Op() == expr.OpIndex && part.Has(index) && !slices.Contains(bound, index) {
			members = append(members, part)
		}
		return true
	})
	return members
}

func (c *checker) convictNotation(l *link) {
	if n := len(c.accused); n > 0 && c.accused[n-1].sides[1] == l.sides[0] {
		c.step(l.step).Finding = c.step(c.accused[n-1].step).Finding
	}
	c.accused = append(c.accused, l)
}
