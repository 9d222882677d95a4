// Package normal brings terms to a normal form under hypotheses, and proves signs. It is trusted.
//
// The normal form of a term is a rational function of atoms: symbols, and
// functions and binders whose own operands are in normal form. The one promise is this:
//
//	Wherever the hypotheses and the needs that were noted hold,
//	the term is defined and equal to its normal form.
//
// So a law is applied only where its conditions are proved or noted as a need.
// Where a law would apply if a sign were known, that sign is noted as a wish,
// which promises nothing and only tells the search where to split cases.
package normal

import (
	"fmt"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// Frac is a normal form.
type Frac = poly.Frac

// A Session holds the atoms of one proof, and the notes taken so far.
type Session struct {
	*poly.Ring
	// Evaluate, if set, may give the value of a binder. Its answer is trusted.
	Evaluate func(sc *Scope, binder *expr.Term) (Extended, bool)

	// Learnt holds the advice that was taken in reading hypotheses.
	Learnt []Note

	atoms     []*atom // by variable
	byHead    map[head][]poly.Var
	exponents []Frac                     // the arguments of the exponential atoms
	squares   map[*poly.Primitive][]Frac // polynomials as they were written, where that shows their sign
	angles    []angleUnit
	refined   bool         // an angle's unit has shrunk, so earlier forms are stale
	reading   []*expr.Term // the hypotheses that are being read, one for the sake of another
	signing   []*expr.Term // the binders whose signs are being sought, likewise
	height    int          // of the recursion through terms
	notes     []Note
	depth     int // of the sign prover's recursion
	effort    int // searches for the present question about a sign
	nesting   int // of instances of hypotheses that are being learnt
	cuts      int // how often the sign prover has been stopped short
}

// NewScope starts a session, with no hypotheses, that will take the given number of steps.
func NewScope(steps int) *Scope {
	return &Scope{Session: &Session{Ring: poly.NewRing(steps), byHead: map[head][]poly.Var{}, squares: map[*poly.Primitive][]Frac{}}}
}

// A Note records something about how a normal form was reached.
type Note struct {
	Kind  NoteKind
	Law   string        // for a Law or an Advice, the rule's ID
	Prop  *expr.Term    // for a Need or a Wish
	Minor bool          // the law only served a rule that was advised
	With  expr.Bindings // for an Advice, the values of the rule's variables
}

// NoteKind says what a Note is.
type NoteKind uint8

const (
	Law    NoteKind = iota // a law of the normal form was applied
	Advice                 // the kernel applied a rule to a binder
	Need                   // the result holds only where Prop does
	Wish                   // a law would have applied if Prop, 0 < t, or its opposite were known
)

// A Failure says why a term has no normal form. It is raised as a panic and caught by [Session.Attempt].
type Failure string

func (f Failure) Error() string { return string(f) }

// Fail abandons the current attempt.
func Fail(format string, args ...any) { panic(Failure(fmt.Sprintf(format, args...))) }

// Attempt runs work, and returns the notes that it took instead of keeping them.
func (s *Session) Attempt(work func()) (notes []Note, err error) {
	start, depth, height := len(s.notes), s.depth, s.height
	defer func() {
		notes = append(notes, s.notes[start:]...)
		s.notes, s.depth, s.height = s.notes[:start], depth, height
		switch p := recover().(type) {
		case nil:
		case Failure:
			err = p
		default:
			panic(p)
		}
	}()
	work()
	return nil, nil
}

// Keep takes notes.
func (s *Session) Keep(notes ...Note) { s.notes = append(s.notes, notes...) }

// surely keeps the work only if it succeeds and needs nothing.
func (s *Session) surely(work func()) bool {
	return s.provided(func(*expr.Term) bool { return false }, work)
}

// provided keeps the work only if it succeeds and each of its needs is tolerable.
func (s *Session) provided(tolerable func(need *expr.Term) bool, work func()) bool {
	notes, err := s.Attempt(work)
	for _, note := range notes {
		if note.Kind == Need && !tolerable(note.Prop) {
			return false
		}
	}
	if err == nil {
		s.Keep(notes...)
	}
	return err == nil
}

func (s *Session) law(id string) { s.Keep(Note{Kind: Law, Law: id}) }

func (s *Session) need(prop *expr.Term) { s.Keep(Note{Kind: Need, Prop: prop}) }
