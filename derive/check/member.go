package check

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// separateMembers makes symbols of names such as a₀ and aₙ, where nothing in the
// trial runs over their family. Their subscripts are then labels, and no indices.
func (t *trial) separateMembers() {
	all := expr.Call(expr.OpList, t.left, t.right)
	if !all.Uses(expr.OpIndex) {
		return
	}
	var members []*expr.Term
	var labelled, running []string
	for _, term := range append([]*expr.Term{all}, t.lenient...) {
		if term.Op() == expr.OpForAll {
			continue
		}
		walk(term, nil, func(part *expr.Term, bound []string) bool {
			switch {
			case part.Op() != expr.OpIndex:
			case slices.Contains(bound, nameOf(part)) || slices.ContainsFunc(part.Args(), func(sub *expr.Term) bool {
				return sub.Size() > 1 || slices.ContainsFunc(bound, sub.Has)
			}):
				running = addNew(running, part.Name())
			case !slices.ContainsFunc(members, part.Equal):
				members = append(members, part)
				if slices.ContainsFunc(part.Args(), isClosed) || !all.Uses(expr.OpDeriv, expr.OpDelta) && part.Arg(0).Name() == "n" {
					labelled = addNew(labelled, part.Name())
				}
			}
			return true
		})
	}
	labelled = without(labelled, running)
	if len(labelled) == 0 {
		return
	}
	separate := func(term *expr.Term) *expr.Term {
		return expr.Rewrite(term, func(part *expr.Term) *expr.Term {
			if part.Op() == expr.OpIndex && slices.Contains(labelled, part.Name()) && slices.ContainsFunc(members, part.Equal) {
				return expr.Sym(latex.Format(part))
			}
			return part
		})
	}
	separateAll := func(props []*expr.Term) (apart []*expr.Term) {
		for _, prop := range props {
			if prop.Op() == expr.OpRandom && prop.Arg(0).Op() == expr.OpIndex && slices.Contains(labelled, prop.Arg(0).Name()) {
				for _, member := range members { // one member has stood for the family
					if member.Name() == prop.Arg(0).Name() {
						apart = append(apart, expr.Call(expr.OpRandom, separate(member)))
					}
				}
				continue
			}
			if prop.Op() != expr.OpForAll || prop.Body().Op() == expr.OpForAll || !slices.ContainsFunc(labelled, prop.HasFamily) {
				apart = append(apart, separate(prop))
				continue
			}
			for _, member := range members {
				if instance := prop.Body().With(prop.Name(), member.Arg(0)); slices.Contains(labelled, member.Name()) && occursIn(instance, member) {
					apart = append(apart, separate(instance))
				}
			}
		}
		return apart
	}
	t.left, t.right, t.given, t.lenient = separate(t.left), separate(t.right), separateAll(t.given), separateAll(t.lenient)
}
