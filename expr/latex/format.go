package latex

import (
	"math/big"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// Format prints t as LaTeX, with no more brackets than it needs.
//
// Parse(Format(t)) equals t if t has the shape that Parse gives: its numbers
// are naturals or decimals, no sum is directly in a sum nor product in a
// product, no symbol is named e or \pi, none is compared with ∞, and it has no
// expr.OpOpaque or expr.OpLambda. A function of one argument must be named in the [Env].
// Other numbers, sums and products come back with the same value.
func Format(t *expr.Term) string { return printer{}.print(t, anything) }

// Unicode prints t on one line of plain text, for terminals and comments.
func Unicode(t *expr.Term) string { return printer{plain: true}.print(t, anything) }

// A level says how tightly a piece of text holds together.
type level uint8

const (
	anything level = iota
	disjunct
	conjunct
	relation
	summand  // a sum, or something with a sign before it
	reaching // it runs to the end of its term: ∑ a_k
	product
	trailing // a factor that would swallow the next: log x
	powered  // it has a superscript or a factorial sign
	atom
)

type printer struct{ plain bool }

// pick is the LaTeX or the plain text.
func (p printer) pick(tex, plain string) string {
	if p.plain {
		return plain
	}
	return tex
}

// print is t, in brackets unless it holds together at the level needed.
func (p printer) print(t *expr.Term, needed level) string {
	text, has := p.text(t)
	if has < needed {
		return p.fence("(", text, ")")
	}
	return text
}

// fence puts brackets round text, and stretches them if it is tall.
func (p printer) fence(opener, text, closer string) string {
	tall := func(command string) bool { return strings.Contains(text, command) }
	if !p.plain && (slices.ContainsFunc([]string{`\frac`, `\sum`, `\prod`, `\int`, `\binom`, `\begin`}, tall) || opener == "|" && tall("|")) {
		return `\left` + opener + text + `\right` + closer
	}
	return opener + text + closer
}

func (p printer) join(terms []*expr.Term, separator string, needed level) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		parts[i] = p.print(t, needed)
	}
	return strings.Join(parts, separator)
}

func (p printer) arguments(terms ...*expr.Term) string {
	return p.fence("(", p.join(terms, ", ", relation), ")")
}

func (p printer) text(t *expr.Term) (string, level) {
	switch op := t.Op(); {
	case op.IsProposition():
		return p.proposition(t)
	case op.IsBinder():
		return p.binder(t)
	}
	switch t.Op() {
	case expr.OpNum:
		return p.number(t)
	case expr.OpPi:
		return p.name(`\pi`), atom
	case expr.OpInf:
		return p.name(`\infty`), atom
	case expr.OpBlank:
		return p.pick(`\square`, "□"), atom
	case expr.OpSym, expr.OpIndex:
		return p.member(t.Name(), t.Args())
	case expr.OpOpaque:
		return p.opaque(t)
	case expr.OpAdd:
		return p.sum(t.Args()), summand
	case expr.OpNeg:
		return p.pick("-", "−") + p.print(t.Arg(0), reaching), summand
	case expr.OpMul:
		return p.product(t.Args())
	case expr.OpDiv:
		return p.quotient(t.Arg(0), t.Arg(1))
	case expr.OpPow:
		return p.power(t.Arg(0), t.Arg(1)), powered
	case expr.OpDeriv:
		return p.derivative(t), reaching
	case expr.OpCases:
		return p.cases(t.Args()), atom
	case expr.OpList:
		return p.join(t.Args(), ", ", relation), relation
	case expr.OpGiven:
		return p.join(t.Args(), p.pick(` \mid `, " | "), relation), relation
	}
	return p.function(t)
}

func (p printer) number(t *expr.Term) (string, level) {
	r := t.Rat()
	switch {
	case r.Sign() < 0:
		return p.text(expr.Neg(expr.Decimal(new(big.Rat).Neg(r), strings.TrimPrefix(t.Name(), "-"))))
	case t.Name() != "":
		return t.Name(), atom
	case r.IsInt():
		return r.Num().String(), atom
	}
	return p.quotient(expr.Num(new(big.Rat).SetInt(r.Num())), expr.Num(new(big.Rat).SetInt(r.Denom())))
}

