package latex

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/ergo/ergo/expr"
)

// spellings lists what the reader knows, by kind.
// Within a word, ¦ parts the usual spelling from the others. The
// first of those that is not ASCII is how the word is shown outside LaTeX.
var spellings = [...]string{
	kindLetter: `\alpha¦α \beta¦β \gamma¦γ \delta¦δ \epsilon¦ϵ \varepsilon¦ε \zeta¦ζ \eta¦η \theta¦θ \vartheta¦ϑ \iota¦ι
		\kappa¦κ \varkappa¦ϰ \lambda¦λ \mu¦μ¦µ \nu¦ν \xi¦ξ \pi¦π \varpi¦ϖ \rho¦ρ \varrho¦ϱ \sigma¦σ \varsigma¦ς \tau¦τ
		\upsilon¦υ \phi¦ϕ¦φ \varphi \chi¦χ \psi¦ψ \omega¦ω \Gamma¦Γ¦\varGamma \Delta¦Δ¦\varDelta \Theta¦Θ¦\varTheta
		\Lambda¦Λ¦\varLambda \Xi¦Ξ \Pi¦Π¦\varPi \Sigma¦Σ¦\varSigma \Upsilon¦Υ \Phi¦Φ¦\varPhi \Psi¦Ψ¦\varPsi
		\Omega¦Ω¦\varOmega \ell¦ℓ \hbar¦ℏ \mathbb{R}¦ℝ¦\R¦\Reals \mathbb{N}¦ℕ¦\N \mathbb{Z}¦ℤ¦\Z \mathbb{Q}¦ℚ \mathbb{C}¦ℂ
		\mathbb{E}¦𝔼 \mathcal{N}¦𝒩 \emptyset¦∅¦\varnothing`,
	kindWord: `\mathrm{Pr}¦\Pr`,
	kindFunction: `\exp \log¦\ln \sin \cos \tan \cot \sec \csc \arcsin \arccos \arctan \sinh \cosh \tanh \coth
		\min \max \sup \inf \det \arg \dim \ker \gcd \deg \lg \limsup \liminf \nabla¦∇ \Re \Im
		\bigcup¦⋃ \bigcap¦⋂ \bigwedge¦⋀ \bigvee¦⋁ \bigoplus¦⨁ \bigotimes¦⨂ \neg¦¬¦\lnot`,
	kindAccent: `\hat¦\widehat \bar¦\overline \tilde¦\widetilde \check \breve \dot \ddot \underline \vec¦\overrightarrow`,
	kindCommand: `\frac¦\dfrac¦\tfrac¦\cfrac¦\sfrac¦\nicefrac \binom¦\dbinom¦\tbinom \sqrt¦√ \sum¦∑ \prod¦∏ \int¦∫ \iint¦∬
		\iiint¦∭ \lim \infty¦∞ \partial¦∂ \substack`,
	kindOpen:  `{ ( [¦\lbrack \{¦\lbrace \langle¦⟨ \lfloor¦⌊ \lceil¦⌈ \lvert \lVert`,
	kindClose: `} ) ]¦\rbrack \}¦\rbrace \rangle¦⟩ \rfloor¦⌋ \rceil¦⌉ \rvert \rVert`,
	kindBar:   `|¦\vert \mid¦∣ \|¦‖¦\Vert¦\parallel`,
	kindSign:  `+ -¦−¦– \pm¦± \mp¦∓`,
	kindTimes: `\cdot¦·¦⋅¦・¦\cdotp \times¦× *¦∗¦\ast¦\* / \div¦÷ \otimes¦⊗ \oplus¦⊕ \odot¦⊙ \circ¦∘ \cup¦∪ \cap¦∩
		\setminus¦∖¦\backslash \bullet¦∙ \star¦⋆ \bmod¦\mod`,
	kindScript: `^ _¦\_ '¦′¦’¦\'`,
	kindBang:   `!`,
	kindDots:   `\dots¦…¦⋯¦\ldots¦\cdots¦\dotsb¦\dotsc¦\dotsm \vdots¦⋮ \ddots¦⋱`,
	kindComma:  `,¦、 ; :¦\colon`,
	kindStop:   `.¦。`,
	kindRelation: `= \ne¦≠¦\neq <¦\lt >¦\gt \le¦≤¦≦¦\leq¦\leqq¦\leqslant \ge¦≥¦≧¦\geq¦\geqq¦\geqslant
		\approx¦≈¦≒¦≃¦\simeq¦\fallingdotseq¦\doteq¦\cong¦\approxeq \propto¦∝¦\varpropto \sim¦∼ \equiv¦≡
		:=¦≔¦≜¦\coloneqq¦\coloneq¦\triangleq =:¦\eqqcolon \in¦∈ \notin¦∉ \to¦→¦\rightarrow¦\longrightarrow
		\gets¦←¦\leftarrow \mapsto¦↦ \uparrow¦↑¦\nearrow \downarrow¦↓¦\searrow \subset¦⊂ \subseteq¦⊆ \supset¦⊃
		\supseteq¦⊇ \ll¦≪ \gg¦≫ \perp¦⊥ \ni¦∋ \succ¦≻ \prec¦≺ \succeq¦⪰ \preceq¦⪯ \lesssim¦≲ \gtrsim¦≳ \asymp¦≍`,
	kindConnective: `\Rightarrow¦⇒¦⟹¦\implies¦\Longrightarrow \Leftrightarrow¦⇔¦⟺¦\iff¦\Longleftrightarrow¦\leftrightarrow
		\Leftarrow¦⇐¦\impliedby¦\Longleftarrow \therefore¦∴ \because¦∵ \land¦∧¦\wedge \lor¦∨¦\vee \forall¦∀ \exists¦∃ \vdash¦⊢`,
	kindOther: `\top¦⊤¦\intercal \dagger¦† \over \choose \prime \oint¦∮ \pmod \% \#`,
	kindRow:   `\\¦\cr¦\newline`,
	kindTab:   `&`,
	kindGap:   `\quad \qquad \hfill`,
	kindSpace: `\, \; \: \> ~ \enspace \thinspace \medspace \thickspace \space`,
	kindIgnored: `$ \! \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag \hline
		\mathstrut \strut \allowbreak \displaybreak \relax \protect \qed \qedhere \square \blacksquare \Box \checkmark
		\big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr \bigm \Bigm \biggm \middle
		\tiny \small \footnotesize \scriptsize \normalsize \large \Large \LARGE \huge \it \mathopen \mathclose \/`,
	kindMarkup: `\left¦\mleft \right¦\mright \begin \end \label \tag \not
		\mathrm¦\mathsf¦\mathtt¦\operatorname \mathit¦\mathnormal \mathbf¦\boldsymbol¦\bm¦\pmb¦\bold¦\mathbfit
		\mathbb¦\Bbb¦\mathds¦\mathbbm \mathcal¦\mathscr \mathfrak \rm¦\sf \bf¦\boldmath \cal
		\text¦\textrm¦\textit¦\textsf¦\texttt¦\textnormal¦\textup¦\mbox¦\hbox¦\emph \textbf \intertext¦\shortintertext
		\overset¦\stackrel \underset \xrightarrow \underbrace¦\overbrace \textcolor¦\colorbox
		\phantom¦\hphantom¦\vphantom¦\color¦\vspace \hspace¦\mspace \eqref¦\ref
		\boxed¦\mathop¦\mathrel¦\mathbin¦\mathord¦\smash¦\ensuremath¦\cancel¦\bcancel¦\lefteqn¦\mathclap¦\shoveleft¦\shoveright`,
}

