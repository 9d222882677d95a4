package latex

import "slices"

// pairBrackets gives each opening bracket its partner, and breaks those that have none.
// Braces and environments nest strictly. The other brackets pair within them, and never
// across an aligned sign, so that one left open spoils only its own side.
func pairBrackets(tokens []token) []token {
	open := make([]int, 0, 16)
	strict := 0 // how many of the open brackets are strict
	abandon := func() {
		for len(open) > 0 && !tokens[open[len(open)-1]].isStrict() {
			unpair(&tokens[open[len(open)-1]])
			open = open[:len(open)-1]
		}
	}
	for i := range tokens {
		t := &tokens[i]
		switch t.kind {
		case kindOpen:
			open = append(open, i)
			if t.isStrict() {
				strict++
			}
		case kindRelation:
			if i > 0 && (tokens[i-1].kind == kindTab || tokens[i-1].kind == kindRow) {
				abandon()
			}
		case kindClose:
			if t.isStrict() && strict > 0 {
				abandon()
			}
			top := len(open) - 1
			if top > 0 && !closes(&tokens[open[top]], t) && !tokens[open[top]].isStrict() && closes(&tokens[open[top-1]], t) &&
				!isInterval(&tokens[open[top]], tokens[open[top]+1:i], t) {
				unpair(&tokens[open[top]])
				open, top = open[:top], top-1
			}
			if top < 0 || tokens[open[top]].isStrict() != t.isStrict() {
				unpair(t)
				continue
			}
			if t.isStrict() {
				strict--
			}
			tokens[open[top]].partner = int32(i - open[top])
			open = open[:top]
		}
	}
	for _, i := range open {
		unpair(&tokens[i])
	}
	return tokens
}

func (t *token) isStrict() bool { return t.text == "{" || t.text == "}" || t.has(environment) }

var closers = map[string]string{
	"{": "}", "(": ")", "[": "]", `\{`: `\}`, `\langle`: `\rangle`, `\lfloor`: `\rfloor`, `\lceil`: `\rceil`,
	`\lvert`: `\rvert`, `\lVert`: `\rVert`, ".": "|",
}

func closes(opener, closer *token) bool {
	if opener.has(environment) {
		return opener.text == closer.text
	}
	return closers[opener.text] == closer.text || closer.text == "."
}

// isInterval reports whether a list stands between round or square brackets.
func isInterval(opener *token, inside []token, closer *token) bool {
	return among(opener.text, "(", "[") && among(closer.text, ")", "]") && find(inside, kindComma) >= 0
}

// unpair turns a bracket with no partner into an error, or into the bar that it may also be.
func unpair(t *token) {
	switch text := t.text; {
	case text == `\lvert` || text == `\rvert`:
		t.kind, t.text = kindBar, "|"
		return
	case t.has(environment) && t.kind == kindOpen:
		*t = broken(errorAt(t.span, Malformed, `\begin{%s} has no \end`, text))
	case t.has(environment):
		*t = broken(errorAt(t.span, Malformed, `\end{%s} has no \begin`, text))
	case t.kind == kindOpen:
		*t = broken(errorAt(t.span, Malformed, "unbalanced bracket: %s is never closed", text))
		t.text = text
	default:
		*t = broken(errorAt(t.span, Malformed, "unbalanced bracket: %s closes nothing", text))
		t.text = text
	}
}

// firstError is the error of a broken token, if there is one. A limit comes first,
// then an unknown command, since that may hold the bracket that seems to be missing.
func firstError(tokens []token) *Error {
	var worst *Error
	rank := -1
	for i := range tokens {
		if tokens[i].kind != kindBroken {
			continue
		}
		err, r := tokens[i].extra.err, 0
		switch {
		case err.Kind == OverLimit:
			r = 3
		case err.Suggestion != "":
			r = 2
		case err.Kind == Unreadable:
			r = 1
		case isReversedBracket(tokens, i):
			err, r = errorAt(err.Span, Unreadable, "cannot read an interval with its brackets turned outwards"), 1
		}
		if r > rank {
			worst, rank = err, r
		}
	}
	return worst
}

// isReversedBracket reports whether tokens[i] is an end of an interval such as ]0, 1[.
func isReversedBracket(tokens []token, i int) bool {
	near := tokens[max(i-12, 0):min(i+12, len(tokens))]
	outwards := tokens[i].text == "]" && (i == 0 || !tokens[i-1].endsOperand()) ||
		tokens[i].text == "[" && (i == len(tokens)-1 || tokens[i+1].kind == kindComma)
	return outwards && slices.ContainsFunc(near, func(t token) bool { return t.kind == kindComma })
}

func (t token) isLayout() bool { return kindRow <= t.kind && t.kind <= kindLabel }

// withoutLayout drops labels, gaps, and the marks of rows and columns outside environments.
func withoutLayout(tokens []token) []token {
	if !slices.ContainsFunc(tokens, token.isLayout) {
		return tokens
	}
	out := make([]token, 0, len(tokens))
	var open []int
	var pending flags
	kept := 0 // how many of the open brackets keep their rows
	keepsRows := func(i int) bool { return out[i].has(environment) || i > 0 && out[i-1].text == `\substack` }
	for _, t := range tokens {
		if t.isLayout() && (kept == 0 || t.kind >= kindGap) {
			pending = afterSpace
			continue
		}
		last := len(out) - 1
		if pending != 0 && last >= 0 && t.kind == out[last].kind && (t.kind == kindTimes || t.kind == kindSign && out[last].text == "+") {
			out = out[:last] // an operator repeated across a line break
		}
		t.flags, pending = t.flags|pending, 0
		out = append(out, t)
		switch top := len(open) - 1; {
		case t.kind == kindOpen:
			if open = append(open, len(out)-1); keepsRows(len(out) - 1) {
				kept++
			}
		case t.kind == kindClose && top >= 0:
			if out[open[top]].partner = int32(len(out) - 1 - open[top]); keepsRows(open[top]) {
				kept--
			}
			open = open[:top]
		}
	}
	return out
}

// trimPunctuation drops the full stops and commas that belong to the sentence around a formula.
func trimPunctuation(tokens []token) []token {
	for len(tokens) > 0 && (tokens[len(tokens)-1].kind == kindStop || tokens[len(tokens)-1].kind == kindComma) {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}