// negated is what follows the minus sign with which t is printed, or nil if it has none.
func negated(t *expr.Term) *expr.Term {
	switch {
	case t.Op() == expr.OpNeg:
		return t.Arg(0)
	case t.Op() == expr.OpNum && t.Rat().Sign() < 0:
		return expr.Num(new(big.Rat).Neg(t.Rat()))
	case t.Op() == expr.OpMul && len(t.Args()) > 1 && t.Arg(0).Op() == expr.OpNum && t.Arg(0).Rat().Sign() < 0:
		if t.Arg(0).IsInt(-1) {
			return expr.Mul(t.Args()[1:]...)
		}
		return expr.Mul(append([]*expr.Term{negated(t.Arg(0))}, t.Args()[1:]...)...)
	}
	return nil
}

func (p printer) sum(terms []*expr.Term) string {
	var b strings.Builder
	for i, t := range terms {
		sign := " + "
		if magnitude := negated(t); magnitude != nil {
			sign, t = p.pick(" - ", " − "), magnitude
		}
		if i > 0 {
			b.WriteString(sign)
		} else if sign != " + " {
			b.WriteString(strings.TrimSpace(sign))
		}
		b.WriteString(p.print(t, reaching))
	}
	return b.String()
}

func (p printer) product(factors []*expr.Term) (string, level) {
	if whole := expr.Call(expr.OpMul, factors...); negated(whole) != nil {
		return p.text(expr.Neg(negated(whole)))
	}
	var b strings.Builder
	result := product
	var previous string
	var previousLevel level
	for i, t := range factors {
		text, has := p.text(t)
		last := i == len(factors)-1
		switch {
		case has == reaching && last:
			result = reaching
		case has <= product:
			text, has = p.fence("(", text, ")"), atom
		}
		if i > 0 {
			b.WriteString(p.times(factors[i-1], previous, previousLevel, text))
		}
		b.WriteString(text)
		previous, previousLevel = text, has
	}
	return b.String(), result
}

// times is what must stand between two factors, so that they are not read as one number, a call, or a longer argument.
func (p printer) times(left *expr.Term, leftText string, leftLevel level, right string) string {
	bracket := right[0] == '(' || strings.HasPrefix(right, `\left(`)
	isNumber := left.Op() == expr.OpNum && leftLevel == atom
	startsWith := func(prefix string) bool { return strings.HasPrefix(right, prefix) }
	switch {
	case '0' <= right[0] && right[0] <= '9' || right[0] == '.':
		return p.pick(` \cdot `, "·")
	case p.plain && isNumber && !(len(right) > 1 && isASCIILetter(right[0]) && isASCIILetter(right[1])),
		p.plain && bracket && left.Op() == expr.OpAdd:
		return ""
	case p.plain && (bracket || leftLevel == trailing):
		return "·"
	case p.plain:
		return " "
	case leftLevel == trailing && !slices.ContainsFunc([]string{`\log`, `\sin`, `\cos`, `\tan`}, startsWith),
		isNumber && startsWith(`\frac`), leftText == "d", strings.HasSuffix(leftText, "|") && right[0] == '|':
		return ` \cdot `
	case bracket && (left.Op() == expr.OpSym || left.Op() == expr.OpIndex || left.Op() == expr.OpPow && left.Arg(0).Op() == expr.OpSym):
		if strings.Contains(leftText, `\Gamma`) || strings.Contains(leftText, `\psi`) || strings.Contains(leftText, `\math`) {
			return ` \cdot `
		}
		if left.Op() != expr.OpPow {
			return ` \, `
		}
	case isNumber && right[0] != '\\' || bracket && strings.HasSuffix(leftText, ")"):
		return ""
	}
	return " "
}

func (p printer) quotient(numerator, denominator *expr.Term) (string, level) {
	if p.plain {
		top, has := p.text(numerator)
		last := numerator
		if last.Op() == expr.OpMul && len(last.Args()) > 0 {
			last = last.Arg(len(last.Args()) - 1)
		}
		if has < product || swallows(last) {
			top = "(" + top + ")"
		}
		if denominator.Op() == expr.OpSqrt {
			return top + "/" + p.print(denominator, trailing), product
		}
		return top + "/" + p.print(denominator, powered), product
	}
	top, bottom := p.print(numerator, anything), p.print(denominator, anything)
	if top[0] == 'd' && bottom[0] == 'd' { // not a derivative
		bottom = "(" + bottom + ")"
	}
	return `\frac{` + top + "}{" + bottom + "}", powered
}

