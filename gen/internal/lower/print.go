package lower

import (
	"fmt"
	"strings"
)

// String lists the plan in a notation close to Go's, for tests and for debugging.
func (p *Plan) String() string {
	var b strings.Builder
	list(&b, p.Constants, "")
	list(&b, p.Setup, "")
	for _, a := range p.Attempts {
		list(&b, a.Body, "\t")
		fmt.Fprintf(&b, "try %v\n", a.Result)
	}
	return b.String()
}

func list(b *strings.Builder, stmts []Stmt, indent string) {
	for _, s := range stmts {
		format := [...]string{Define: "%s := %v\n", Assign: "%s = %v\n", Loop: "for %s := range %v\n"}[s.Kind]
		fmt.Fprintf(b, indent+format, s.Name, s.Value)
		list(b, s.Body, indent+"\t")
	}
}

func (e *Expr) String() string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.String()
	}
	switch e.Op {
	case Const:
		return fmt.Sprint(e.Value)
	case Bits:
		return "p"
	case Element:
		return e.Name + "[" + strings.Join(args, "][") + "]"
	case Convert:
		return fmt.Sprintf("%s(%s)", e.Type, args[0])
	case Add, Sub, Mul, Div:
		return fmt.Sprintf("(%s %c %s)", args[0], "+-*/"[e.Op-Add], args[1])
	case Neg:
		return "-" + args[0]
	case Call:
		name := e.Primitive.Name
		if e.Primitive.Receiver != "" {
			name, args = args[0]+"."+name, args[1:]
		}
		return name + "(" + strings.Join(args, ", ") + ")"
	}
	return e.Name
}
