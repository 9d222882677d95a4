package rules

import (
	"cmp"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
	"github.com/ergo/ergo/rules/internal/normal"
)

// MaxSteps is the work, counted in operations on monomials, that one call of the kernel may do.
const MaxSteps = 400_000

// ErrBudget reports that [MaxSteps] was reached.
var ErrBudget = poly.ErrBudget

// A Problem is what the kernel may use to prove a claim.
type Problem struct {
	Rules   *Set // nil means the built-in ones
	Given   []*expr.Term
	Lemmas  []Step  // instances of rules, to be used like hypotheses
	Advisor Advisor // may be nil
	// Opaque leaves integrals and series as they stand. The advisor is asked only whether they converge.
	Opaque bool
	// Steps, if set, is a budget that several calls share. It is reduced by the work done.
	Steps *int
}

// Stuck is the error for a claim that the kernel could not prove, with hints for another try.
type Stuck struct {
	Reason string
	Left   *expr.Term   // what is left of the difference between the sides, or nil
	Needs  []*expr.Term // for the terms to be defined
	Wishes []*expr.Term // pivots for [ByCases], or conditions, that would let more laws apply
}

func (s *Stuck) Error() string { return s.Reason }

// Check proves a claim. The error is a [*Stuck] or [ErrBudget].
func Check(p Problem, claim *expr.Term) (*Theorem, error) {
	return p.run(func(k *kernel, sc *normal.Scope) *expr.Term {
		if claim.Op() == expr.OpEq && expr.Infinity(claim.Arg(1)) != 0 && k.establishes(sc, claim) {
			return claim
		}
		if claim.Op() == expr.OpEq {
			for i, side := range claim.Args() {
				notes, err := sc.Attempt(func() { sc.Extended(side) })
				if k.sides[i] = notes; err != nil {
					break
				}
			}
		}
		if !slices.ContainsFunc(k.lemmas, claim.Equal) && !sc.Proves(claim) {
			if len(claim.Args()) == 2 && !claim.Arg(0).Op().IsProposition() {
				k.left = sc.Term(sc.Difference(claim.Arg(0), claim.Arg(1)))
			}
			for _, need := range sc.Unmet() {
				sc.Keep(normal.Note{Kind: normal.Need, Prop: need})
			}
			normal.Fail("no rule joins the two sides")
		}
		return claim
	})
}

// Evaluate proves t equal to its normal form, which is the right side of the theorem's claim.
func Evaluate(p Problem, t *expr.Term) (*Theorem, error) {
	return p.run(func(_ *kernel, sc *normal.Scope) *expr.Term { return expr.Eq(t, sc.TermOf(sc.Extended(t))) })
}

// A kernel is the state of one proof.
type kernel struct {
	rules   *Set
	advisor Advisor
	session *normal.Session
	depth   int            // of advice within advice
	refused map[uint64]int // for a goal's hash, the least depth at which no advice was taken
	lemmas  []*expr.Term
	sides   [2][]normal.Note
	left    *expr.Term
	calls   int // of a Scope's methods that are under way
}

func newKernel(set *Set, advisor Advisor) (*kernel, *normal.Scope) {
	sc := normal.NewScope(MaxSteps)
	return &kernel{rules: cmp.Or(set, Builtin()), advisor: advisor, session: sc.Session, refused: map[uint64]int{}}, sc
}

// limited runs work, and turns the end of the budget into an error.
func limited(work func()) (err error) {
	defer func() {
		if p := recover(); p == ErrBudget {
			err = ErrBudget
		} else if p != nil {
			panic(p)
		}
	}()
	work()
	return nil
}

