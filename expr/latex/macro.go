package latex

import "slices"

// Macros holds a document's own commands, by name. Start with Macros{}.
type Macros map[string]macro

type macro struct {
	parameters  int
	hasOptional bool    // the first parameter is given in square brackets, or else is fallback
	fallback    []token // the default of the optional parameter
	body        []token
}

// Define records each \newcommand, \renewcommand, \providecommand, \def, \let,
// \DeclareMathOperator and \DeclarePairedDelimiter in tex, and ignores the rest.
func (m Macros) Define(tex string) {
	raw := lex(tex)
	for i := 0; i < len(raw); {
		if isDefinition(raw[i].text) {
			i = m.define(raw, i)
		} else {
			i++
		}
	}
}

func isDefinition(command string) bool {
	switch command {
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareRobustCommand`, `\def`, `\gdef`, `\let`,
		`\DeclareMathOperator`, `\DeclarePairedDelimiter`:
		return true
	}
	return false
}

// define records the definition that starts at raw[i], and returns where it ends.
func (m Macros) define(raw []token, i int) int {
	command := raw[i].text
	name, i := argumentAt(raw, skipStar(raw, i+1))
	var d macro
	usable := len(name) == 1 && name[0].text[0] == '\\'
	switch command {
	case `\def`, `\gdef`:
		start := i
		for ; i < len(raw) && raw[i].text != "{"; i++ {
			if raw[i].text == "#" {
				d.parameters++
			}
		}
		usable = usable && i-start == 2*d.parameters // delimited parameters are not supported
		d.body, i = argumentAt(raw, i)
	case `\let`:
		if i < len(raw) && raw[i].text == "=" {
			i++
		}
		d.body, i = argumentAt(raw, i)
		if known, ok := m[spell(d.body)]; ok {
			d = known
		} else if len(d.body) == 1 {
			d.body = []token{d.body[0]}
			d.body[0].kind = kindCommand // it keeps its present meaning, whatever is defined later
		}
	case `\DeclareMathOperator`:
		d.body, i = argumentAt(raw, i)
		d.body = slices.Concat(lex(`\operatorname{`), d.body, lex("}"))
	case `\DeclarePairedDelimiter`:
		var left, right []token
		left, i = argumentAt(raw, i)
		right, i = argumentAt(raw, i)
		d = macro{parameters: 1, body: slices.Concat(lex(`\left`), left, lex(`#1\right`), right)}
	default:
		var count []token
		if count, i = optionAt(raw, i); len(count) == 1 {
			d.parameters = parameterNumber(count[0])
		}
		start := i
		d.fallback, i = optionAt(raw, i)
		d.hasOptional = i > start && d.parameters > 0
		d.body, i = argumentAt(raw, i)
	}
	if _, defined := m[spell(name)]; usable && !(defined && command == `\providecommand`) {
		m[name[0].text] = d
	}
	return i
}

func parameterNumber(t token) int {
	if c := t.text[0]; '1' <= c && c <= '9' {
		return int(c - '0')
	}
	return 0
}

func (m Macros) applies(t token) bool {
	if t.text[0] != '\\' || t.kind == kindCommand {
		return false
	}
	_, defined := m[t.text]
	return defined
}

// expand records the definitions in raw and replaces each call by its macro's body.
func (m Macros) expand(raw []token) []token {
	if !slices.ContainsFunc(raw, func(t token) bool { return m.applies(t) || isDefinition(t.text) }) {
		return raw
	}
	if m == nil {
		m = Macros{}
	}
	out := make([]token, 0, len(raw))
	budget := MaxExpansion
	// What is still to be read is raw[i:]. An expansion is written just before it, over tokens already read.
	unread, mark := len(raw), 0 // how many tokens at the end are the author's own, and where out was before their call
	for i := 0; i < len(raw); {
		if len(raw)-i <= unread {
			unread, mark = len(raw)-i, len(out)
		}
		call := raw[i]
		switch {
		case isDefinition(call.text):
			end := Macros{}.define(raw, i)
			m.define(slices.Clone(raw[i:end]), 0) // a copy, since raw is written over
			i = end
		case !m.applies(call):
			out = append(out, call)
			i++
		default:
			body, end := m[call.text].instantiate(raw, i, budget)
			unread = min(unread, len(raw)-end)
			if budget -= len(body) + end - i; budget < 0 {
				out = append(out[:mark], broken(errorAt(call.span, OverLimit, "macros expand past the limit of %d tokens", MaxExpansion)))
				i = len(raw) - unread
				continue
			}
			if len(body) > end {
				room := len(body) + len(raw)
				raw, end = append(make([]token, room, room+len(raw)-end), raw[end:]...), room
			}
			i = end - len(body)
			copy(raw[i:], body)
		}
	}
	return out
}

// instantiate is the body with the arguments of the call at raw[i] put in. It stops once it is past budget.
func (d macro) instantiate(raw []token, i, budget int) (body []token, end int) {
	if end = i + 1; d.parameters > 0 {
		end = skipStar(raw, end)
	}
	arguments := make([][]token, d.parameters)
	for n := range arguments {
		switch {
		case n > 0 || !d.hasOptional:
			arguments[n], end = argumentAt(raw, end)
		case end < len(raw) && raw[end].text == "[":
			arguments[n], end = optionAt(raw, end)
		}
	}
	site := raw[i].span.union(raw[end-1].span)
	place := func(tokens ...token) {
		for _, t := range tokens {
			t.span, t.flags = site, t.flags|fromMacro
			body = append(body, t)
		}
	}
	for j := 0; j < len(d.body) && len(body) <= budget; j++ {
		n := 0
		if d.body[j].text == "#" && j+1 < len(d.body) {
			n = parameterNumber(d.body[j+1])
		}
		switch {
		case n == 0 || n > d.parameters:
			place(d.body[j])
			continue
		case n == 1 && d.hasOptional && arguments[0] == nil:
			place(d.fallback...)
		default:
			body = append(body, arguments[n-1]...)
		}
		j++
	}
	if len(body) > 0 {
		body[0].flags |= afterBlank
	}
	return body, end
}
