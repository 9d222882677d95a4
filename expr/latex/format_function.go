package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

var functionNames = map[expr.Op]string{
	expr.OpLog: `\log`, expr.OpSin: `\sin`, expr.OpCos: `\cos`, expr.OpTan: `\tan`,
	expr.OpAsin: `\arcsin`, expr.OpAcos: `\arccos`, expr.OpAtan: `\arctan`,
	expr.OpSinh: `\sinh`, expr.OpCosh: `\cosh`, expr.OpTanh: `\tanh`,
	expr.OpExp: `\exp`, expr.OpGamma: `\Gamma`, expr.OpErf: `\operatorname{erf}`, expr.OpBeta: `\mathrm{B}`,
	expr.OpMin: `\min`, expr.OpMax: `\max`, expr.OpDefined: `\operatorname{defined}`, expr.OpRandom: `\operatorname{random}`,
}

// bareArguments may follow log, sin and their kin without brackets.
var bareArguments = []expr.Op{expr.OpSym, expr.OpIndex, expr.OpNum, expr.OpPi, expr.OpGamma, expr.OpApply}

func (p printer) function(t *expr.Term) (string, level) {
	if t.Op() == expr.OpApply {
		family := strings.TrimRight(t.Name(), "_")
		count := min(len(t.Name())-len(family), len(t.Args()))
		name, _ := p.member(family, t.Args()[:count])
		return name + p.arguments(t.Args()[count:]...), atom
	}
	x := t.Arg(0)
	switch op := t.Op(); {
	case op == expr.OpSqrt && p.plain:
		return "√" + p.print(x, atom), trailing
	case op == expr.OpSqrt:
		return `\sqrt{` + p.print(x, anything) + "}", atom
	case op == expr.OpExp && x.IsInt(1):
		return "e", atom
	case op == expr.OpExp:
		if exponent := p.small(x); len(exponent) <= 24 && !strings.Contains(exponent, `\frac`) && !x.Uses(expr.OpSum, expr.OpIntegral) {
			if script := p.script("^", exponent); !strings.HasPrefix(script, "^(") {
				return "e" + script, powered
			}
		}
	case op == expr.OpAbs:
		text := p.print(x, anything)
		if !p.plain && !among(x.Op(), expr.OpSym, expr.OpIndex, expr.OpAdd, expr.OpMul) {
			return `\left|` + text + `\right|`, atom
		}
		return p.fence("|", text, "|"), atom
	case op == expr.OpFloor:
		return p.fence(p.pick(`\lfloor `, "⌊"), p.print(x, anything), p.pick(`\rfloor`, "⌋")), atom
	case op == expr.OpFactorial:
		return p.factorialOperand(x) + "!", powered
	case op == expr.OpDoubleFactorial:
		return p.factorialOperand(x) + "!!", powered
	case op == expr.OpPolygamma:
		name := p.name(`\psi`) + p.script("^", "("+p.print(x, anything)+")")
		if n, ok := x.Int64(); ok && 0 <= n && n <= 2 && x.Op() == expr.OpNum {
			name = p.name(`\psi` + strings.Repeat("'", int(n)))
		}
		return name + p.arguments(t.Arg(1)), atom
	case op == expr.OpBinomial && p.plain:
		return "C" + p.arguments(t.Args()...), atom
	case op == expr.OpBinomial:
		return `\binom{` + p.join(t.Args(), "}{", anything) + "}", atom
	case op == expr.OpDelta:
		return p.member(`\delta`, t.Args())
	case op == expr.OpExpect:
		return p.pick(`\mathbb{E}`, "E") + p.fence("[", p.print(x, relation), "]"), atom
	case op == expr.OpLog || expr.OpSin <= op && op <= expr.OpTanh:
		if text, has := p.text(x); has == atom && among(x.Op(), bareArguments...) {
			return p.name(functionNames[op]) + " " + text, trailing
		}
	}
	return p.name(functionNames[t.Op()]) + p.arguments(t.Args()...), atom
}

func (p printer) factorialOperand(x *expr.Term) string {
	if text, _ := p.text(x); x.Op() > expr.OpIndex {
		return p.fence("(", text, ")")
	}
	return p.print(x, atom)
}

func (p printer) cases(operands []*expr.Term) string {
	var rows []string
	for pair := range slices.Chunk(operands, 2) {
		condition := p.pick(`\text{if } `, "if ") + p.print(pair[1], anything)
		if pair[1].Equal(expr.True) {
			condition = p.pick(`\text{otherwise}`, "otherwise")
		}
		rows = append(rows, p.print(pair[0], summand)+p.pick(" & ", " ")+condition)
	}
	return p.pick(`\begin{cases} `, "{") + strings.Join(rows, p.pick(` \\ `, "; ")) + p.pick(` \end{cases}`, "}")
}

func (p printer) opaque(t *expr.Term) (string, level) {
	name, args := t.Name(), t.Args()
	e := vocabulary().words[name]
	switch {
	case name == Tuple || name == Bracketed || name == LeftOpen || name == RightOpen:
		return p.fence(name[:1], p.join(args, ", ", relation), name[1:]), atom
	case name == Set:
		return p.fence(p.pick(`\{`, "{"), p.join(args, ", ", relation), p.pick(`\}`, "}")), atom
	case name == Run && len(args) == 3:
		item := func(index *expr.Term) string { return p.print(args[0].Body().With(args[0].Name(), index), summand) }
		if expr.Infinity(args[2]) > 0 {
			return item(args[1]) + ", " + item(plus(args[1], 1)) + ", " + p.name(`\dots`), relation
		}
		return item(args[1]) + ", " + p.name(`\dots`) + ", " + item(args[2]), relation
	case name == Norm:
		return p.name(name) + p.join(args, ", ", summand) + p.name(name), atom
	case name == Grid:
		rows := make([]string, len(args))
		for i, row := range args {
			rows[i] = p.join(row.Args(), p.pick(" & ", ", "), summand)
		}
		return p.pick(`\begin{bmatrix} `, "[") + strings.Join(rows, p.pick(` \\ `, "; ")) + p.pick(` \end{bmatrix}`, "]"), atom
	case name == Where || name == Range && len(args) == 1:
		return p.join(args, ", ", relation), relation
	case name == "_" && len(args) == 2:
		return p.print(args[0], atom) + p.script("_", p.print(args[1], anything)), powered
	case strings.HasPrefix(name, "^") && len(args) == 1:
		return p.print(args[0], atom) + p.script("^", p.name(name[1:])), powered
	case e.kind == kindRelation && len(args) == 2:
		return p.join(args, " "+p.name(name)+" ", summand), relation
	case e.kind == kindTimes && len(args) == 2:
		return p.join(args, " "+p.name(name)+" ", powered), summand
	case e.kind == kindSign || name == `\mathrm{d}`:
		return p.name(name) + " " + p.join(args, ", ", product), summand
	case len(args) > 0 && (e.kind >= kindFunction || strings.HasPrefix(name, `\mathrm`) || strings.Contains(name, "_")):
		return p.name(name) + p.arguments(args...), atom
	}
	return p.member(name, args)
}
