package latex

import (
	"strings"

	"github.com/ergo/ergo/expr"
)

var (
	signs         = map[expr.Op]Relation{expr.OpEq: Equal, expr.OpNe: NotEqual, expr.OpLt: Less, expr.OpLe: LessEqual}
	reversedSigns = map[expr.Op]Relation{expr.OpLt: Greater, expr.OpLe: GreaterEqual}
)

func (p printer) sign(r Relation) string { return " " + p.name(string(r)) + " " }

func (p printer) proposition(t *expr.Term) (string, level) {
	switch op := t.Op(); {
	case op == expr.OpAnd && len(t.Args()) == 0:
		return p.pick(`\mathrm{true}`, "true"), atom
	case op == expr.OpOr && len(t.Args()) == 0:
		return p.pick(`\mathrm{false}`, "false"), atom
	case op == expr.OpAnd:
		return p.conjunction(t.Args())
	case op == expr.OpOr:
		return p.join(t.Args(), p.pick(` \lor `, " or "), conjunct), disjunct
	case op == expr.OpImplies:
		return p.join(t.Args(), p.sign(Implies), disjunct), anything
	case op == expr.OpForAll:
		return p.pick(`\forall `, "∀") + p.name(t.Name()) + p.pick(` \, `, " ") + p.fence("(", p.print(t.Body(), anything), ")"), relation
	case op == expr.OpInteger:
		return p.print(t.Arg(0), summand) + p.sign(In) + p.name(`\mathbb{Z}`), relation
	case signs[op] == "":
		return p.function(t)
	case isOrder(t) && isFixed(t.Arg(0)) && !isFixed(t.Arg(1)):
		return p.print(t.Arg(1), summand) + p.sign(reversedSigns[op]) + p.print(t.Arg(0), summand), relation
	}
	return p.join(t.Args(), p.sign(signs[t.Op()]), summand), relation
}

func isOrder(t *expr.Term) bool { return t.Op() == expr.OpLt || t.Op() == expr.OpLe }

func isFixed(t *expr.Term) bool {
	return !t.Uses(expr.OpSym, expr.OpIndex, expr.OpApply, expr.OpOpaque)
}

// conjunction runs neighbours together where a mathematician would: 0 < x < 1, n ∈ ℕ.
func (p printer) conjunction(props []*expr.Term) (string, level) {
	var parts []string
	for len(props) > 0 {
		first, used := props[0], 1
		text := p.print(first, relation)
		switch {
		case len(props) == 1:
		case first.Op() == expr.OpInteger && props[1].Equal(expr.Le(expr.One, first.Arg(0))):
			text, used = p.print(first.Arg(0), summand)+p.sign(In)+p.name(`\mathbb{N}`), 2
		case first.Op() == expr.OpInteger && props[1].Equal(expr.Le(expr.Zero, first.Arg(0))):
			text, used = p.print(first.Arg(0), summand)+p.sign(In)+p.name(`\mathbb{N}_0`), 2
		case isOrder(first):
			for ; used < len(props) && isOrder(props[used]) && props[used].Arg(0).Equal(props[used-1].Arg(1)) && !isFixed(props[used].Arg(0)); used++ {
				if used == 1 {
					text = p.join(first.Args(), p.sign(signs[first.Op()]), summand)
				}
				text += p.sign(signs[props[used].Op()]) + p.print(props[used].Arg(1), summand)
			}
		}
		parts, props = append(parts, text), props[used:]
	}
	if len(parts) == 1 {
		return parts[0], relation
	}
	return strings.Join(parts, p.pick(` \land `, " and ")), conjunct
}
