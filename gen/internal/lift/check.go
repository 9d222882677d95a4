package lift

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// A Fault is why a claim is not proved.
type Fault struct {
	Pos     token.Pos
	Differs bool   // there is a counterexample
	Message string // continues a sentence that starts with the function's name
}

// Check proves the claim on every path, and returns nil if it can. It prefers a counterexample to any other fault.
func (c *Claim) Check() *Fault {
	fault := c.check(nil)
	if fault == nil || fault.Differs || c.Runtime != nil {
		return fault
	}
	// With short slices and small counts every loop unrolls. That proves nothing, but may refute.
	for _, size := range []int64{1, 2, 3, 12, maxUnrolled} {
		small, fixed := *c, expr.Bindings{}
		for _, fact := range c.Given {
			if fact.Op() == expr.OpInteger && fact.Arg(0).Op() == expr.OpSym &&
				!c.Prover.Scope(small.Given...).Holds(expr.Ne(fact.Arg(0), expr.Int(size))) {
				fixed[fact.Arg(0).Name()] = expr.Int(size)
				small.Given = append(slices.Clip(small.Given), expr.Eq(fact.Arg(0), expr.Int(size)))
			}
		}
		if len(fixed) == 0 {
			continue
		}
		if found := small.check(fixed); found != nil && found.Differs {
			return found
		}
	}
	return fault
}

func (c *Claim) check(fixed expr.Bindings) (first *Fault) {
	m := &machine{Claim: c, fixed: fixed, unknowns: map[string]Obstacle{}, answers: map[string]bool{}, domains: map[string][]*expr.Term{}}
	for _, p := range m.paths() {
		fault := m.judge(p)
		if fault == nil || !fault.Differs && m.excluded(p.when) {
			continue
		}
		if fault.Differs {
			return fault
		}
		first = cmp.Or(first, fault)
	}
	return first
}

func (o Obstacle) fault() *Fault {
	return &Fault{Pos: o.Pos, Message: "is not checked: cannot lift " + o.What}
}

func (m *machine) judge(p path) *Fault {
	if p.obstacle != nil {
		return p.obstacle.fault()
	}
	claim, given := expr.Eq(p.got, p.want), slices.Concat(m.Given, p.when)
	finite := isFinite(p.got) && isFinite(p.want)
	if !finite && (p.got.Equal(p.want) || expr.Infinity(p.got)*expr.Infinity(p.want) > 0) ||
		finite && m.remember(claim, p.when, func() bool { return m.provesByCases(claim, m.domain(p.want, given), maxSplits) }) {
		if len(p.doubts) > 0 {
			return &Fault{Pos: p.doubts[0].Pos, Message: "is not proved: cannot show that " + p.doubts[0].What}
		}
		return nil
	}
	for part := range expr.Implies(expr.And(p.when...), claim).All() {
		if why, ok := m.unknowns[part.Name()]; ok {
			return why.fault()
		}
	}
	reason := "the code returns " + show(p.got)
	if !finite {
		for _, at := range refute.Sample(given, 1, slices.DeleteFunc([]*expr.Term{p.got, p.want}, func(t *expr.Term) bool { return !isFinite(t) })...) {
			return differs(p, at, valueAt(p.got, at), valueAt(p.want, at))
		}
	} else if w := counterexample(claim, given, p.when); w != nil {
		return differs(p, w.Point, cmp.Or(w.Left, valueAt(p.got, w.Point)), cmp.Or(w.Right, valueAt(p.want, w.Point)))
	} else if result := m.Prover.Prove(claim, given...); result.Verdict == derive.Conditional {
		reason = "the proof also needs " + latex.Unicode(expr.And(result.Conditions...))
	}
	if len(p.when) > 0 {
		reason = "where " + latex.Unicode(expr.And(p.when...)) + ", " + reason
	}
	return &Fault{Pos: p.pos, Message: "is neither proved nor refuted: " + strings.ReplaceAll(reason, "_go", "")}
}

