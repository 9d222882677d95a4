package latex

import (
	"strings"

	"github.com/ergo/ergo/expr"
)

func (p printer) binder(t *expr.Term) (string, level) {
	v := p.name(t.Name())
	switch t.Op() {
	case expr.OpSum:
		return p.name(`\sum`) + p.indexRange(v, t.Arg(1), t.Arg(2)) + " " + p.print(t.Body(), reaching), reaching
	case expr.OpProd:
		return p.name(`\prod`) + p.indexRange(v, t.Arg(1), t.Arg(2)) + " " + p.print(t.Body(), reaching), reaching
	case expr.OpCounts:
		member := func(index *expr.Term) string { return p.print(expr.Index(t.Name(), index), atom) }
		total := member(expr.One) + " + " + p.pick(`\cdots`, "⋯") + " + " + member(t.Arg(1)) + " = " + p.print(t.Arg(2), summand)
		return p.name(`\sum`) + p.script("_", total) + " " + p.print(t.Body(), reaching), reaching
	case expr.OpIntegral:
		bounds := p.bound("_", t.Arg(1))
		if !isOpaque(t.Arg(2), Range) {
			bounds += p.bound("^", t.Arg(2))
		}
		return p.integral(bounds, t.Body(), v), reaching
	case expr.OpSimplex:
		return p.integral(p.script("_", p.name(`\Delta`)+p.script("_", p.print(t.Arg(1), anything))), t.Body(), p.name(Bold(t.Name()))), reaching
	case expr.OpLimit:
		point := p.print(t.Arg(1), summand)
		if side, _ := t.Arg(2).Int64(); side != 0 {
			point = p.print(t.Arg(1), atom) + p.script("^", map[bool]string{true: "+", false: "-"}[side > 0])
		}
		return p.name(`\lim`) + p.script("_", v+p.pick(` \to `, "→")+point) + " " + p.print(t.Body(), reaching), reaching
	case expr.OpAt:
		at := p.script("_", v+"="+p.print(t.Arg(1), summand))
		if p.plain {
			return "[" + p.print(t.Body(), anything) + "]" + at, powered
		}
		return `\left. ` + p.print(t.Body(), summand) + ` \right|` + at, powered
	}
	return v + " " + p.name(`\mapsto`) + " " + p.print(t.Body(), relation), relation
}

func (p printer) bound(mark string, t *expr.Term) string {
	if t.Op() == expr.OpBlank {
		return ""
	}
	return p.script(mark, p.print(t, anything))
}

func (p printer) indexRange(v string, from, to *expr.Term) string {
	switch {
	case isOpaque(from, Where):
		return p.bound("_", from)
	case isOpaque(from, Range):
		return p.script("_", v+" "+p.name(`\in`)+" "+p.print(from, anything))
	case from.Op() != expr.OpBlank:
		v += "=" + p.print(from, summand)
	}
	return p.script("_", v) + p.bound("^", to)
}

func (p printer) integral(bounds string, body *expr.Term, v string) string {
	text := p.print(body, reaching)
	if text == "d" || strings.HasSuffix(text, " d") || strings.HasSuffix(text, "2d") {
		text = "(" + text + ")"
	}
	d := "d"
	if v == "d" || v == "e" {
		d = p.pick(`\mathrm{d}`, "d")
	}
	return p.name(`\int`) + bounds + " " + text + p.pick(` \, `, " ") + d + v
}

func (p printer) derivative(t *expr.Term) string {
	order := ""
	if !t.Arg(2).IsInt(1) {
		order = p.script("^", p.print(t.Arg(2), anything))
	}
	d := "d"
	if t.Arg(1).Op() != expr.OpSym || len(expr.FreeSymbols(t.Body())) > 1 {
		d = p.pick(`\partial `, "∂")
	}
	above, below := strings.TrimSpace(d)+order, d+p.print(t.Arg(1), atom)+order
	return p.pick(`\frac{`+above+"}{"+below+"}", above+"/"+below) + " " + p.print(t.Body(), reaching)
}