func (p Problem) run(prove func(*kernel, *normal.Scope) *expr.Term) (*Theorem, error) {
	k, sc := newKernel(p.Rules, p.Advisor)
	k.calls++
	if p.Steps != nil {
		allowed := min(*p.Steps, MaxSteps)
		sc.Allow(allowed)
		defer func() { *p.Steps -= allowed - sc.Left() }()
	}
	theorem := &Theorem{given: slices.Clone(p.Given), proof: Proof{Lemmas: slices.Clone(p.Lemmas), Opaque: p.Opaque}}
	var notes []normal.Note
	var failure error
	err := limited(func() {
		k.listen(!p.Opaque)
		sc = sc.Assume(withImplied(p.Given)...)
		notes, failure = sc.Attempt(func() {
			for _, step := range p.Lemmas {
				// What a lemma needs is settled without its own help.
				var lemma *expr.Term
				sc.Keep(k.settled(sc, func() { lemma = k.lemma(sc, step) })...)
				sc = sc.Assume(lemma)
			}
			sc.Keep(k.settled(sc, func() { theorem.claim = prove(k, sc) })...)
		})
	})
	switch {
	case err != nil:
		return nil, err
	case failure != nil:
		return nil, &Stuck{failure.Error(), k.left, normal.Props(notes, normal.Need), normal.Props(notes, normal.Wish)}
	}
	theorem.conditions, theorem.wishes = normal.Props(notes, normal.Need), normal.Props(notes, normal.Wish)
	k.credit(theorem, slices.Concat(notes, sc.Learnt))
	return theorem, nil
}

// withImplied adds to the hypotheses that their denominators are not 0.
func withImplied(given []*expr.Term) []*expr.Term {
	all := slices.Clone(given)
	for _, prop := range expr.Conjuncts(given...) {
		if op := prop.Op(); op == expr.OpEq || op == expr.OpLt || op == expr.OpLe || op == expr.OpNe {
			all = append(all, expr.Presumed(prop)...)
		}
	}
	return all
}

// instance looks up a step's rule, and notes its use.
func (k *kernel) instance(sc *normal.Scope, step Step) Statement {
	r := k.rules.Lookup(step.Rule)
	if r == nil || r.Law {
		normal.Fail("there is no rule %q that a proof can name", step.Rule)
	}
	statement, err := r.Statement()
	if err != nil {
		normal.Fail("%v", err)
	}
	k.session.Keep(normal.Note{Kind: normal.Advice, Law: r.ID, With: step.With})
	statement = statement.Instance(step.With)
	if sc.SeesThrough(expr.Implies(expr.And(statement.When...), statement.Conclusion())) {
		normal.Fail("a derivative in a rule holds the rule's other variables fixed")
	}
	return statement
}

// lemma is an instance of a rule, whose conditions must hold and whose terms must be defined.
func (k *kernel) lemma(sc *normal.Scope, step Step) *expr.Term {
	statement := k.instance(sc, step)
	sc.Require(expr.And(statement.When...))
	if statement.Claim == nil {
		sc.Extended(statement.To)
		k.lemmas = append(k.lemmas, statement.Conclusion())
		return asFact(statement.Conclusion())
	}
	requireDefined(sc, statement.Claim)
	k.lemmas = append(k.lemmas, statement.Claim)
	return statement.Claim
}

// requireDefined is for a rule's claim, which speaks only of terms that are defined, unless it is about just that.
func requireDefined(sc *normal.Scope, claim *expr.Term) {
	switch op := claim.Op(); {
	case op == expr.OpAnd:
		for _, part := range claim.Args() {
			requireDefined(sc, part)
		}
	case op == expr.OpEq && expr.Infinity(claim.Arg(1)) != 0:
	case op == expr.OpEq || op == expr.OpNe || op == expr.OpLt || op == expr.OpLe:
		sc.Difference(claim.Arg(0), claim.Arg(1))
	}
}

// credit names the rules of a proof.
func (k *kernel) credit(t *Theorem, notes []normal.Note) {
	count := func(notes []normal.Note, id string) (n int) {
		for _, note := range notes {
			if note.Law == id && !note.Minor {
				n++
			}
		}
		return n
	}
	for _, note := range notes {
		if note.Kind == normal.Advice {
			t.proof.Advice = append(t.proof.Advice, Step{note.Law, note.With})
		}
		r := k.rules.Lookup(note.Law)
		if r == nil || slices.Contains(t.used, r) {
			continue
		}
		t.used, t.axioms = append(t.used, r), union(t.axioms, k.rules.restsOn[r])
		isLemma := slices.ContainsFunc(t.proof.Lemmas, func(s Step) bool { return s.Rule == r.ID })
		if isLemma || k.sides[0] == nil && k.sides[1] == nil && count(notes, r.ID) > 0 && !t.proof.Opaque || count(k.sides[0], r.ID) != count(k.sides[1], r.ID) {
			t.moves = append(t.moves, r)
		}
	}
	if len(t.moves) == 0 {
		t.moves = []*Rule{k.rules.Lookup("algebra")}
		t.used = union(t.moves, t.used)
	}
}
