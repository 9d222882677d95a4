package lower

import (
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// methodNames are the methods of rt.Fine and rt.Big that are operations of package expr, operand for operand.
var methodNames = map[expr.Op]string{
	expr.OpSqrt: "Sqrt", expr.OpAbs: "Abs", expr.OpFloor: "Floor", expr.OpMin: "Min", expr.OpMax: "Max", expr.OpDelta: "Delta",
	expr.OpSin: "Sin", expr.OpCos: "Cos", expr.OpTan: "Tan", expr.OpAsin: "Asin", expr.OpAcos: "Acos", expr.OpAtan: "Atan",
	expr.OpSinh: "Sinh", expr.OpCosh: "Cosh", expr.OpTanh: "Tanh", expr.OpErf: "Erf",
	expr.OpExp: "Exp", expr.OpLog: "Log", expr.OpPow: "Pow", expr.OpGamma: "Gamma", expr.OpDoubleFactorial: "DoubleFactorial",
}

// wide computes t in the context's kind of number.
func (c context) wide(t *expr.Term) *Expr {
	if e := c.exact(t); e != nil {
		return c.literal("Exact", e)
	}
	switch t.Op() {
	case expr.OpNum:
		return c.rational(t.Rat())
	case expr.OpPi:
		return c.literal("Pi")
	case expr.OpAdd:
		return c.wideSum(t.Args())
	case expr.OpSum:
		if t.Body().IsInt(1) && t.Arg(1).IsInt(1) && t.Arg(2).Op() == expr.OpSym && c.length(t.Arg(2).Name()) != nil {
			return c.wide(t.Arg(2))
		}
		if x := c.slice(t, t.Body()); x != nil && c.number == Fine {
			return c.function("SumOf", x)
		}
		return c.fold(t, func(c context) *Expr { return c.wide(t.Body()) }, c.add, c.wide(expr.Zero))
	}
	return c.wideProduct(monomialOf(t))
}

// literal calls the function, or the method of the precision, that makes a number.
func (c context) literal(name string, args ...*Expr) *Expr {
	if c.number == Big {
		return c.method(name, append([]*Expr{c.node(Expr{Op: Bits, Type: Precision, stage: varying})}, args...)...)
	}
	return c.function(name, args...)
}

// rational builds a number that is no short float from ones that are.
func (c context) rational(r *big.Rat) *Expr {
	whole := func(n *big.Int) *Expr { return c.wide(constant(new(big.Rat).SetInt(n)).term()) }
	if !r.IsInt() {
		return c.method("Div", whole(r.Num()), whole(r.Denom()))
	}
	radix := big.NewInt(1e12)
	high, low := new(big.Int).QuoRem(r.Num(), radix, new(big.Int))
	return c.add(c.mul(whole(high), whole(radix)), whole(low))
}

func (c context) wideSum(terms []*expr.Term) *Expr {
	if c.number == Fine {
		if t := c.shortened(linearOf(expr.Add(terms...))); t != nil {
			return c.wide(t)
		}
	}
	// Whole numbers go first: in n − x + b they may cancel and leave a tiny b.
	var whole, others []*Expr
	for _, t := range terms {
		if l := linearOf(t); len(l.varying()) > 0 && c.isWhole(l) {
			whole = append(whole, c.wide(t))
		} else {
			others = append(others, c.wide(t))
		}
	}
	if len(whole) > 0 {
		others = append([]*Expr{c.total(whole)}, others...)
	}
	return c.total(others)
}

// shortened is l with fewer logarithms or divisions, or nil.
func (c context) shortened(l linear) *expr.Term {
	// A power of a/b needs log(a/b), which also serves for log a − log b.
	for part := range c.Term.All() {
		if part.Op() != expr.OpPow || part.Arg(0).Op() != expr.OpDiv || part.Arg(1).Op() == expr.OpNum {
			continue
		}
		a, b := part.Arg(0).Arg(0), part.Arg(0).Arg(1)
		by := l.of(expr.Log(a))
		rest := l.plus(by, linear{{minusOne, expr.Log(a)}, {one, expr.Log(b)}})
		if len(rest) == len(l)-2 && c.holds(expr.And(expr.Gt(a, expr.Zero), expr.Gt(b, expr.Zero))) {
			return rest.plus(by, linear{{one, expr.Log(part.Arg(0))}}).term()
		}
	}
	if len(l) < 2 {
		return nil
	}
	for _, p := range monomialOf(l[0].atom).powers {
		if p.n > 0 || c.stageOf(p.base) < varying || slices.ContainsFunc(l, func(m multiple) bool {
			return !slices.ContainsFunc(monomialOf(m.atom).powers, func(q power) bool { return q.n == p.n && q.base.Equal(p.base) })
		}) {
			continue
		}
		below := monomial{one, []power{{p.base, -p.n}}}.term()
		return expr.Div(l.times(linear{{one, below}}).term(), below)
	}
	return nil
}

// wideProduct multiplies the factors that are known earliest first, and those that may overflow in log space.
func (c context) wideProduct(m monomial) *Expr {
	if c.balance {
		m = c.underOnePower(m)
	}
	large, rest := m.partition(c.isLarge)
	inLogSpace := len(large.powers) > 1 || len(large.powers) == 1 && c.isCompound(large.powers[0].base)
	if !inLogSpace {
		rest = m
	}
	if size := new(big.Rat).Abs(rest.by); rest.by.Sign() < 0 && size.Cmp(one) == 0 {
		return c.neg(c.wideProduct(monomial{size, m.powers}))
	}
	var product *Expr
	if rest.by.Cmp(one) != 0 || len(m.powers) == 0 {
		product = c.exactOrRational(rest.by)
	}
	for s := always; s <= looping; s++ {
		var below *Expr
		for _, p := range rest.powers {
			if c.stageOf(p.base) != s {
				continue
			}
			if e := raise(c.factor(p.base), max(p.n, -p.n), c.mul); p.n > 0 {
				product = c.mul(product, e)
			} else {
				below = c.mul(below, e)
			}
		}
		if below != nil {
			if product == nil {
				product = c.wide(expr.One)
			}
			product = c.method("Div", product, below)
		}
	}
	if inLogSpace {
		product = c.mul(product, c.method("Exp", c.wideLogSum(expr.Log(large.term()), true)))
	}
	return product
}

func (c context) exactOrRational(r *big.Rat) *Expr {
	if e := c.exact(constant(r).term()); e != nil {
		return c.literal("Exact", e)
	}
	return c.rational(r)
}

// factor computes a term that is no product.
func (c context) factor(t *expr.Term) *Expr {
	switch t.Op() {
	case expr.OpNum, expr.OpPi, expr.OpSym, expr.OpIndex, expr.OpAdd, expr.OpSum:
		return c.wide(t)
	case expr.OpFactorial, expr.OpBeta, expr.OpBinomial:
		return c.wide(inGammas(t))
	case expr.OpCases:
		return c.cases(t, t.Args())
	case expr.OpProd:
		return c.fold(t, func(c context) *Expr { return c.wide(t.Body()) }, c.mul, c.wide(expr.One))
	case expr.OpPolygamma:
		if t.Arg(0).IsInt(0) {
			return c.method("Digamma", c.wide(t.Arg(1)))
		}
		if order := c.exact(t.Arg(0)); order != nil {
			return c.method("Polygamma", c.wide(t.Arg(1)), order)
		}
	case expr.OpPow:
		if r, ok := linearOf(t.Arg(1)).number(); ok && r.Denom().Cmp(big.NewInt(2)) == 0 && r.Num().BitLen() < 6 {
			return c.wide(expr.Pow(expr.Sqrt(t.Arg(0)), expr.Int(r.Num().Int64())))
		}
		if c.number == Fine && c.holds(expr.Gt(t.Arg(0), expr.Zero)) {
			// The logarithm is likely to be wanted elsewhere.
			log, exponent := c.method("Log", c.wide(t.Arg(0))), c.wide(t.Arg(1))
			if exponent.calls("Div") && exponent.Args[0] == c.wide(expr.One) && exponent.when() >= log.when() {
				return c.method("Exp", c.method("Div", log, exponent.Args[1]))
			}
			return c.method("Exp", c.mul(log, exponent))
		}
	case expr.OpLog:
		if c.hasExponential(monomialOf(t.Arg(0))) {
			return c.wideLogSum(t, false)
		}
	}
	name := methodNames[t.Op()]
	if name == "" {
		panic(refuse(t, "it is not a closed form"))
	}
	args := make([]*Expr, len(t.Args()))
	for i, arg := range t.Args() {
		args[i] = c.wide(arg)
	}
	return c.method(name, args...)
}

// cases computes every branch of t that remains, and picks one.
func (c context) cases(t *expr.Term, remaining []*expr.Term) *Expr {
	value, condition := remaining[0], remaining[1]
	if c.holds(condition) {
		return c.wide(value)
	}
	if len(remaining) == 2 || expr.Not(condition) == nil {
		panic(refuse(t, "its cases must be comparisons, one of which always holds"))
	}
	return c.choose(condition, c.assume(condition).wide(value), c.assume(expr.Not(condition)).cases(t, remaining[2:]))
}

// choose is yes where condition holds, and no elsewhere.
func (c context) choose(condition *expr.Term, yes, no *Expr) *Expr {
	switch condition.Op() {
	case expr.OpAnd:
		for _, part := range condition.Args() {
			yes = c.choose(part, yes, no)
		}
		return yes
	case expr.OpOr:
		for _, part := range condition.Args() {
			no = c.choose(part, yes, no)
		}
		return no
	}
	branches := map[expr.Op][]*Expr{
		expr.OpLt: {yes, no, no}, expr.OpLe: {yes, yes, no}, expr.OpEq: {no, yes, no}, expr.OpNe: {yes, no, yes},
	}
	gap := c.wide(linearOf(expr.Sub(condition.Arg(0), condition.Arg(1))).term())
	return c.method("Choose", append([]*Expr{gap}, branches[condition.Op()]...)...)
}

// wideLogSum computes t in log space. If only the absolute error matters, what is light enough is summed as a Split.
func (c context) wideLogSum(t *expr.Term, absolute bool) *Expr {
	return c.wideParts(c.rewritten(c.logSumOf(t)), absolute && c.number == Fine)
}

func (c context) wideParts(s *logSum, split bool) *Expr {
	var terms, light []*Expr
	for _, p := range s.parts {
		if split && !p.isHeavy() && (p.kind == logPart && isRational(p.arg) || p.isRemainder()) {
			light = append(light, c.splitPart(p))
		} else {
			terms = append(terms, c.widePart(p))
		}
	}
	for _, l := range c.byStage(s) {
		if split && c.stirling == asWritten {
			if terms = append(terms, c.takeSliceSums(l, "Fine")...); l.body.isEmpty() {
				continue
			}
		}
		terms = append(terms, c.fold(l.term(), func(c context) *Expr { return c.wideParts(&l.body, split) }, c.add, c.wide(expr.Zero)))
	}
	if len(light) > 0 {
		terms = append(terms, c.method("Fine", c.total(light)))
	}
	if len(s.rest) > 0 || len(terms) == 0 {
		terms = append(terms, c.wide(s.rest.term()))
	}
	return c.total(terms)
}

func (c context) widePart(p *part) *Expr {
	var args []*Expr
	for _, arg := range p.args() {
		args = append(args, c.wide(arg))
	}
	if p.kind == logPart && c.number == Fine && c.mayBothVanish(p.by, p.arg) {
		return c.method("TimesLog", c.wide(p.by.term()), args[0])
	}
	e := c.method(string(p.kind), args...)
	if e.Type == Split {
		e = c.method("Fine", e)
	}
	switch by := p.by.term(); {
	case by.IsInt(1):
		return e
	case by.IsInt(-1):
		return c.neg(e)
	default:
		return c.mul(e, c.wide(by))
	}
}
