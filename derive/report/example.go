package report

import (
	"math/big"
	"slices"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// maxPlots bounds the work that one document's plots take.
const maxPlots = 24

// plotsOf draws each declared density of one variable, and each update of one by data, by the step that they follow.
func plotsOf(f File, lang Language) map[int][]plot {
	plots, definitions := map[int][]plot{}, expr.Bindings{}
	for _, d := range f.Densities[:min(len(f.Densities), maxPlots)] {
		if p, ok := densityPlot(d, lang); ok {
			plots[d.Step] = append(plots[d.Step], p)
		}
	}
	for _, d := range f.Definitions {
		definitions[d.Name] = d.Value
	}
	tries := 0
	for i := range f.Steps {
		step := &f.Steps[i]
		endsChain := i+1 == len(f.Steps) || f.Steps[i+1].Chain != step.Chain
		if !endsChain || !step.Holds() || step.Right == nil || tries >= maxPlots {
			continue
		}
		if prior, found := priorOf(f, i); found {
			tries++
			given := slices.Clone(step.Conditions)
			for _, theorem := range step.Theorems {
				given = append(given, theorem.Given()...)
			}
			if p, ok := updatePlot(prior, expr.Unfold(step.Right, definitions), given, lang); ok {
				plots[i] = append(plots[i], p)
			}
		}
	}
	return plots
}

// priorOf finds the density of θ that was last declared before a chain that starts with p(θ | …).
func priorOf(f File, step int) (check.Density, bool) {
	start := f.Steps[step].Chain
	if head := f.Steps[start].Left; head != nil && head.Op() == expr.OpApply && len(head.Args()) == 1 && head.Arg(0).Op() == expr.OpGiven {
		for _, d := range slices.Backward(f.Densities) {
			if d.Step < start && slices.EqualFunc(head.Arg(0).Arg(0).Args(), []*expr.Term{d.Variable}, (*expr.Term).Equal) {
				return d, true
			}
		}
	}
	return check.Density{}, false
}

func densityPlot(d check.Density, lang Language) (plot, bool) {
	for _, at := range examples(d.Variable.Name(), d.Given, slices.Concat(d.Parameters, []*expr.Term{d.Formula}, d.Support)) {
		if c, ok := trace(d, d.Formula, at); ok && c.isNormalized() {
			return drawDensity(c, caption(at, lang), lang), true
		}
	}
	return plot{}, false
}

// updatePlot draws a posterior, known up to a factor, beside its prior. The
// posterior must depend on the prior's parameters and on something more: the data.
func updatePlot(d check.Density, posterior *expr.Term, given []*expr.Term, lang Language) (plot, bool) {
	own := expr.FreeSymbols(d.Formula)
	if slices.ContainsFunc(own, func(name string) bool { return !posterior.Has(name) }) || len(expr.FreeSymbols(posterior)) == len(own) {
		return plot{}, false
	}
	for _, at := range examples(d.Variable.Name(), slices.Concat(d.Given, given), slices.Concat(d.Parameters, []*expr.Term{posterior}, d.Support)) {
		before, ok := trace(d, d.Formula, at)
		if !ok || !before.isNormalized() {
			continue
		}
		if after, ok := trace(d, posterior, at); ok {
			return drawUpdate(before, after, caption(at, lang), lang), true
		}
	}
	return plot{}, false
}

// examples chooses values that satisfy given for all in terms but the variable.
// Where the text is silent on a range only some will make a density, so there are a few kinds.
func examples(variable string, given, terms []*expr.Term) []refute.Point {
	given = slices.DeleteFunc(expr.Conjuncts(given...), func(t *expr.Term) bool { return t.Has(variable) })
	var names []string
	for _, t := range terms {
		for _, name := range expr.FreeSymbols(t) {
			if name != variable && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	var points []refute.Point
	for _, tenths := range [][]int64{{20, 50, 100, 70, 3}, {100, 3, 20, 50}, {3, 100, 20, 50}} {
		chosen := slices.Clip(given)
		for n, name := range names {
			for i := range tenths {
				try := append(slices.Clip(chosen), expr.Eq(expr.Sym(name), expr.Num(big.NewRat(tenths[(n+i)%len(tenths)], 10))))
				if len(refute.Sample(try, 1)) > 0 {
					chosen = try
					break
				}
			}
		}
		var free []*expr.Term
		for _, t := range terms {
			free = append(free, t.With(variable, expr.Frac(1, 2)))
		}
		points = append(points, refute.Sample(chosen, 1, slices.DeleteFunc(free, func(t *expr.Term) bool { return t.Op().IsProposition() })...)...)
	}
	return points
}
