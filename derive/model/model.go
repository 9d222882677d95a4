// Package model gathers what a document has proved into the input of the code generator.
//
// Every formula in a [Model] is a definition that the document gives or follows
// from theorems of the kernel, and holds under the conditions that stand beside it.
//
// A vector is a family x_1 … x_K, counted from 1, whose length K is a symbol that
// is not an input: the length of the slice gives it. A condition is a comparison,
// an [expr.OpInteger], an And or an Or of conditions, or an [expr.OpForAll], which
// ranges over every index of the families that its variable subscripts.
package model

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// A Model is all that one document gives to the generator, in the document's order.
type Model struct {
	Source        string // the document's name
	Distributions []*Distribution
	Funcs         []*Func
}

// A Variable is an input: a symbol, or a family if it has a shape.
type Variable struct {
	Name string // in LaTeX
	// Shape names the symbol for the length in each subscript: none for a
	// number, K for a vector x_k, and N and K for the rows x_{nk}.
	Shape []string
}

// A Case is a value and the conditions under which it is proved.
type Case struct {
	When []*expr.Term // all hold, besides the conditions of the distribution or function
	// Value is a formula, in which 0·log 0 = 0, or is ±∞ (see [expr.Infinity]).
	Value    *expr.Term
	Theorems []*rules.Theorem // that it rests on
}

// A Result is a quantity by cases. The first case whose conditions hold gives the
// value, and may rely on those before it having failed. Where none holds, the
// quantity is undefined, not unique or not known.
type Result struct {
	Name    string     // in Go: Mean, SecondMoment, Variance, Mode, Entropy, Covariance, MGF, …
	Title   string     // in a sentence: "the mean"
	Inputs  []Variable // arguments besides the parameters, such as the t of a generating function
	Indices []Index    // none for a number, one for a vector, two for a matrix
	Cases   []Case
}

// An Index is a symbol that is free in a result and runs from 1 to the symbol Length.
type Index struct{ Name, Length string }

// A Distribution is a family of densities, each proved nonnegative with total 1.
type Distribution struct {
	Name       string // in Go
	Line       int    // of its density, in the document
	Variable   Variable
	Parameters []Variable
	// Conditions are the ranges of the parameters. An equation Σ_k p_k = 1 among
	// them says that p lies on the simplex.
	Conditions []*expr.Term
	// Support is closed: its conditions hold at its finite ends. Outside it the
	// density is 0. An equation Σ_k x_k = 1 or Σ_k x_k = n may be among them.
	Support  []*expr.Term
	Discrete bool
	Density  *expr.Term // as the document writes it

	// LogDensity is the logarithm of the density away from the edges, where its
	// conditions hold as well as Conditions and Support.
	LogDensity Case
	// Edges give the log-density on the rest of the support: the limit at an end
	// of it, and the value at an end of a parameter's range. They are read like
	// the cases of a [Result].
	Edges []Case
	// Gradient holds the derivative of LogDensity in each parameter, in order. It has
	// no cases for a parameter that is whole or in which no derivative is known.
	Gradient []Result

	Results []Result
	Fits    []*Estimator // functions that return the distribution of greatest likelihood
	Updates []*Estimator // methods that return the posterior, with the receiver as the prior

	Axioms []string // the IDs of the user's own rules that anything above rests on
}

// An Estimator computes a distribution's parameters from data.
type Estimator struct {
	// Name is in Go: FitBernoulli or FitBernoulliCounts for a fit, and
	// UpdateBinomial, after the likelihood, for an update.
	Name       string
	Title      string // in a sentence: "the maximum likelihood estimate from the observations x"
	Inputs     []Variable
	Conditions []*expr.Term // on the inputs and their lengths; data that break one are an error
	// Extremes names the inputs that are the least (OpMin) or the greatest (OpMax) of the last input, the observations.
	Extremes map[string]expr.Op
	// Parameters has one result for each of the distribution's, in order. Those of
	// an update mention the prior's parameters too.
	Parameters []Result
}

// A Func is a formula that the func directive names.
type Func struct {
	Result
	Line       int          // of the formula, in the document
	Conditions []*expr.Term // on the inputs
	Gradient   []Result     // the derivative in each input, in order, if it was asked for
	Axioms     []string     // the IDs of the user's own rules that it rests on
}
