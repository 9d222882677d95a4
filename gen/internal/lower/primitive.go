package lower

import "github.com/ergo/ergo/expr"

// A Primitive is a function or a method of package rt.
type Primitive struct {
	Receiver Type // of a method, which is called on its first argument; empty for a function
	Name     string
	// Formula is what a call stands for over the reals, given the receiver and the arguments.
	// The term for a Precision is ignored.
	Formula func(args ...*expr.Term) *expr.Term
}
