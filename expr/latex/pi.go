package latex

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// probabilityPi matches 1 − π, 0 < π, π ∈, π = 0.3, π̂ and dπ.
var probabilityPi = sync.OnceValue(func() *regexp.Regexp {
	const pi = `(\\pi|π)`
	return regexp.MustCompile(`1\s*-\s*` + pi + `\s*(\)|\\right\)|$)|^\s*0\s*(<|\\leq?)\s*` + pi + `\s*(<|\\le)|^\s*` + pi + `\s*(\\in\b|=\s*0?\.\d)|` +
		`(\\hat\s*\{?|\\partial\s*|\{d\}?\s*)` + pi + `\s*(\}\s*([^_\s]|$)|=)`)
})

// EnvOf is the Env in which to read formulas that go with these. It makes π a variable
// if one of them treats it as a probability. The π of 2π and √π is the constant even then.
func EnvOf(texs ...string) Env {
	if slices.ContainsFunc(texs, func(tex string) bool {
		return (strings.Contains(tex, `\pi`) || strings.Contains(tex, "π")) && probabilityPi().MatchString(tex)
	}) {
		return Env{Names: map[string]Role{`\pi`: Number}}
	}
	return Env{}
}

// isCircleConstant reports whether the π at position start is that of 2π. The π of 2π(1 − π), 1 − 2π or 2π − 1 is not.
func (p *parser) isCircleConstant(start int) bool {
	return start > 0 && p.tokens[start-1].text == "2" && !among(p.peek().text, "(", "+", "-") &&
		(start == 1 || !among(p.tokens[start-2].text, "+", "-")) && !slices.Contains(p.bound, `\pi`)
}
