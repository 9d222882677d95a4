package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

type line struct {
	number int
	text   string
}

// Parse reads a file of rules:
//
//	# A comment.
//	rule gamma-recurrence
//	  en: Gamma recurrence
//	  source: DLMF 5.5.1
//	  from: \Gamma(x + 1)
//	  to: x \Gamma(x)
//	  when: x > 0
//	  example: a > 0 \vdash \Gamma(a + 2) = (a + 1) \Gamma(a + 1)
//	  blocked: \Gamma(a + 1) = a \Gamma(a)
//
// An error gives the file and the line.
func Parse(file, text string) ([]*Rule, error) {
	rules, err := split(file, text)
	if err != nil {
		return nil, err
	}
	for _, r := range rules {
		if r.Law {
			return nil, r.errorAt(r.Line, errors.New("only a built-in rule can be a law of the normal form"))
		}
		if _, err := r.Statement(); err != nil {
			return nil, err
		}
		for _, example := range r.Examples {
			if _, _, _, err := r.Read(example); err != nil {
				return nil, err
			}
		}
	}
	return rules, nil
}

// split finds the rules and their fields. It leaves the LaTeX to be read when it is wanted.
func split(file, text string) ([]*Rule, error) {
	var rules []*Rule
	number := 0
	for raw := range strings.Lines(text) {
		number++
		content := strings.TrimSpace(raw)
		if content == "" || content[0] == '#' {
			continue
		}
		var err error
		switch {
		case strings.HasPrefix(content, "rule") && strings.Fields(content)[0] == "rule":
			words := strings.Fields(content)
			if len(words) != 2 || strings.ContainsFunc(words[1], notInID) {
				err = errors.New("`rule` takes one ID, made of letters, digits and hyphens")
				break
			}
			r := &Rule{ID: words[1], Names: map[string]string{}, File: file, Line: number, text: map[string][]line{}}
			r.statement = sync.OnceValues(r.readStatement)
			rules = append(rules, r)
		case len(rules) == 0:
			err = errors.New("a rule starts with a line `rule ID`")
		default:
			err = rules[len(rules)-1].set(line{number, content})
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, number, err)
		}
	}
	return rules, nil
}

func notInID(c rune) bool {
	return c != '-' && c != '_' && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9')
}

func (r *Rule) set(l line) error {
	key, value, _ := strings.Cut(l.text, ":")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	switch key {
	case "en", "ja":
		r.Names[key] = value
	case "source":
		r.Source = value
	case "law":
		r.Law = true
	case "example", "blocked":
		r.Examples = append(r.Examples, Example{Text: value, Blocked: key == "blocked", Line: l.number})
	case "with":
		if len(r.Examples) == 0 {
			return errors.New("`with` must follow an example")
		}
		r.Examples[len(r.Examples)-1].With = value
	case "from", "to", "claim", "when", "functions":
		if len(r.text[key]) > 0 && key != "when" {
			return fmt.Errorf("rule %s has `%s` twice", r.ID, key)
		}
		r.text[key] = append(r.text[key], line{l.number, value})
	default:
		return fmt.Errorf("%.40q is not a field: expected en, ja, source, from, to, claim, when, functions, example, blocked or with, and a colon", key)
	}
	return nil
}

func (r *Rule) errorAt(number int, err error) error {
	return fmt.Errorf("%s:%d: rule %s: %w", r.File, number, r.ID, err)
}

func (r *Rule) env() latex.Env {
	env := latex.Env{Names: map[string]latex.Role{}}
	for _, l := range r.text["functions"] {
		for name := range strings.SplitSeq(l.text, ",") {
			env.Names[strings.TrimSpace(name)] = latex.Function
		}
	}
	return env
}

func (r *Rule) readStatement() (s Statement, err error) {
	env := r.env()
	fields := []struct {
		key  string
		term **expr.Term
	}{{"from", &s.From}, {"to", &s.To}, {"claim", &s.Claim}}
	for _, field := range fields {
		for _, l := range r.text[field.key] {
			t, err := env.Parse(l.text)
			if err == nil && t.Op().IsProposition() != (field.key == "claim") {
				err = errors.New("`from` and `to` take a formula, and `claim` takes a relation")
			}
			if err != nil {
				return Statement{}, r.errorAt(l.number, err)
			}
			*field.term = t
		}
	}
	if (s.From == nil) != (s.To == nil) || (s.From == nil) == (s.Claim == nil) {
		return Statement{}, r.errorAt(r.Line, errors.New("it needs `from` and `to`, or else `claim`"))
	}
	for _, l := range r.text["when"] {
		props, err := env.Assumptions(l.text)
		if err != nil {
			return Statement{}, r.errorAt(l.number, err)
		}
		s.When = append(s.When, props...)
	}
	return s, nil
}

// Read reads one of the rule's examples. with is nil unless the example gives the values
// of the rule's variables, which it writes as `f(t) = t^2; p_k = 1/K; a = 1`.
func (r *Rule) Read(e Example) (given []*expr.Term, claim *expr.Term, with expr.Bindings, err error) {
	env := r.env()
	parts := strings.Split(e.Text, `\vdash`)
	if given, err = env.Assumptions(parts[:len(parts)-1]...); err == nil {
		claim, err = env.Parse(parts[len(parts)-1])
	}
	if err == nil && !claim.Op().IsProposition() {
		err = errors.New("an example must be an equation or another relation")
	}
	if err == nil && e.With != "" {
		with, err = readBindings(env, e.With)
	}
	if err != nil {
		return nil, nil, nil, r.errorAt(e.Line, err)
	}
	return given, claim, with, nil
}

func readBindings(env latex.Env, text string) (expr.Bindings, error) {
	with := expr.Bindings{}
	for binding := range strings.SplitSeq(text, ";") {
		t, err := env.Parse(binding)
		if err != nil {
			return nil, err
		}
		if t.Op() != expr.OpEq || t.Arg(0).Name() == "" || slices.ContainsFunc(t.Arg(0).Args(), func(arg *expr.Term) bool { return arg.Op() != expr.OpSym }) {
			return nil, errors.New("`with` takes values such as `a = 1; f(t) = t^2`")
		}
		value := t.Arg(1)
		for _, arg := range slices.Backward(t.Arg(0).Args()) {
			value = expr.Lambda(arg.Name(), value)
		}
		with[t.Arg(0).Name()] = value
	}
	return with, nil
}