// counterexample searches at large, and then just to each side of the thresholds in the conditions of a path.
func counterexample(claim *expr.Term, given, when []*expr.Term) *refute.Witness {
	search := func(more ...*expr.Term) *refute.Witness {
		return refute.Search(claim, slices.Concat(given, more), refute.Options{Literal: true, Quick: more != nil}).Witness
	}
	if w := search(); w != nil {
		return w
	}
	for _, condition := range when {
		for _, threshold := range condition.Args() {
			if threshold.Rat() == nil || threshold.IsInt(0) {
				continue
			}
			for _, name := range expr.FreeSymbols(condition) {
				for _, factor := range []*expr.Term{expr.Half, expr.Two, neg(expr.Half), neg(expr.Two)} {
					if w := search(expr.Eq(expr.Sym(name), mul(factor, threshold))); w != nil {
						return w
					}
				}
			}
		}
	}
	return nil
}

// domain adds, for generated code, what the formula needs to have a value. Elsewhere there is nothing for the code to equal.
func (m *machine) domain(formula *expr.Term, given []*expr.Term) []*expr.Term {
	if m.Runtime == nil {
		return given
	}
	key := expr.Implies(expr.And(given...), formula).String()
	if m.domains[key] == nil {
		m.domains[key] = slices.Concat(given, m.Prover.Prove(expr.Defined(formula), given...).Conditions)
	}
	return m.domains[key]
}

func differs(p path, at refute.Point, got, want string) *Fault {
	where := cmp.Or(goName().ReplaceAllString(at.String(), "$1"), "every point")
	return &Fault{p.pos, true, fmt.Sprintf("differs at %s: the code gives %s, the formula gives %s", where, got, want)}
}

// goName matches the symbol for an input that the formula does not name.
var goName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\mathrm\{([^{}]*)\}`) })

func show(t *expr.Term) string {
	switch {
	case t.Op() == expr.OpOpaque:
		return t.Name()
	case expr.Infinity(t) > 0:
		return "+Inf"
	case expr.Infinity(t) < 0:
		return "-Inf"
	case t.Size() > 200:
		return fmt.Sprintf("a term of %d parts", t.Size())
	}
	return latex.Unicode(t)
}

func valueAt(t *expr.Term, at refute.Point) string {
	if !isFinite(t) {
		return show(t)
	}
	x, err := refute.Float64(t, at)
	if err != nil {
		return "no value"
	}
	return strconv.FormatFloat(x, 'g', 12, 64)
}

// excluded reports whether the conditions of a path provably contradict the hypotheses or each other.
func (m *machine) excluded(when []*expr.Term) bool {
	for i, condition := range when {
		others := slices.Delete(slices.Clone(when), i, i+1)
		if not := expr.Not(condition); not != nil && m.remember(not, others, func() bool { return m.proves(not, slices.Concat(m.Given, others)) }) {
			return true
		}
	}
	return false
}

const maxSplits = 5

// provesByCases proves claim, if need be on each side of the condition in an absolute value, a minimum, a maximum or cases.
func (m *machine) provesByCases(claim *expr.Term, given []*expr.Term, splits int) bool {
	if m.proves(claim, given) {
		return true
	}
	part, condition, yes, no := branch(claim)
	if part == nil || splits == 0 || claim.Uses(expr.OpSum, expr.OpProd, expr.OpIntegral, expr.OpLimit, expr.OpDeriv) ||
		expr.Not(condition) == nil || !m.proves(expr.Defined(part), given) {
		return false
	}
	side := func(value, condition *expr.Term) bool {
		return m.proves(expr.Not(condition), given) ||
			m.provesByCases(expr.Replace(claim, part, value), slices.Concat(given, expr.Conjuncts(condition)), splits-1)
	}
	return side(yes, condition) && side(no, expr.Not(condition))
}

// branch finds a part of t that is yes under a condition, and otherwise no.
func branch(t *expr.Term) (part, condition, yes, no *expr.Term) {
	for part := range t.All() {
		switch args := part.Args(); part.Op() {
		case expr.OpAbs:
			return part, expr.Le(expr.Zero, args[0]), args[0], neg(args[0])
		case expr.OpMin:
			return part, expr.Le(args[0], args[1]), args[0], args[1]
		case expr.OpMax:
			return part, expr.Le(args[0], args[1]), args[1], args[0]
		case expr.OpCases:
			return part, args[1], args[0], expr.Call(expr.OpCases, args[2:]...)
		}
	}
	return nil, nil, nil, nil
}
