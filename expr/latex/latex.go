// Package latex reads mathematics written in LaTeX, and prints terms for people.
//
// [Parse] reads one expression or proposition. [Env.Formula] reads a formula of
// a document: its statements, signs and sides, each with its place in the
// source. Terms keep the shape in which they were written. What cannot be read
// is an [Error] that says whether the author or the reader is at fault, and
// notation with two readings is a [Doubt] that the caller may settle either way.
//
// A sum, product, limit or derivative reaches to the end of its term. Nothing
// that is not a real number is read as one: see [Tuple] and its neighbours.
// Time and memory are linear in the input, within the limits below.
package latex

import (
	"fmt"

	"github.com/ergo/ergo/expr"
)

// Limits on one formula. Past one, the error is [OverLimit].
const (
	MaxLength    = 1 << 20 // bytes of source
	MaxDepth     = 200     // levels of nesting
	MaxExpansion = 50_000  // tokens that macros produce
	MaxGrowth    = 32      // parts of a term for each token that it was read from
	MaxDigits    = 10_000  // digits in one number
)

// A Span is the bytes from Start up to End of the source.
// Whatever a macro produces has the span of its call.
type Span struct{ Start, End int }

func (s Span) union(t Span) Span { return Span{min(s.Start, t.Start), max(s.End, t.End)} }

// An ErrorKind says who is at fault.
type ErrorKind uint8

const (
	Unreadable ErrorKind = iota // the notation may be sound, but this reader does not know it
	Malformed                   // the author made a mistake
	OverLimit                   // the formula is past a limit, which the message names
)

// An Error says what could not be read, and where.
type Error struct {
	Span       Span
	Kind       ErrorKind
	Message    string
	Suggestion string // what was probably meant in place of Span, if that is known
}

func (e *Error) Error() string { return fmt.Sprintf("%s (at byte %d)", e.Message, e.Span.Start) }

func errorAt(span Span, kind ErrorKind, format string, args ...any) *Error {
	return &Error{Span: span, Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// A Role is what a name stands for.
type Role uint8

const (
	Unknown  Role = iota
	Number        // a bracket after it multiplies, and e, E, B and ψ lose their usual meanings
	Function      // a bracket after it holds its arguments
	Matrix        // or a vector, a set, anything but a number: it is read as an expr.OpOpaque
)

// An Env is what is known when a formula is read. The zero Env knows nothing.
type Env struct {
	// Macros are expanded. Unless it is nil, it also receives the definitions that a formula makes.
	Macros Macros
	// Names gives roles to names as terms spell them: f, \phi, \hat{y}, f_X, \mathrm{Beta}.
	// A name with primes or subscripts that is not listed has the role of its letter.
	Names map[string]Role
	// Variables are those that (…)' and [F]_a^b may mean where the formula does not show it, the likeliest first.
	Variables []string
	// Guess makes Parse and Assumptions go by authors' habits, as Formula always does:
	// f(x) is then a call, x^T a transpose, and the x of \sigma_x a label.
	Guess bool
}

// A Doubt is notation that has a second reading.
type Doubt struct {
	Kind DoubtKind
	Name string // the name concerned, if there is one
	// Usual tells apart the places where the kind and the name are the same but the usual reading is not,
	// as in σ(z) and σ(1 + z). For CallOrProduct it is true where that reading is a call.
	Usual bool
}

// A DoubtKind is a way in which notation can be read twice.
type DoubtKind uint8

const (
	CallOrProduct       DoubtKind = iota // a(b + c)
	SlashReach                           // a/2\pi
	ArgumentReach                        // \ln x y, \ln(x)^2
	OperatorReach                        // \prod_k a_k b, \frac{d}{dx} f g, \sum_k a_k + b_k
	ScriptMeaning                        // x_{2n}, x^{(k)}, x^T
	MixedNumber                          // 2\frac{1}{2}
	DifferentialOrD                      // dx outside an integral
	ColumnOrCoefficient                  // two rows between round brackets
	DecimalComma                         // 1{,}250
	Scientific                           // 1e-3
	LogarithmBase                        // \log 100
)

// Parse reads one expression or proposition. A letter before a bracket is a
// factor, unless the bracket holds a list or the letter is Γ or ψ.
// A chain such as a < b < c is a conjunction, as are propositions between commas.
// The error is an [*Error].
func Parse(tex string) (*expr.Term, error) { return Env{}.Parse(tex) }

// MustParse is [Parse] for text that is known to be sound. It panics on an error.
func MustParse(tex string) *expr.Term {
	t, err := Parse(tex)
	if err != nil {
		panic(fmt.Sprintf("latex: %s: %v", tex, err))
	}
	return t
}

// Assumptions reads propositions and lists their conjuncts. One about x_n holds for every n.
func Assumptions(texs ...string) ([]*expr.Term, error) { return Env{}.Assumptions(texs...) }

// Parse is the function [Parse], with what e knows.
func (e Env) Parse(tex string) (*expr.Term, error) {
	tokens := trimPunctuation(withoutLayout(e.tokens(tex)))
	p := parser{env: e, source: &source{tokens: tokens}}
	t, err := p.read(tokens, Span{0, len(tex)})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Assumptions is the function [Assumptions], with what e knows.
func (e Env) Assumptions(texs ...string) ([]*expr.Term, error) {
	var all []*expr.Term
	for _, tex := range texs {
		t, err := e.Parse(tex)
		if err != nil {
			return nil, err
		}
		if !t.Op().IsProposition() {
			return nil, errorAt(Span{0, len(tex)}, Unreadable, "an assumption needs a relation, such as > or \\in")
		}
		for _, part := range expr.Conjuncts(t) {
			all = append(all, expr.ForEveryIndex(part))
		}
	}
	return all, nil
}
