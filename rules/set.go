package rules

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/ergo/ergo/expr"
)

// A Set is the rules that a proof may use. It is not changed once made.
type Set struct {
	rules []*Rule
	byID  map[string]*Rule
	// restsOn gives, for each of a user's rules, the user's axioms that it needs: itself, unless it is derived.
	restsOn map[*Rule][]*Rule
}

//go:embed builtin/*.rules
var builtinFiles embed.FS

// Builtin is the set of rules that come with ergo.
var Builtin = sync.OnceValue(func() *Set {
	set := &Set{byID: map[string]*Rule{}, restsOn: map[*Rule][]*Rule{}}
	names, _ := fs.Glob(builtinFiles, "builtin/*.rules")
	for _, name := range names {
		text, _ := builtinFiles.ReadFile(name)
		rules, err := split(name, string(text))
		if err == nil {
			err = set.add(rules)
		}
		if err != nil {
			panic(err)
		}
	}
	return set
})

func (s *Set) add(rules []*Rule) error {
	for _, r := range rules {
		if earlier := s.byID[r.ID]; earlier != nil {
			return r.errorAt(r.Line, fmt.Errorf("the ID is taken by the rule at %s:%d", earlier.File, earlier.Line))
		}
		s.rules, s.byID[r.ID] = append(s.rules, r), r
	}
	return nil
}

// All lists the rules in the order of their files. The caller must not change the list.
func (s *Set) All() []*Rule { return s.rules }

// Lookup is the rule with an ID, or nil.
func (s *Set) Lookup(id string) *Rule { return s.byID[id] }

// With adds a user's rules as axioms. Every theorem that uses one says so.
func (s *Set) With(rules ...*Rule) (*Set, error) {
	out := &Set{slices.Clone(s.rules), maps.Clone(s.byID), maps.Clone(s.restsOn)}
	for _, r := range rules {
		out.restsOn[r] = []*Rule{r}
	}
	return out, out.add(rules)
}

// WithDerived adds a user's rule with the theorem that proves its conclusion from its conditions alone.
func (s *Set) WithDerived(r *Rule, proof *Theorem) (*Set, error) {
	statement, err := r.Statement()
	if err != nil {
		return nil, err
	}
	// The kernel takes a named function to be smooth, and a symbol not to be random. What is put for them need not be so.
	conclusion := statement.Conclusion()
	if !proof.Claim().Equal(conclusion) || !sameTerms(proof.given, statement.When) || len(proof.conditions) > 0 || conclusion.Uses(expr.OpApply, expr.OpExpect) {
		return nil, r.errorAt(r.Line, fmt.Errorf("the theorem does not derive it"))
	}
	out, err := s.With(r)
	out.restsOn[r] = proof.axioms
	return out, err
}

// IsUsers reports whether a user added the rule.
func (s *Set) IsUsers(r *Rule) bool {
	_, ok := s.restsOn[r]
	return ok
}

// IsAxiom reports whether a user added the rule without a derivation.
func (s *Set) IsAxiom(r *Rule) bool { return slices.Contains(s.restsOn[r], r) }

func sameTerms(a, b []*expr.Term) bool { return slices.EqualFunc(a, b, (*expr.Term).Equal) }
