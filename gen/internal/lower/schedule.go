package lower

import (
	"fmt"
	"slices"
)

// A scheduler turns graphs into statements. It hoists what is known early, takes out of a
// loop what does not depend on its index, and names what is used twice or is long.
type scheduler struct {
	plan             *Plan
	constants, setup *block
	common           bool // the attempt gets values of its own from Setup
	root             *Expr
	uses             map[*Expr]int
	names            map[string]int
}

// A block is a list of statements in the making.
type block struct {
	stmts  []Stmt
	named  map[*Expr]*Expr
	prefix string // of its variables' names
	stage  stage
	outer  *block // of the body of a loop
	index  string
}

func newBlock(prefix string, s stage) *block {
	return &block{named: map[*Expr]*Expr{}, prefix: prefix, stage: s}
}

// maxInline is the size past which an expression gets a line of its own.
const maxInline = 10

// schedule is the plan that tries each of results in turn.
func schedule(results []*Expr) *Plan {
	s := scheduler{plan: &Plan{}, constants: newBlock("c", always), setup: newBlock("h", fixed), names: map[string]int{}}
	early := map[*Expr]int{}
	for _, result := range results {
		countUses(result, early)
	}
	for i, result := range results {
		// Of a longer list, the last two attempts are too rare to be worth a slower constructor.
		s.common = i < max(2, len(results)-2)
		s.root, s.uses = result, map[*Expr]int{}
		countUses(result, s.uses)
		for e, n := range early {
			if e.when() < varying {
				s.uses[e] = n
			}
		}
		body := newBlock("t", varying)
		s.names[body.prefix] = 0
		if i == 0 {
			s.callFirst(result, body)
		}
		attempt := Attempt{Result: s.value(result, body), Refined: result.Type == Big, Term: result.meaning(), root: result}
		attempt.Body = body.stmts
		if s.plan.Attempts = append(s.plan.Attempts, attempt); i == 0 {
			s.plan.Early = len(s.setup.stmts)
		}
	}
	s.plan.Constants, s.plan.Setup = s.constants.stmts, s.setup.stmts
	return s.plan
}

// Jointly schedules the first attempts of plans as one, so that what they have in common is computed once.
// The plans have the same inputs, none of them fixed. The results follow the body of the new plan's only attempt.
func Jointly(plans []*Plan) (joint *Plan, results []*Expr) {
	g, copies := graph{}, map[*Expr]*Expr{}
	var adopt func(e *Expr) *Expr
	adopt = func(e *Expr) *Expr {
		if copies[e] == nil {
			own := *e
			own.Args = nil
			for _, arg := range e.Args {
				own.Args = append(own.Args, adopt(arg))
			}
			copies[e] = g.node(own)
		}
		return copies[e]
	}
	all := &Expr{Op: Add, Type: Float, stage: varying}
	for _, plan := range plans {
		all.Args = append(all.Args, adopt(plan.Attempts[0].root))
	}
	joint = schedule([]*Expr{all})
	return joint, joint.Attempts[0].Result.Args
}

// callFirst names the calls on inputs that Go does not inline, before all else. It keeps nothing in
// registers across them, and what waits for one of them then does not hold up the next.
func (s *scheduler) callFirst(e *Expr, body *block) {
	if e.when() == varying && e != s.root && e.calls("LogGammaOf", "LogBetaOf", "SumOf", "SumOfLogGammas", "SumOfLogs") {
		s.uses[e]++
		s.value(e, body)
	} else if e.Op != fold {
		for _, arg := range e.Args {
			s.callFirst(arg, body)
		}
	}
}

func countUses(e *Expr, uses map[*Expr]int) {
	if uses[e]++; uses[e] == 1 {
		for _, arg := range e.Args {
			countUses(arg, uses)
		}
	}
}

// isFree reports whether computing e again costs no more than reading a variable.
func (e *Expr) isFree() bool {
	cheap := e.Op < Add || e.Op == Neg || e.Type == Int || e.calls("Exact", "Neg") || e.calls("SplitOf", "TallyOf") && e.Args[0].Op == Const
	return cheap && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.isFree() })
}

func (e *Expr) size() int {
	n := 1
	for _, arg := range e.Args {
		n += arg.size()
	}
	return n
}

// home is the outermost block, seen from at, in which e can be computed.
func (s *scheduler) home(e *Expr, at *block) *block {
	for at.outer != nil && !slices.Contains(e.loops, at.index) {
		at = at.outer
	}
	switch {
	case e.when() == always && !e.contains(func(e *Expr) bool { return e.Op == fold }):
		return s.constants
	case e.when() == fixed && (s.common || at.stage == fixed || s.setup.named[e] != nil):
		return s.setup
	}
	return at
}

// value is an expression for e in the block at, once the statements that it needs have been added.
func (s *scheduler) value(e *Expr, at *block) *Expr {
	if e.isFree() {
		return e
	}
	home := s.home(e, at)
	v := home.named[e]
	if v == nil {
		v = s.compute(e, home)
		if v.Op != Var && (home != at || s.uses[e] > 1 || e != s.root && v.size() > maxInline && v.Type != Float) {
			v = s.define(v, home)
		}
		if v.Op == Var {
			home.named[e] = v
		}
	}
	if home == s.setup && at.stage == varying && !slices.Contains(s.plan.Fields, v) {
		s.plan.Fields = append(s.plan.Fields, v)
	}
	return v
}

func (s *scheduler) define(value *Expr, in *block) *Expr {
	s.names[in.prefix]++
	name := fmt.Sprint(in.prefix, s.names[in.prefix])
	in.stmts = append(in.stmts, Stmt{Kind: Define, Name: name, Value: value})
	return &Expr{Op: Var, Type: value.Type, Name: name}
}

func (s *scheduler) compute(e *Expr, in *block) *Expr {
	if e.Op != fold {
		result := *e
		result.Args = make([]*Expr, len(e.Args))
		for i, arg := range e.Args {
			result.Args[i] = s.value(arg, in)
		}
		return &result
	}
	body := newBlock(in.prefix, in.stage)
	body.outer, body.index = in, e.Name
	count, next := s.value(e.Args[1], in), s.value(e.Args[2], body)
	total := s.define(s.value(e.Args[0], in), in)
	step := &Expr{Op: Call, Type: e.Type, Primitive: e.Primitive, Args: []*Expr{total, next}}
	in.stmts = append(in.stmts, Stmt{Kind: Loop, Name: e.Name, Value: count,
		Body: append(body.stmts, Stmt{Kind: Assign, Name: total.Name, Value: step})})
	return total
}
