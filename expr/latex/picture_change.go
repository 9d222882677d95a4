package latex

import "slices"

// Against marks the parts of p that differ from the picture before it in a derivation.
func (p Picture) Against(before Picture) Picture { return Picture{p.root.against(before.root)} }

func (x *box) same(y *box) bool {
	return x.tag == y.tag && x.text == y.text && slices.EqualFunc(x.children, y.children, (*box).same)
}

func changed(parts ...*box) *box {
	return &box{tag: "mrow", attributes: ` class="changed"`, children: parts}
}

func (x *box) against(old *box) *box {
	marked := *x
	switch {
	case x.same(old):
		return x
	case x.tag != old.tag || x.children == nil || old.children == nil:
		return changed(x)
	case x.tag == "mrow" && x.tex == "":
		marked.children = rowAgainst(x.children, old.children)
	case len(x.children) != len(old.children) && x.tag != "mtr":
		return changed(x)
	default:
		marked.children = slices.Clone(x.children)
		for i := range min(len(x.children), len(old.children)) {
			marked.children[i] = x.children[i].against(old.children[i])
		}
	}
	return &marked
}

// rowAgainst keeps the common start and end of two rows. Between them it
// compares place by place if the rows have one shape, and otherwise marks all
// but the compound parts that have kin there.
func rowAgainst(row, old []*box) []*box {
	var out []*box
	for len(row) > 0 && len(old) > 0 && row[0].same(old[0]) {
		out, row, old = append(out, row[0]), row[1:], old[1:]
	}
	end := len(row)
	for end > 0 && len(old) > 0 && row[end-1].same(old[len(old)-1]) {
		end, old = end-1, old[:len(old)-1]
	}
	if slices.EqualFunc(row[:end], old, func(x, y *box) bool { return x.tag == y.tag }) {
		for i, y := range old {
			out = append(out, row[i].against(y))
		}
		return append(out, row[end:]...)
	}
	start := 0
	for i := 0; i <= end; i++ {
		var kin *box
		if i < end {
			if kin = row[i].kinAmong(old); kin == nil {
				continue
			}
		}
		if start < i {
			// The empty neighbours keep a sign at either end of the run an infix operator.
			out = append(out, changed(slices.Concat([]*box{leaf("mi", "", "", "")}, row[start:i], []*box{leaf("mi", "", "", "")})...))
		}
		if start = i + 1; i < end {
			out = append(out, row[i].against(kin))
		}
	}
	return append(out, row[end:]...)
}

// kinAmong finds the part of an old row that x is, or else one that x shares its base or a half with.
func (x *box) kinAmong(old []*box) *box {
	const nearby = 50
	old = old[:min(len(old), nearby)]
	i := slices.IndexFunc(old, x.same)
	if i < 0 && x.tag != "mrow" {
		i = slices.IndexFunc(old, func(y *box) bool {
			return y.tag == x.tag && len(x.children) == 2 && len(y.children) == 2 && (x.children[0].same(y.children[0]) || x.tag == "mfrac" && x.children[1].same(y.children[1]))
		})
	}
	if i < 0 || x.children == nil {
		return nil
	}
	return old[i]
}

// Then is p with next to the right of it.
func (p Picture) Then(next Picture) Picture { return Picture{rowOf(p.root, next.root)} }
