package vet

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/gen/internal/lift"
)

// bind matches the names of a formula to the inputs of its function, and adds what their types say to the hypotheses.
func bind(claim *lift.Claim) error {
	leaves := lift.Leaves(claim.Func)
	all := expr.Implies(expr.Call(expr.OpAnd, claim.Given...), claim.Formula)
	all = expr.Rewrite(all, func(t *expr.Term) *expr.Term { return labelled(t, leaves) })
	if _, err := match(`\gamma`, leaves, false, nil); err != nil && !isDefined(`\gamma`, claim.Given) {
		all = all.With(`\gamma`, latex.MustParse(`-\psi(1)`)) // Euler's constant
	}
	spare := slices.DeleteFunc(expr.FreeSymbols(all), func(symbol string) bool {
		_, err := match(symbol, leaves, false, nil)
		return err == nil
	})
	all = expr.Rewrite(all, func(t *expr.Term) *expr.Term { return withLimits(t, spare) })
	claim.Formula, claim.Given, claim.Inputs = all.Arg(1), slices.Clone(all.Arg(0).Args()), map[string]lift.Input{}

	var lengths []string
	for _, family := range expr.FreeFamilies(claim.Formula, all) {
		leaf, err := match(family, leaves, true, claim.Inputs)
		if err != nil {
			return err
		}
		in := extent(family, leaf.Rank, all)
		claim.Inputs[leaf.Path] = in
		lengths = append(lengths, expr.FreeSymbols(in.Lengths...)...)
	}
	symbols := expr.FreeSymbols(claim.Formula, all)
	for _, exactly := range []bool{true, false} { // so that K and k may both be inputs
		for _, symbol := range symbols {
			if exactly != slices.ContainsFunc(leaves, func(l lift.Leaf) bool { return l.Rank == 0 && lastName(l) == symbol }) {
				continue
			}
			isLength := slices.Contains(lengths, symbol)
			leaf, err := match(symbol, leaves, false, claim.Inputs)
			if err == nil && (exactly || !isLength || leaf.Type.Info()&types.IsInteger != 0) {
				claim.Inputs[leaf.Path] = lift.Input{Name: symbol}
			} else if !isLength && !isDefined(symbol, claim.Given) {
				return err
			}
		}
	}
	for _, leaf := range leaves {
		in, ok := claim.Inputs[leaf.Path]
		if !ok {
			in = extent(`\mathrm{`+leaf.Path+`}`, leaf.Rank, all)
			claim.Inputs[leaf.Path] = in
		}
		claim.Given = append(claim.Given, typeFacts(leaf, in, claim)...)
	}
	return nil
}

// isDefined reports whether an assumption gives the symbol its value.
func isDefined(symbol string, given []*expr.Term) bool {
	return slices.ContainsFunc(given, func(t *expr.Term) bool { return t.Op() == expr.OpEq && t.Arg(0).Equal(expr.Sym(symbol)) })
}

func typeFacts(leaf lift.Leaf, in lift.Input, claim *lift.Claim) (facts []*expr.Term) {
	x := expr.Sym(in.Name)
	if leaf.Rank > 0 {
		x = expr.Index(in.Name, []*expr.Term{expr.Sym("i"), expr.Sym("j")}[:leaf.Rank]...)
	}
	if leaf.Type.Info()&types.IsInteger != 0 {
		facts = append(facts, expr.ForEveryIndex(expr.Integer(x)))
	}
	if leaf.Type.Info()&types.IsUnsigned != 0 {
		facts = append(facts, expr.ForEveryIndex(expr.Le(expr.Zero, x)))
	}
	if leaf.Size >= 0 {
		facts = append(facts, expr.Eq(in.Lengths[0], expr.Int(leaf.Size)))
	}
	for _, length := range in.Lengths {
		for _, symbol := range expr.FreeSymbols(length) {
			facts = append(facts, expr.Integer(expr.Sym(symbol)))
		}
		// A slice has an element, unless the assumptions give its length a range of their own.
		if !claim.Prover.Scope(claim.Given...).Holds(expr.Le(expr.Zero, length)) {
			facts = append(facts, expr.Le(expr.One, length))
		}
	}
	return slices.DeleteFunc(facts, func(fact *expr.Term) bool { return slices.ContainsFunc(claim.Given, fact.Equal) })
}

func lastName(leaf lift.Leaf) string { return leaf.Path[strings.LastIndex(leaf.Path, ".")+1:] }

var (
	fonts = regexp.MustCompile(`\\(math[a-z]+|text[a-z]*|boldsymbol|bm|operatorname)\b|\\var`)
	words = regexp.MustCompile(`[\pL\p{Nd}]+|'`)
)