// swallows reports whether t is written as log x is, so that a slash after it would seem part of its argument.
func swallows(t *expr.Term) bool {
	return (t.Op() == expr.OpLog || expr.OpSin <= t.Op() && t.Op() <= expr.OpTanh) && among(t.Arg(0).Op(), bareArguments...)
}

func (p printer) power(base, exponent *expr.Term) string {
	text := p.print(base, atom)
	if base.Op() == expr.OpExp && base.Arg(0).IsInt(1) {
		text = "(e)"
	}
	if base.Op() == expr.OpLog || expr.OpSin <= base.Op() && base.Op() <= expr.OpTanh || base.Op() == expr.OpExp && !base.Arg(0).IsInt(1) {
		inner, _ := p.text(base)
		text = p.fence("(", inner, ")")
	}
	if !p.plain && exponent.Op() == expr.OpSym && strings.HasPrefix(exponent.Name(), `\mathrm`) { // not a label
		return text + "^{(" + exponent.Name() + ")}"
	}
	return text + p.script("^", p.small(exponent))
}

// small prints what stands in a script, with a simple fraction on one line.
func (p printer) small(t *expr.Term) string {
	if magnitude := negated(t); magnitude != nil && (magnitude.Op() == expr.OpDiv || magnitude.Op() == expr.OpNum) && negated(magnitude) == nil {
		return p.pick("-", "−") + p.small(magnitude)
	}
	if t.Op() == expr.OpNum && !t.Rat().IsInt() && t.Name() == "" {
		return t.Rat().String()
	}
	if t.Op() == expr.OpDiv && !t.Uses(expr.OpAdd) && t.Size() <= 5 && t.Arg(0).Op() != expr.OpLog {
		if top, has := p.text(t.Arg(0)); has >= powered && !strings.Contains(top, `\frac`) {
			return top + "/" + p.print(t.Arg(1), atom)
		}
	}
	return p.print(t, anything)
}

// script attaches text with the mark ^ or _.
func (p printer) script(mark, text string) string {
	switch {
	case p.plain:
		return plainScript(mark, text)
	case len(text) == 1:
		return mark + text
	}
	return mark + "{" + text + "}"
}

// member prints a name with its indices, if it has any.
func (p printer) member(family string, indices []*expr.Term) (string, level) {
	own := max(len(indices)-strings.Count(family, slot), 0)
	for _, index := range indices[own:] {
		text := Format(index)
		if len(text) > 1 && strings.Contains(family, "_"+slot) {
			text = "{" + text + "}"
		}
		before, after, _ := strings.Cut(family, slot)
		if endsInCommand(before) {
			before += " "
		}
		family = before + text + after
	}
	stem, label, raised := strings.Cut(family, "^")
	if !raised || strings.Count(stem, "{") != strings.Count(stem, "}") {
		return p.name(family) + p.indices(indices[:own]), atom
	}
	return p.name(stem) + p.indices(indices[:own]) + p.name("^"+label), powered
}

func (p printer) indices(indices []*expr.Term) string {
	if len(indices) == 0 {
		return ""
	}
	separator := ","
	if !slices.ContainsFunc(indices, func(t *expr.Term) bool {
		return t.Op() != expr.OpSym || len(t.Name()) != 1 || !strings.Contains("ijkln", t.Name())
	}) {
		separator = ""
	}
	parts := make([]string, len(indices))
	for i, index := range indices {
		parts[i] = p.print(index, summand)
		if index.Op() == expr.OpMul && !p.plain && parts[i] != "2n" && parts[i] != "2k" {
			parts[i] = p.join(index.Args(), ` \cdot `, powered)
		}
	}
	return p.script("_", strings.ReplaceAll(strings.ReplaceAll(strings.Join(parts, separator), " + ", "+"), " - ", "-"))
}
