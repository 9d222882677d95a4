package report

import (
	"iter"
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
		if u, found := updateOf(f, i); found {
			tries++
			u.prior.Formula, u.posterior = expr.Unfold(u.prior.Formula, definitions), expr.Unfold(u.posterior, definitions)
			if p, ok := updatePlot(u, lang); ok {
				plots[i] = append(plots[i], p)
			}
		}
	}
	return plots
}

func densityPlot(d check.Density, lang Language) (plot, bool) {
	for at := range examples(d.Variable.Name(), d.Given, slices.Concat(d.Parameters, []*expr.Term{d.Formula}, d.Support)) {
		if c, ok := trace(d, d.Formula, at); ok && c.isNormalized() {
			return drawDensity(c, caption(at, "", lang), lang), true
		}
	}
	return plot{}, false
}

func updatePlot(u update, lang Language) (plot, bool) {
	d := u.prior
	for at := range examples(d.Variable.Name(), d.Given, slices.Concat(d.Parameters, []*expr.Term{d.Formula, u.posterior}, d.Support)) {
		before, ok := trace(d, d.Formula, at)
		if !ok || !before.isNormalized() {
			continue
		}
		if after, ok := trace(d, u.posterior, at); ok {
			return drawUpdate(before, after, caption(at, u.form, lang), lang), true
		}
	}
	return plot{}, false
}

// examples chooses values that satisfy given for all in terms but the variable.
// Where the text is silent on a range only some will make a density, so there are a few kinds.
func examples(variable string, given, terms []*expr.Term) iter.Seq[refute.Point] {
	var names []string
	for _, t := range terms {
		for _, name := range expr.FreeSymbols(t) {
			if name != variable && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	given = slices.DeleteFunc(expr.Conjuncts(given...), func(t *expr.Term) bool {
		return slices.ContainsFunc(expr.FreeSymbols(t), func(name string) bool { return !slices.Contains(names, name) })
	})
	var needed []*expr.Term // the members of families that these read need values too
	for _, t := range terms {
		if !t.Op().IsProposition() {
			needed = append(needed, t.With(variable, expr.Frac(1, 2)))
		}
	}
	return func(yield func(refute.Point) bool) {
		for _, tenths := range [][]int64{{20, 50, 100, 70, 3}, {100, 3, 20, 50}, {3, 100, 20, 50}, {10, 5}} {
			chosen := given
			for n, name := range names {
				for i := range tenths {
					try := append(slices.Clip(chosen), expr.Eq(expr.Sym(name), expr.Frac(tenths[(n+i)%len(tenths)], 10)))
					if len(refute.Sample(try, 1)) > 0 {
						chosen = try
						break
					}
				}
			}
			if points := refute.Sample(chosen, 1, needed...); len(points) > 0 && !yield(points[0]) {
				return
			}
		}
	}
}