// spells reports whether a Go name spells a LaTeX one, ignoring case: \bar{x} is xBar or barX, and \alpha is alpha or α.
func spells(name, tex string) bool {
	parts := words.FindAllString(fonts.ReplaceAllString(strings.ReplaceAll(tex, "_", " "), ""), -1)
	if len(parts) == 0 {
		return false
	}
	name = strings.NewReplacer("_", "", ".", "").Replace(name)
	return slices.ContainsFunc([]string{
		strings.Join(parts, ""), strings.Join(parts[1:], "") + parts[0], latex.Unicode(expr.Sym(tex)),
	}, func(spelling string) bool { return strings.EqualFold(name, strings.ReplaceAll(spelling, "'", "prime")) })
}

// match finds the input that a name stands for: a parameter before a field, and the same case before another.
func match(tex string, leaves []lift.Leaf, family bool, taken map[string]lift.Input) (lift.Leaf, error) {
	for _, fits := range []func(lift.Leaf) bool{
		func(l lift.Leaf) bool { return l.Path == tex },
		func(l lift.Leaf) bool { return lastName(l) == tex },
		func(l lift.Leaf) bool { return spells(l.Path, tex) },
		func(l lift.Leaf) bool { return spells(lastName(l), tex) },
		func(l lift.Leaf) bool { return family && spells(strings.TrimSuffix(lastName(l), "s"), tex) },
	} {
		found := slices.DeleteFunc(slices.Clone(leaves), func(l lift.Leaf) bool {
			_, isTaken := taken[l.Path]
			return isTaken || l.Rank > 0 != family || !fits(l)
		})
		if len(found) > 1 {
			return lift.Leaf{}, fmt.Errorf("%s could be %s or %s", tex, found[0].Path, found[1].Path)
		} else if len(found) == 1 {
			return found[0], nil
		}
	}
	if family {
		return lift.Leaf{}, fmt.Errorf("%s matches no slice among the parameters and their fields", tex)
	}
	return lift.Leaf{}, fmt.Errorf("%s matches no parameter or field", tex)
}

// labelled reads x_0 or x_m as a symbol where the function has a number x0 or xm, and no slice x.
func labelled(t *expr.Term, leaves []lift.Leaf) *expr.Term {
	switch t.Op() {
	case expr.OpForAll:
		if !t.Body().Has(t.Name()) {
			return t.Body()
		}
	case expr.OpIndex:
		name := latex.Format(t)
		if _, err := match(t.Name(), leaves, true, nil); err != nil {
			if _, err := match(name, leaves, false, nil); err == nil {
				return expr.Sym(name)
			}
		}
	}
	return t
}

// withLimits makes Σ_k run from 1 to K, or to the one spare symbol, which matches no input.
func withLimits(t *expr.Term, spare []string) *expr.Term {
	if t.Op() != expr.OpSum && t.Op() != expr.OpProd || t.Arg(2).Op() != expr.OpBlank {
		return t
	}
	low := t.Arg(1)
	if low.Op() == expr.OpBlank {
		low = expr.One
	}
	limit := strings.ToUpper(t.Name())
	if len(spare) == 1 {
		limit = spare[0]
	} else if limit == t.Name() || len(limit) > 1 {
		limit = "N"
	}
	return expr.New(t.Op(), t.Name(), t.Body(), low, expr.Sym(limit))
}

// extent finds the lengths of a family, and its first subscript, in the sums and products of t that run over it.
func extent(family string, rank int, t *expr.Term) lift.Input {
	in := lift.Input{Name: family, First: 1, Lengths: make([]*expr.Term, rank)}
	last := make([]*expr.Term, rank)
	for binder := range t.All() {
		if binder.Op() != expr.OpSum && binder.Op() != expr.OpProd {
			continue
		}
		for member := range binder.Body().All() {
			if member.Op() != expr.OpIndex || member.Name() != family || len(member.Args()) != rank {
				continue
			}
			for i, subscript := range member.Args() {
				limits := expr.FreeSymbols(binder.Arg(2))
				if subscript.Equal(expr.Sym(binder.Name())) && binder.Arg(1).IsInt(0) {
					in.First = 0
				}
				if !subscript.Has(binder.Name()) || in.Lengths[i] != nil {
					continue
				}
				if len(limits) == 1 && t.Has(limits[0]) {
					in.Lengths[i], last[i] = expr.Sym(limits[0]), binder.Arg(2)
				} else if binder.Arg(2).Rat() != nil {
					in.Lengths[i], last[i] = binder.Arg(2), binder.Arg(2)
				}
			}
		}
	}
	for i, length := range in.Lengths {
		if length == nil {
			in.Lengths[i] = expr.Sym(fmt.Sprintf(`\mathrm{len}%s(%s)`, strings.Repeat("'", i), family))
		} else if in.First == 0 && last[i].Equal(length) {
			in.Lengths[i] = expr.Add(length, expr.One)
		}
	}
	return in
}