type entry struct {
	kind  kind
	text  string // the usual spelling
	glyph string // outside LaTeX
}

type lexicon struct {
	ascii [utf8.RuneSelf]entry
	words map[string]entry
}

var vocabulary = sync.OnceValue(func() *lexicon {
	v := &lexicon{words: make(map[string]entry, 640)}
	for k, list := range spellings {
		for word := range strings.FieldsSeq(list) {
			usual, _, _ := strings.Cut(word, "¦")
			e := entry{kind: kind(k), text: usual}
			for spelling := range strings.SplitSeq(word, "¦") {
				if e.glyph == "" && spelling[0] >= utf8.RuneSelf {
					e.glyph = spelling
				}
			}
			for spelling := range strings.SplitSeq(word, "¦") {
				v.words[spelling] = e
			}
		}
	}
	v.words[`\varphi`] = entry{kindLetter, `\varphi`, "φ"}
	for c := range byte(utf8.RuneSelf) {
		text := string(rune(c))
		switch e, known := v.words[text]; {
		case known:
			v.ascii[c] = e
		case isASCIILetter(c):
			v.ascii[c] = entry{kind: kindLetter, text: text}
		case '0' <= c && c <= '9':
			v.ascii[c] = entry{kind: kindDigit, text: text}
		default:
			v.ascii[c] = entry{kind: kindOther, text: text}
		}
	}
	return v
})

