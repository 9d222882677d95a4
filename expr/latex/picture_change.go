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
// but the compound parts that have only moved.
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
	const nearby = 50 // parts of the old row in which one that moved is looked for
	start := 0
	for i := 0; i <= end; i++ {
		if i < end && (row[i].children == nil || !slices.ContainsFunc(old[:min(len(old), nearby)], row[i].same)) {
			continue
		}
		if start < i {
			// The empty neighbours keep a sign at either end of the run an infix operator.
			out = append(out, changed(slices.Concat([]*box{leaf("mi", "", "", "")}, row[start:i], []*box{leaf("mi", "", "", "")})...))
		}
		if start = i + 1; i < end {
			out = append(out, row[i])
		}
	}
	return append(out, row[end:]...)
}

// Then is p with next to the right of it.
func (p Picture) Then(next Picture) Picture { return Picture{rowOf(p.root, next.root)} }
