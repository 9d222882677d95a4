package latex

import (
	"iter"
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// dots stands among the operands of a sum, a product or a list until its pattern is found.
var dots = opaque(`\cdots`)

const (
	maxShown    = 12  // terms on one side of the dots that are held against the pattern
	maxTermSize = 200 // of a term that is searched for a pattern
)

// fillDots replaces each run of items with dots in it by one sum, product or Run. The items start at position start.
func (p *parser) fillDots(op expr.Op, items []*expr.Term, start int) []*expr.Term {
	if !slices.Contains(items, dots) {
		return items
	}
	var done []*expr.Term
	for len(items) > 0 {
		i := slices.Index(items, dots)
		if i < 0 {
			return append(done, items...)
		}
		before, after := items[:i], items[i+1:]
		if more := slices.Index(after, dots); more >= 0 {
			after = after[:max(more-1, min(more, 1))]
		}
		r, found := findRun(op, before, after)
		if !found {
			panic(noPattern(before, after, p.since(start)))
		}
		done = append(append(done, before[:len(before)-r.before]...), r.term(op))
		items = items[i+1+r.after:]
	}
	return done
}

// noPattern blames the author only if the neighbours of the dots are plainly meant to be alike.
func noPattern(before, after []*expr.Term, span Span) *Error {
	if len(before) > 0 && len(after) > 0 {
		first, last := before[len(before)-1], after[0]
		if first.Size() <= maxTermSize && breaksStep(first, last) {
			return errorAt(span, Malformed, "the dots from %s to %s follow no pattern", Format(first), Format(last))
		}
	}
	return errorAt(span, Unreadable, "cannot tell what the dots stand for")
}

func differInSubscripts(a, b *expr.Term) bool {
	if a.Op() != b.Op() || a.Name() != b.Name() || a.Op() == expr.OpNum {
		return a.Equal(b)
	}
	return a.Op() == expr.OpIndex && len(a.Args()) == 1 || slices.EqualFunc(a.Args(), b.Args(), differInSubscripts)
}

// breaksStep reports whether two ends are alike but for their subscripts, which agree with
// one another at one end only: a_1 b_j … a_m b_m. The same event at both ends is a slip too.
func breaksStep(first, last *expr.Term) bool {
	if first.Equal(last) {
		return first.Uses(expr.OpEq)
	}
	if !differInSubscripts(first, last) {
		return false
	}
	fewer, more := subscriptsOf(first), subscriptsOf(last)
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	return len(fewer) == 1 && len(more) > 1 && !slices.ContainsFunc(more, fewer[0].Equal)
}

// subscriptsOf lists the distinct subscripts in t.
func subscriptsOf(t *expr.Term) (found []*expr.Term) {
	for part := range t.All() {
		for _, arg := range part.Args() {
			if part.Op() == expr.OpIndex && !slices.ContainsFunc(found, arg.Equal) {
				found = append(found, arg)
			}
		}
	}
	return found
}

// A run is the terms body(from) … body(to), of which some are written before the dots and some after.
type run struct {
	index          string
	body, from, to *expr.Term
	before, after  int
}

func (r run) term(op expr.Op) *expr.Term {
	switch op {
	case expr.OpAdd:
		return expr.Sum(r.index, r.from, r.to, r.body)
	case expr.OpMul:
		return expr.Prod(r.index, r.from, r.to, r.body)
	}
	return opaque(Run, expr.Lambda(r.index, r.body), r.from, r.to)
}

func (r run) gives(index, item *expr.Term) bool { return sameValue(r.body.With(r.index, index), item) }

// findRun looks for a pattern that counts up, or else, in a sum or a product, down.
func findRun(op expr.Op, before, after []*expr.Term) (run, bool) {
	before, after = before[max(len(before)-maxShown, 0):], after[:min(len(after), maxShown)]
	all := list(slices.Concat(before, after)...)
	if len(before) == 0 || all.Size() > maxShown*maxTermSize {
		return run{}, false
	}
	index := "k"
	for _, name := range []string{"i", "j", "l", expr.Fresh("k", all)} {
		if expr.Fresh(index, all) != index {
			index = name
		}
	}
	if len(after) == 0 {
		return endlessRun(op, index, before)
	}
	if r, found := risingRun(op, index, before, after); found || op == expr.OpList {
		return r, found
	}
	r, found := risingRun(op, index, reversed(after), reversed(before))
	r.before, r.after = r.after, r.before
	return r, found
}

func reversed(items []*expr.Term) []*expr.Term {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

// risingRun takes the pattern from the last term, by putting the index for some part of it.
func risingRun(op expr.Op, index string, before, after []*expr.Term) (run, bool) {
	for shown := min(len(after), 3); shown > 0; shown-- {
		for r := range patterns(op, index, after[shown-1]) {
			fits := true
			for i := 1; i < shown; i++ {
				fits = fits && r.gives(plus(r.to, int64(-i)), after[shown-1-i])
			}
			if r.after = shown; fits && r.startsFrom(before) && r.hasRoom() {
				return r, true
			}
		}
	}
	return run{}, false
}

func (r run) countsSubscripts() bool { return list(subscriptsOf(r.body)...).Has(r.index) }

// hasRoom reports whether the range rises, and can hold the terms that are shown.
// In x_n + … + x_1 it falls, and in σ² + … + σ² nothing counts.
func (r run) hasRoom() bool {
	length := expr.Sub(r.to, r.from)
	if fixed := fingerprint(length); fixed.Num().BitLen() < 16 {
		return fixed.Cmp(big.NewRat(int64(r.before+r.after-1), 1)) >= 0
	}
	large := expr.Rewrite(length, func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpSym || t.Op() == expr.OpIndex {
			return expr.Int(1000)
		}
		return t
	})
	return fingerprint(large).Cmp(big.NewRat(-100, 1)) > 0
}

// endlessRun takes the pattern from the last term that is shown, and needs it to hold for two terms, or three numbers.
func endlessRun(op expr.Op, index string, before []*expr.Term) (run, bool) {
	for r := range patterns(op, index, before[len(before)-1]) {
		if r.startsFrom(before) && (r.before > 2 || r.before == 2 && (op == expr.OpList || r.countsSubscripts())) {
			r.to = expr.Inf
			return r, true
		}
	}
	return run{}, false
}

// patterns yields the ways to see last as body(to): its subscripts first, then its symbols, then its other parts.
func patterns(op expr.Op, index string, last *expr.Term) iter.Seq[run] {
	return func(yield func(run) bool) {
		if last.Size() > maxTermSize {
			return
		}
		var symbols, others []*expr.Term
		for part := range last.All() {
			switch part.Op() {
			case expr.OpSym:
				symbols = append(symbols, part)
			case expr.OpIndex, expr.OpNum, expr.OpAdd, expr.OpMul, expr.OpAbs:
				others = append(others, part)
			}
		}
		k := expr.Sym(index)
		ends := slices.Concat(subscriptsOf(last), symbols, others)
		for _, end := range ends[:min(len(ends), maxShown)] {
			inSubscripts := expr.Rewrite(last, func(t *expr.Term) *expr.Term {
				if t.Op() == expr.OpIndex {
					return expr.Replace(t, end, k)
				}
				return t
			})
			bodies := []*expr.Term{expr.Replace(last, end, k), inSubscripts}
			if n, ok := end.Int64(); ok && op == expr.OpAdd { // signs that alternate
				bodies = append(bodies, expr.Mul(expr.Pow(expr.Neg(expr.One), plus(k, n%2)), bodies[0]))
			}
			for _, body := range bodies {
				if body.Has(index) && !yield(run{index: index, body: body, to: end}) {
					return
				}
			}
		}
	}
}

// startsFrom finds the index of the term just before the dots, and counts back over as many terms as fit.
func (r *run) startsFrom(before []*expr.Term) bool {
	nearest := before[len(before)-1]
	var indices []*expr.Term
	for n := range int64(len(before) + 2) {
		indices = append(indices, expr.Int(n))
	}
	small := len(indices)
	if own := counterpart(r.body, nearest, r.index); own != nil {
		indices = append(indices, own)
	}
	for i, at := range indices {
		shown := 0
		for shown < len(before) && r.gives(plus(at, int64(-shown)), before[len(before)-1-shown]) {
			shown++
		}
		if shown == 0 {
			continue
		}
		first := before[len(before)-shown]
		if shown < len(before) && alike(before[len(before)-shown-1], first) {
			continue // 1 + 4 + … + n does not start at 4
		}
		if n, constant := at.Int64(); i < small || shown > 1 || constant && n < 10 || !constant && r.countsSubscripts() {
			r.from, r.before = plus(at, int64(1-shown)), shown
			return true
		}
	}
	return false
}

// counterpart is the part of t that stands where index does in pattern, or nil.
func counterpart(pattern, t *expr.Term, index string) *expr.Term {
	if pattern.Op() == expr.OpSym && pattern.Name() == index {
		return t
	}
	if pattern.Op() != t.Op() || len(pattern.Args()) != len(t.Args()) {
		return nil
	}
	for i, arg := range pattern.Args() {
		if found := counterpart(arg, t.Arg(i), index); found != nil {
			return found
		}
	}
	return nil
}

// alike reports whether two terms differ only in their numbers and signs.
func alike(a, b *expr.Term) bool {
	switch {
	case a.Op() == expr.OpNeg:
		return alike(a.Arg(0), b)
	case b.Op() == expr.OpNeg:
		return alike(a, b.Arg(0))
	case !a.Uses(expr.OpSym, expr.OpIndex) && !b.Uses(expr.OpSym, expr.OpIndex):
		return true
	}
	return a.Op() == b.Op() && a.Name() == b.Name() && slices.EqualFunc(a.Args(), b.Args(), alike)
}

// plus is t + n, with n folded into a number at the end of t.
func plus(t *expr.Term, n int64) *expr.Term {
	terms := expr.Operands(expr.OpAdd, t)
	if constant, ok := terms[len(terms)-1].Int64(); ok {
		terms, n = terms[:len(terms)-1], n+constant
	}
	switch {
	case n > 0:
		terms = append(slices.Clip(terms), expr.Int(n))
	case n < 0:
		terms = append(slices.Clip(terms), expr.Neg(expr.Int(-n)))
	}
	return expr.Add(terms...)
}