// lookUp classifies a command or a character.
func (v *lexicon) lookUp(text string) (e entry, known bool) {
	if len(text) == 1 && text[0] < utf8.RuneSelf {
		return v.ascii[text[0]], true
	}
	if e, known = v.words[text]; known {
		return e, true
	}
	switch r, _ := utf8.DecodeRuneInString(text); {
	case r == '\\' && strings.TrimSpace(text) == `\`:
		return entry{kind: kindSpace}, true
	case '！' <= r && r <= '～': // full-width forms of ASCII
		return v.ascii[r-'！'+'!'], true
	case '𝐴' <= r && r <= '𝑧': // mathematical italics
		return v.ascii["ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[r-'𝐴']], true
	case unicode.IsLetter(r):
		return entry{kind: kindProse, text: text}, true
	}
	return entry{kind: kindOther, text: text}, text[0] != '\\'
}

// Superscript and subscript characters, each under the plain one that it stands for.
const (
	plainScripts = "0123456789+-=()niaehjklmoprstuvx"
	raised       = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵃᵉʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛˣ"
	lowered      = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₐₑₕⱼₖₗₘₒₚᵣₛₜᵤᵥₓ"
)

// unscript turns ² into ^ and 2. The mark is empty for any other text.
func unscript(text string) (mark, plain string) {
	if len(text) < 2 || text[0] < utf8.RuneSelf || !utf8.ValidString(text) {
		return "", ""
	}
	mark, set := "^", raised
	if !strings.Contains(set, text) {
		mark, set = "_", lowered
	}
	before, _, found := strings.Cut(set, text)
	if !found {
		return "", ""
	}
	i := utf8.RuneCountInString(before)
	return mark, plainScripts[i : i+1]
}

// functionOps are the functions of one argument that terms have an operation for.
var functionOps = map[string]expr.Op{
	`\exp`: expr.OpExp, `\log`: expr.OpLog, `\sin`: expr.OpSin, `\cos`: expr.OpCos, `\tan`: expr.OpTan,
	`\arcsin`: expr.OpAsin, `\arccos`: expr.OpAcos, `\arctan`: expr.OpAtan,
	`\sinh`: expr.OpSinh, `\cosh`: expr.OpCosh, `\tanh`: expr.OpTanh,
}

// isLinkWord reports whether a word in \text joins statements, and so is not a name.
func isLinkWord(word string) bool {
	switch strings.ToLower(word) {
	case "and", "or", "for", "if", "iff", "where", "with", "when", "otherwise", "else", "as", "since", "because", "then",
		"so", "thus", "hence", "but", "given", "let", "is", "in", "on", "at", "by", "all", "whenever", "while", "therefore",
		"und", "oder", "mit", "falls", "sonst", "wobei", "et", "ou", "si", "avec", "pour", "sinon", "para", "con", "donde":
		return true
	}
	return false
}

// commonCommands are those that an unknown command may be a misspelling of.
const commonCommands = `frac sqrt binom choose infty partial left right cdot cdots ldots times sum prod int lim exp log
	alpha beta gamma delta epsilon varepsilon theta kappa lambda sigma omega Gamma Delta Theta Lambda Sigma Omega
	mathrm mathbb mathbf mathcal boldsymbol operatorname approx propto equiv tilde overline begin quad Rightarrow`

// misspelt is the common command that an unknown one is a slip for, or "".
// Authors name their own macros by adding a letter to a command or by cutting
// it short, as in \bbeta and \eps, so those are not slips.
func misspelt(command string) string {
	name := command[1:]
	for want := range strings.FieldsSeq(commonCommands) {
		i := 0
		for i < len(name) && i < len(want) && name[i] == want[i] {
			i++
		}
		got, rest := name[i:], want[i:]
		if i == 0 || name[1:] == want || got == "" || rest == "" && got != want[i-1:] {
			continue
		}
		swapped := len(got) > 1 && len(rest) > 1 && got[0] == rest[1] && got[1] == rest[0] && got[2:] == rest[2:]
		added := len(want) >= 4 && got[1:] == rest
		dropped := len(want) >= 4 && rest != "" && got == rest[1:]
		changed := len(want) >= 4 && len(rest) > 1 && got[1:] == rest[1:] && !strings.HasPrefix(want, "math")
		if swapped || added || dropped || changed {
			return `\` + want
		}
	}
	return ""
}
