package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// listReach bounds the names in one declaration, such as "let a, b and c be real".
const listReach = 12

// declare notes what the prose around formula i says that its names are, and returns the roles from here on.
func (t *text) declare(i int, roles map[string]latex.Role) map[string]latex.Role {
	for _, s := range t.formulas[i].statements {
		names := s.subjects()
		if len(names) == 0 {
			continue
		}
		if s.kind = t.kindBefore(i) | t.kindAfter(i); len(s.Signs) > 0 {
			s.kind &^= cueFunction | cueReal | cueConstant
		}
		if len(s.Signs) > 0 && s.Signs[0].Relation == latex.In && isSpace(s.sides[1].term) {
			s.kind |= cueMatrix
		}
		if len(s.Signs) == 1 && strings.Contains(s.sides[1].Text, `\pm`) && !strings.ContainsFunc(strings.ReplaceAll(s.sides[1].Text, `\pm`, ""), unicode.IsLetter) {
			s.kind |= cueSpecial // y = ±1
		}
		for _, name := range names {
			t.kinds[nameOf(name)] |= s.kind
			if s.kind == cueReal && s.cues.has(cueLet|cueIdentity) {
				t.unbounded[nameOf(name)] = s.formula.section + 1
			}
			switch {
			case s.kind.has(cueMatrix):
				t.matrices[matrixKey(name)] = true
			case s.kind.has(cueRandom):
				t.random[nameOf(name)] = true
			case name.Op() == expr.OpIndex:
			case s.kind.has(cueFunction):
				roles = withRole(roles, name.Name(), latex.Function)
			case s.kind.has(cueReal | cueConstant | cueInteger | cueNatural):
				t.numbers[name.Name()] = true
				roles = withRole(roles, name.Name(), latex.Number)
			}
		}
	}
	return roles
}

// isSpace reports whether set is one of vectors or matrices, such as ℝⁿ.
func isSpace(set *expr.Term) bool {
	return set != nil && set.Op() == expr.OpPow && strings.HasPrefix(set.Arg(0).Name(), `\mathbb{`)
}

func isJoint(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return !w.cue.has(cueAnd) })
}

// kindBefore reads "the positive integer n".
func (t *text) kindBefore(i int) cue {
	for first := i; i > 0 && first-i < listReach && isJoint(t.formulas[i].before); {
		i--
	}
	var kind cue
	before := t.formulas[i].before
	for distance, passed := 1, 0; distance <= len(before); distance++ {
		w := before[len(before)-distance]
		if w.stop || w.cue.has(cueCopula|cueOf|moods) {
			break
		}
		if w.cue.has(kinds) {
			kind, passed = kind|w.cue&kinds, 0
		} else if passed++; passed > 3 || w.spaced && passed > 1 {
			break
		}
	}
	return kind
}

// kindAfter reads "n be a positive integer" and "A and B be n × n matrices".
func (t *text) kindAfter(i int) cue {
	for first := i; i+1 < len(t.formulas) && i-first < listReach && isJoint(t.formulas[i].after); {
		i++
	}
	words := t.formulas[i].after
	if len(words) == 0 || !words[0].cue.has(cueCopula) {
		return 0
	}
	if len(words) < 4 && i+1 < len(t.formulas) && t.formulas[i+1].isShape() {
		words = slices.Concat(words, t.formulas[i+1].after)
	}
	var kind cue
	for _, w := range words[1:min(len(words), 9)] {
		if w.stop || w.spaced && w.cue.has(cueOf|moods) {
			break
		}
		if w.cue.has(cueNot | cueOr) { // "positive or zero", "not necessarily positive"
			return kind &^ (cuePositive | cueNegative | cueNonnegative | cueInteger | cueNatural)
		}
		kind |= w.cue & kinds
	}
	return kind
}

func (f *formula) isShape() bool {
	return len(f.piece.Text) < 40 && strings.Contains(f.piece.Text, `\times`)
}

// terms visits every side that can be read.
func (t *text) terms(visit func(*statement, *expr.Term)) {
	for _, f := range t.formulas {
		for _, s := range f.statements {
			for _, side := range s.sides {
				if side.term != nil {
					visit(s, side.term)
				}
			}
		}
	}
}

// findRandom marks what has a distribution, and what stands alone in an expectation or a variance.
func (t *text) findRandom() {
	t.terms(func(s *statement, term *expr.Term) {
		if s.relation() == latex.Distributed {
			for _, name := range s.subjects() {
				t.random[nameOf(name)] = true
			}
		}
		if !term.Uses(expr.OpExpect, expr.OpApply) {
			return
		}
		for part := range term.All() {
			if part.Op() != expr.OpExpect && !isStatistic(part) {
				continue
			}
			for _, arg := range part.Args() {
				if atoms := variablesIn(arg); len(atoms) == 1 {
					t.random[nameOf(atoms[0])] = true
				}
			}
		}
	})
}

func isStatistic(t *expr.Term) bool {
	return t.Op() == expr.OpApply && (t.Name() == latex.Variance || t.Name() == latex.Covariance || strings.HasPrefix(t.Name(), latex.Expectation))
}

// variablesIn lists one occurrence of each free symbol and family of t, apart from subscripts.
func variablesIn(t *expr.Term) []*expr.Term {
	var found []*expr.Term
	walk(t, nil, func(t *expr.Term, bound []string) bool {
		if isVariable(t) && isFreeName(t, bound) && !slices.ContainsFunc(found, func(u *expr.Term) bool { return nameOf(u) == nameOf(t) }) {
			found = append(found, t)
		}
		return t.Op() != expr.OpIndex
	})
	return found
}

// findLengths notes how many members each family has, where it is first summed over or listed.
func (t *text) findLengths() {
	t.terms(func(_ *statement, term *expr.Term) {
		if !term.Uses(expr.OpIndex) {
			return
		}
		for part := range term.All() {
			binder := part
			if isEnumeration(part) && part.Op() == expr.OpOpaque {
				binder = part.Arg(0)
			} else if !hasRange(part) || part.Op() == expr.OpIntegral {
				continue
			}
			for member := range binder.Body().All() {
				if member.Op() == expr.OpIndex && member.Arg(len(member.Args())-1).Equal(expr.Sym(binder.Name())) &&
					part.Arg(1).IsInt(1) && t.lengths[member.Name()] == nil && (len(member.Args()) == 1 || isClosed(member.Arg(0))) {
					t.lengths[member.Name()] = part.Arg(2)
				}
			}
		}
	})
}
