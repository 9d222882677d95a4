package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// command splits a directive into its name and the rest.
func (f *formula) command() (name, rest string) {
	text := strings.TrimSpace(f.piece.Text)
	if end := strings.IndexAny(text, " \t\n"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func (f *formula) whole() document.Span { return f.piece.Span(0, len(f.piece.Text)) }

// readDirective reports a directive that makes no sense, and whether it applies to the next formula.
func (f *formula) readDirective(report *Report) (forNext bool) {
	switch name, rest := f.command(); name {
	case "given", "ignore", "func":
		return true
	case "assume":
		if _, err := f.env.Assumptions(strings.Trim(rest, "$")); err != nil {
			report.addFault(f.whole(), "cannot read this assumption: "+err.Error(), "")
		}
	case "derive":
	default:
		report.addFault(f.whole(), "unknown directive "+name+": there are assume, given, ignore, func and derive", "")
	}
	return false
}

// markDensity finds the formula to which the derive directive at i applies: the last of the form Name(x …) = formula.
func (t *text) markDensity(i int) {
	const reach = 100
	for _, f := range slices.Backward(t.formulas[max(i-reach, 0):i]) {
		for _, s := range f.statements {
			head := s.sides[0].orZero()
			if head.Op() != expr.OpApply || !isEquality(s.relation()) || isStatistic(head) || isOperator(head.Name()) || !f.display || f.directed("func") {
				continue
			}
			if before, _ := barred(head); len(before) == 1 && isLetter(before[0]) {
				s.density, t.formulas[i].target = true, s
				return
			}
		}
	}
}

// directed reports whether a directive of that name applies to the formula.
func (f *formula) directed(name string) bool {
	return slices.ContainsFunc(f.directives, func(d *formula) bool { own, _ := d.command(); return own == name })
}

// direct carries out a directive, or those that apply to a formula that has just been checked.
func (c *checker) direct(f *formula) {
	for _, d := range f.directives {
		if name, _ := d.command(); name == "func" {
			c.nameFunction(d, f)
		}
	}
	if f.piece.Kind != document.Directive {
		return
	}
	switch name, rest := f.command(); name {
	case "assume":
		props, _ := f.env.Assumptions(strings.Trim(rest, "$"))
		for _, prop := range props {
			c.assume([]*expr.Term{prop}, namesIn(prop), assumption{life: life{section: f.section}}, false)
		}
	case "derive":
		c.settleDensities()
		d := c.directive(f)
		if d.Density >= 0 && f.target != nil && !slices.Contains(f.target.steps, c.report.Densities[d.Density].Step) {
			d.Density = -1 // the formula above it is no density, and an earlier one is not meant
		}
		if d.Density >= 0 {
			d.Given = c.hypotheses(false, c.report.Densities[d.Density].Formula)
		}
		c.report.Directives = append(c.report.Directives, d)
	}
}

func (c *checker) directive(f *formula) Directive {
	name, rest := f.command()
	return Directive{Span: f.whole(), Name: name, Words: strings.Fields(strings.ReplaceAll(rest, ",", " ")), Density: len(c.report.Densities) - 1}
}

func (c *checker) nameFunction(directive, f *formula) {
	d := c.directive(directive)
	if i := slices.IndexFunc(f.statements, func(s *statement) bool { return !s.attached }); i >= 0 {
		s := f.statements[i]
		d.Steps = slices.DeleteFunc(slices.Clone(s.steps), func(step int) bool { return step < 0 })
		if len(s.Signs) > 0 {
			d.Left = s.sides[0].term
		}
		// After s(x) = …, the s of s(2p) is that function, unless it is an argument here.
		isFunction := func(name string) bool {
			return c.facts[key{op: expr.OpApply, name: name}] != nil && (d.Left == nil || !d.Left.Has(name))
		}
		side := s.sides[len(s.sides)-1]
		last := side.term
		if calls := slices.DeleteFunc(slices.Clone(side.Doubts), func(doubt latex.Doubt) bool {
			return doubt.Kind != latex.CallOrProduct || !side.orZero().Has(doubt.Name) || !isFunction(doubt.Name)
		}); len(calls) > 0 {
			last = edits(nil).parse(side, calls)
		}
		if last != nil {
			var facts []*fact
			d.Value, facts = c.definitions(last)
			d.Steps, d.Given = addNew(d.Steps, stepsUnder(facts)...), c.hypotheses(false, last, d.Value)
			// A function that it calls is known only on its domain.
			for _, prop := range needs(last, facts) {
				if isOutside(prop) || !isClosed(prop) && !prop.Uses(expr.OpInf) && !slices.ContainsFunc(d.Given, prop.Equal) {
					d.Given = append(d.Given, prop)
				}
			}
			isConstant := func(arg *expr.Term) bool {
				return arg.Op() == expr.OpPi || arg.Equal(expr.Exp(expr.One)) || arg.Name() == `\pi` && !d.Value.Has(`\pi`) && d.Value.Uses(expr.OpPi)
			}
			if d.Left != nil && d.Left.Op() == expr.OpApply && slices.ContainsFunc(arguments(d.Left), isConstant) {
				c.report.addFault(directive.whole(), `\pi and e are constants, and cannot be arguments: use another letter`, "")
			}
			if names := expr.FreeSymbols(d.Value); slices.ContainsFunc(names, isFunction) {
				name := names[slices.IndexFunc(names, isFunction)]
				c.report.addFault(directive.whole(), name+" is read here as a number, and is also a function: make it an argument, or write \"let $"+name+"$ be a function\" first", "")
			}
		}
	}
	c.report.Directives = append(c.report.Directives, d)
}

// isSound reports whether steps support what rests on them under [Options.Strict].
func (c *checker) isSound(steps []int) bool {
	for _, i := range steps {
		if step := c.step(i); !c.sound[i] {
			if !step.Holds() && (step.Verdict != derive.Given || step.Role != Defines && step.Role != Assumes) || !c.isSound(step.Uses) {
				return false
			}
			c.sound[i] = true
		}
	}
	return true
}
