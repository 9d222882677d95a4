// Package rules holds rewrite rules as data, and the kernel that alone makes theorems.
//
// The kernel brings both sides of a claim to a normal form, which proves as it
// goes that they are defined. Where the normal form is not enough, a search that
// need not be trusted names a rule and the values of its variables. The kernel
// checks the instance and its side conditions. What it cannot prove of those
// becomes a condition of the [Theorem], and is never dropped.
package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// A Rule is a named statement about its free symbols, functions and families.
type Rule struct {
	ID       string
	Names    map[string]string // by language: "en", "ja"
	Source   string
	Examples []Example
	// Law marks a rule that the normal form applies by itself. Its statement is there to be read and tested.
	Law  bool
	File string
	Line int

	text      map[string][]line
	statement func() (Statement, error)
}

// A Statement says that wherever When holds and To is defined, From is defined and equal to it.
// A rule that is not an equation has a Claim in place of From and To.
type Statement struct {
	From, To, Claim *expr.Term
	When            []*expr.Term
}

// An Example is a claim that must be proved by its rule or, if Blocked, must not be proved at all.
type Example struct {
	Text    string // LaTeX: the claim, after any assumptions and \vdash
	With    string // the values of the rule's variables, where no search would find them
	Blocked bool
	Line    int
}

// Name is the rule's name in a language, or else in English, or else its ID.
func (r *Rule) Name(lang string) string {
	for _, name := range []string{r.Names[lang], r.Names["en"]} {
		if name != "" {
			return name
		}
	}
	return r.ID
}

// Statement reads the rule's formulas.
func (r *Rule) Statement() (Statement, error) {
	if r.statement == nil {
		return Statement{}, fmt.Errorf("rule %s has no statement: rules are made by Parse", r.ID)
	}
	return r.statement()
}

// Conclusion is the claim, or the equation From = To.
func (s Statement) Conclusion() *expr.Term {
	if s.Claim != nil {
		return s.Claim
	}
	return expr.Eq(s.From, s.To)
}

// Instance is the statement with values for its variables. The value of f′ follows from that of f.
func (s Statement) Instance(with expr.Bindings) Statement {
	all := expr.Implies(expr.And(s.When...), s.Conclusion())
	if all.Uses(expr.OpApply) {
		with = maps.Clone(with)
		for t := range all.All() {
			if name := strings.TrimRight(t.Name(), "'"); t.Op() == expr.OpApply && name != t.Name() {
				delete(with, t.Name())
				if f := with[name]; f != nil && f.Op() == expr.OpLambda {
					order := expr.Int(int64(len(t.Name()) - len(name)))
					with[t.Name()] = expr.Lambda(f.Name(), expr.Call(expr.OpDeriv, f.Body(), expr.Sym(f.Name()), order))
				}
			}
		}
	}
	all = expr.Subst(all, with)
	out := Statement{When: slices.Clone(expr.Operands(expr.OpAnd, all.Arg(0)))}
	if conclusion := all.Arg(1); s.Claim != nil {
		out.Claim = conclusion
	} else {
		out.From, out.To = conclusion.Arg(0), conclusion.Arg(1)
	}
	return out
}

// A Step names a rule and the values of its variables.
type Step struct {
	Rule string
	With expr.Bindings
}
