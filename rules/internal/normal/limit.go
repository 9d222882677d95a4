package normal

import "github.com/ergo/ergo/expr"

// limit is the value of an OpLimit.
func (sc *Scope) limit(t *expr.Term) Extended {
	if sc.Evaluate != nil {
		if value, ok := sc.Evaluate(sc, t); ok {
			return value
		}
	}
	return Extended{Frac: sc.convergent(sc.verbatim(t))}
}
