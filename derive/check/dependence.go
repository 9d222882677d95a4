package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// hidesDependence reports whether t sums, integrates or differentiates over a variable
// on which a name depends by its definition. Left as it is, the name would pass for a constant.
func (c *checker) hidesDependence(t *expr.Term) bool {
	hides := false
	var visit func(t *expr.Term, bound []string) bool
	visit = func(t *expr.Term, bound []string) bool {
		if t.Op() == expr.OpDeriv {
			walk(c.withoutData(t.Body(), t.Arg(1)), append(slices.Clip(bound), nameOf(t.Arg(1))), visit)
			return false
		}
		if len(bound) > 0 && isVariable(t) && isFreeName(t, bound) {
			hides = hides || c.kinds[nameOf(t)].has(cueFunction) || overlap(without(c.dependencies(t, 3), namesIn(t)), bound)
		}
		if len(bound) > 0 && isName(t) && isFreeName(t, bound) {
			hides = hides || overlap(c.tiesOf(t), bound)
		}
		return !hides && t.Op() != expr.OpIndex
	}
	if t.Uses(binders...) || t.Uses(expr.OpDeriv) {
		walk(t, nil, visit)
	}
	return hides
}

// hidesVariation reports whether t, whose variables are compared at two points, has another name that is given in terms of them.
func (c *checker) hidesVariation(t *expr.Term, variables []string) (hides bool) {
	walk(t, nil, func(t *expr.Term, bound []string) bool {
		if isFreeName(t, bound) && !slices.Contains(variables, nameOf(t)) {
			ties := c.tiesOf(t)
			if t.Op() == expr.OpSym {
				ties = c.dependencies(t, 1)
			}
			isData := slices.ContainsFunc(ties, func(name string) bool { return c.random[name] && !slices.Contains(variables, name) })
			hides = hides || overlap(ties, variables) && !isData
		}
		return !hides
	})
	return hides
}

// tiesOf lists what a name depends on by its spelling: θ for p_θ(x) and Z_θ, and the xᵢ for x̄. The x of σ_x only labels it.
func (c *checker) tiesOf(t *expr.Term) []string {
	if _, label, ok := strings.Cut(t.Name(), "_"); ok && (t.Op() == expr.OpApply && !isStatistic(t) || t.Op() == expr.OpSym && strings.Contains(label, `\`)) {
		var ties []string
		for name := range strings.SplitSeq(strings.Trim(label, "{}"), ",") {
			ties = append(ties, strings.TrimSpace(name), strings.TrimSpace(name)+"_")
		}
		return without(ties, namesIn(t.Args()...))
	}
	if t.Op() == expr.OpSym && strings.HasPrefix(t.Name(), `\bar{`) && c.lengths[letterOf(t.Name())] != nil {
		return []string{letterOf(t.Name()) + "_"}
	}
	return nil
}

// withoutData leaves out of a function of a parameter the observations, which a model such as
// yᵢ = μ + εᵢ ties to the parameter by adding random errors. They stay fixed when it varies.
func (c *checker) withoutData(body, parameter *expr.Term) *expr.Term {
	return expr.Rewrite(body, func(t *expr.Term) *expr.Term {
		if t.Op() != expr.OpIndex || isAccented(t.Name()) || !occursIn(body, parameter) {
			return t
		}
		if f := c.latest(t); f != nil && f.defines && f.value.Op() == expr.OpAdd &&
			slices.ContainsFunc(f.value.Args(), func(term *expr.Term) bool { return isVariable(term) && c.random[nameOf(term)] }) {
			return expr.Zero
		}
		return t
	})
}

// dependencies lists the names in the definition of a variable, and in theirs down to a depth.
func (c *checker) dependencies(variable *expr.Term, depth int) []string {
	f := c.latest(variable)
	if f == nil || !f.defines || depth == 0 {
		return nil
	}
	var names []string
	for _, v := range variablesIn(expr.Subst(f.value, f.match(variable))) {
		names = addNew(addNew(names, nameOf(v)), c.dependencies(v, depth-1)...)
	}
	return names
}
