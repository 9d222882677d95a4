package density

import (
	"github.com/ergo/ergo/expr"
)

// weights are the w_k of a sum Σ_k w_k log p_k over the components of a vector p.
type weights struct {
	k      *expr.Term
	length *expr.Term
	weight *expr.Term // in k
}

// logWeights proposes t as Σ_k w_k log p_k and a rest that is free of the family p.
func (d *Density) logWeights(t *expr.Term, p string) (w weights, rest *expr.Term, ok bool) {
	w = weights{expr.Sym(d.fresh("k")), d.Length, expr.Zero}
	rest = expr.Zero
	for _, term := range expr.Operands(expr.OpAdd, t) {
		var weight *expr.Term
		switch {
		case !term.HasFamily(p):
			rest = total(rest, term)
			continue
		case term.Op() == expr.OpSum:
			body := term.Body().With(term.Name(), w.k)
			weight = times(expr.Operands(expr.OpMul, expr.Replace(body, expr.Log(expr.Index(p, w.k)), expr.One))...)
		case term.Op() == expr.OpLog && term.Arg(0).Op() == expr.OpIndex:
			weight = expr.Call(expr.OpDelta, term.Arg(0).Arg(0), w.k)
		}
		if weight == nil || weight.HasFamily(p) {
			return w, nil, false
		}
		w.weight = total(w.weight, weight)
	}
	return w, rest, true
}

func (w weights) sum(body *expr.Term) *expr.Term {
	return expr.Sum(w.k.Name(), expr.One, w.length, body)
}

func (w weights) logarithm(p string) *expr.Term {
	return w.sum(expr.Mul(w.weight, expr.Log(expr.Index(p, w.k))))
}

// proper says that no weight is negative and that some are positive.
func (w weights) proper(in setting) []*expr.Term {
	return []*expr.Term{
		expr.ForAll(w.k.Name(), tidyCondition(in.scope, expr.Ge(w.weight, expr.Zero))),
		expr.Gt(w.sum(w.weight), expr.Zero),
	}
}

// share is w_j over the total weight.
func (w weights) share(j *expr.Term) *expr.Term {
	return expr.Div(w.weight.With(w.k.Name(), j), w.sum(w.weight))
}

// greatest proves that on the simplex Σ_k w_k log p_k is greatest where p is in proportion to w.
// With the total weight taken off, the tangent of each logarithm gives the bound.
func (w weights) greatest(in setting, p string) (*Chain, error) {
	k, whole := w.k.Name(), w.sum(w.weight)
	c := &Chain{Lead: "Among shares that add up to 1, this is greatest for those in proportion to the weights.", Start: expr.Sub(w.logarithm(p), whole)}
	top := expr.Sub(w.sum(expr.Mul(w.weight, expr.Log(w.share(w.k)))), whole)
	tangent := in.by("tangent-of-logarithm", expr.Bindings{
		"w": expr.Lambda(k, w.weight), "p": expr.Lambda(k, expr.Index(p, w.k)), "K": w.length, "c": whole,
	})
	if tangent == nil || !in.offer(c, tangent.Claim().Arg(0), "the shares add up to 1") {
		return nil, unproved(expr.Le(c.Start, top))
	}
	c.Links = append(c.Links, Link{expr.OpLe, tangent.Claim().Arg(1), "bound each logarithm by its tangent", tangent})
	if !in.offer(c, top, "split the sum") {
		return nil, unproved(expr.Eq(c.End(), top))
	}
	return c, nil
}
