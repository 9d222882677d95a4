// Package expr holds the immutable terms that the rest of ergo reads, proves and prints.
//
// A term keeps the shape in which it was written: a − b is a sum with a
// negation in it, and a/b is a quotient. Numbers are exact. Propositions, such
// as a > 0, are terms too. Nothing here simplifies.
//
// Symbols are real. 0⁰ = 1 and 0·log 0 = 0. A power with an exponent that is
// not an integer needs a base that is not negative.
package expr

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// A Term is a formula or a proposition. Terms are never changed once made, so
// they may be shared freely. go-cmp compares them through [Term.Equal].
type Term struct {
	op    Op
	name  string
	num   *big.Rat
	args  []*Term
	hash  uint64
	names uint64 // a Bloom filter of the names that occur
	ops   uint64 // one bit for each Op that occurs
	size  int
}

// New makes a term from its parts, laid out as the comment on op says.
// It keeps args, which the caller must not change afterwards.
func New(op Op, name string, args ...*Term) *Term {
	t := &Term{op: op, name: name, args: args, ops: 1 << op, size: 1}
	text := hashText(name)
	if t.hash = mix(text, uint64(op)); name != "" {
		t.names = bloomBit(text)
	}
	for _, arg := range args {
		t.hash = mix(t.hash, arg.hash)
		t.names |= arg.names
		t.ops |= arg.ops
		t.size = min(t.size+arg.size, 1<<30)
	}
	return t
}

// Op is the operation at the root.
func (t *Term) Op() Op { return t.op }

// Name is the LaTeX name of a symbol, a family, a function or a bound variable.
// For a number written as a decimal it is the digits.
func (t *Term) Name() string { return t.name }

// Args are the operands. The caller must not change them.
func (t *Term) Args() []*Term { return t.args }

// Arg is operand i.
func (t *Term) Arg(i int) *Term { return t.args[i] }

// Body is the operand in which a binder's variable is bound.
func (t *Term) Body() *Term { return t.args[0] }

// Rat is the value of an [OpNum] term, and nil for any other. The caller must not change it.
func (t *Term) Rat() *big.Rat { return t.num }

// Int64 is the value of a whole number or its negation, if it fits.
func (t *Term) Int64() (int64, bool) {
	if t.op == OpNeg {
		n, ok := t.args[0].Int64()
		return -n, ok
	}
	if t.op != OpNum || !t.num.IsInt() || t.num.Num().BitLen() > 62 {
		return 0, false
	}
	return t.num.Num().Int64(), true
}

// IsInt reports whether t is written as the number n.
func (t *Term) IsInt(n int64) bool {
	value, ok := t.Int64()
	return ok && value == n
}

// Hash is the same for equal terms, on every machine and in every run.
func (t *Term) Hash() uint64 { return t.hash }

// Size counts the nodes of t as a tree, up to 2³⁰.
func (t *Term) Size() int { return t.size }

// Uses reports whether any of ops occurs in t. It takes constant time.
func (t *Term) Uses(ops ...Op) bool {
	var mask uint64
	for _, op := range ops {
		mask |= 1 << op
	}
	return t.ops&mask != 0
}

// Equal reports whether t and u are written alike, names of bound variables included.
func (t *Term) Equal(u *Term) bool {
	return t == u || t != nil && u != nil && t.hash == u.hash && Compare(t, u) == 0
}

// Compare orders terms by their structure, for deterministic output.
func Compare(t, u *Term) int {
	switch {
	case t == u:
		return 0
	case t.op != u.op:
		return cmp.Compare(t.op, u.op)
	case t.op == OpNum:
		return t.num.Cmp(u.num)
	case t.name != u.name:
		return strings.Compare(t.name, u.name)
	}
	return slices.CompareFunc(t.args, u.args, Compare)
}

// String is a prefix form for debugging. Package latex prints for people.
func (t *Term) String() string {
	switch t.op {
	case OpNum:
		return t.num.RatString()
	case OpSym:
		return t.name
	}
	words := []string{t.op.String()}
	if t.name != "" {
		words[0] += ":" + t.name
	}
	for _, arg := range t.args {
		words = append(words, arg.String())
	}
	return "(" + strings.Join(words, " ") + ")"
}

func mix(a, b uint64) uint64 {
	h := (a ^ (b + 0x9e3779b97f4a7c15 + a<<6 + a>>2)) * 0xbf58476d1ce4e5b9
	return h ^ h>>31
}

// hashText is FNV-1a.
func hashText(text string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return h
}

func nameBit(name string) uint64 { return bloomBit(hashText(name)) }

func bloomBit(hash uint64) uint64 { return 1 << (hash % 61) }
