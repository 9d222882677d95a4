package model

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// fits gives the estimate from the observations and, where counts sum them up, from those.
func fits(d *density.Density, answer *density.Derivation) []*Estimator {
	name := "Fit" + library.Plain(d.Name)
	fromData := fit(d, answer, name, "the observations", func(p density.Part) []density.Case { return p.Cases })
	fromData.Inputs = append(fromData.Inputs, observations(d, answer.Size))
	fromData.Conditions = append(fromData.Conditions, answer.Given...)
	part := answer.Parts[0]
	if !d.Support.Discrete || len(answer.Parts) > 1 || len(part.Statistics) != 1 {
		return []*Estimator{fromData}
	}

	symbol := slices.Collect(maps.Keys(part.Statistics))[0]
	fromCounts := fit(d, answer, name+"Counts", "the count of each outcome", func(p density.Part) []density.Case { return p.Summary })
	if statistic := part.Statistics[symbol]; statistic.Op() == expr.OpLambda {
		k := statistic.Name()
		count := expr.Index(symbol, expr.Sym(k))
		fromCounts.Inputs = append(fromCounts.Inputs, Variable{symbol, []string{d.Length.Name()}})
		fromCounts.Conditions = append(fromCounts.Conditions, expr.ForAll(k, expr.Integer(count)), expr.ForAll(k, expr.Le(expr.Zero, count)),
			expr.Lt(expr.Zero, expr.Sum(k, expr.One, d.Length, count)))
	} else if statistic.Body().Op() == expr.OpIndex {
		total, size := expr.Sym(symbol), expr.Sym(answer.Size)
		fromCounts.Title = strings.Replace(fromCounts.Title, "the count of each outcome", "the total "+symbol+" of "+answer.Size+" observations", 1)
		fromCounts.Inputs = append(fromCounts.Inputs, Variable{Name: symbol}, Variable{Name: answer.Size})
		fromCounts.Conditions = append(fromCounts.Conditions, expr.Integer(size), expr.Le(expr.One, size), expr.Integer(total))
		fromCounts.Conditions = append(fromCounts.Conditions, d.Support.Totals(total, size)...)
	} else {
		return []*Estimator{fromData}
	}
	return []*Estimator{fromData, fromCounts}
}

// fit is an estimator whose inputs so far are the parameters that are taken as known.
func fit(d *density.Density, answer *density.Derivation, name, from string, cases func(density.Part) []density.Case) *Estimator {
	e := &Estimator{Name: name, Title: "the maximum likelihood estimate from " + from, Extremes: map[string]expr.Op{}}
	var known []string
	for _, parameter := range d.Parameters {
		result := Result{Title: "the estimate of " + latex.Unicode(expr.Sym(parameter))}
		if i := slices.IndexFunc(answer.Parts, func(p density.Part) bool { return p.Parameter == parameter }); i >= 0 {
			result.Indices, result.Cases = indices(d, answer.Indices), casesOf(cases(answer.Parts[i]))
			if part := answer.Parts[i]; part.Extreme == expr.OpMin || part.Extreme == expr.OpMax {
				symbol := part.Cases[0].Value.Name()
				known, e.Extremes[symbol] = append(known, symbol), part.Extreme
			}
		} else {
			known, result.Cases = append(known, parameter), []Case{{Value: expr.Sym(parameter)}}
			e.Title += ", with " + latex.Unicode(expr.Sym(parameter)) + " known"
		}
		e.Parameters = append(e.Parameters, result)
	}
	e.Inputs = variables(d, known)
	if d.Length != nil && !d.IsFamily(d.Variable) && !strings.HasSuffix(name, "Counts") {
		// The observations do not show how many outcomes there are.
		known = append(known, d.Length.Name())
		e.Inputs = append(e.Inputs, Variable{Name: d.Length.Name()})
	}
	e.Conditions = slices.DeleteFunc(slices.Clone(d.Ranges), func(r *expr.Term) bool { return !within(r, known) })
	return e
}

// observations is the variable of a density, once for each of size observations if size is not empty.
func observations(d *density.Density, size string) Variable {
	v := variable(d, d.Variable)
	if size != "" {
		v.Shape = append([]string{size}, v.Shape...)
	}
	return v
}

func update(d *density.Density, answer *density.Derivation) (*Estimator, error) {
	if answer.Family != d {
		return nil, errors.New("it is " + latex.Unicode(answer.Posterior()) + ", and an update must stay in the prior's family")
	}
	likelihood := answer.Likelihood
	name := library.Plain(likelihood.Name)
	e := &Estimator{Name: "Update" + name, Title: "the posterior after one " + name + " observation", Conditions: answer.Given}
	if answer.Size != "" {
		e.Name, e.Title = e.Name+"Sample", "the posterior after independent "+name+" observations"
	}
	e.Inputs = append(variables(likelihood, answer.Inputs[:len(answer.Inputs)-1]), observations(likelihood, answer.Size))
	for _, part := range answer.Parts {
		e.Parameters = append(e.Parameters, Result{
			Title: "the new " + latex.Unicode(expr.Sym(part.Parameter)), Indices: indices(d, answer.Indices), Cases: casesOf(part.Cases),
		})
	}
	return e, nil
}
