package check

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A cue is a set of hints that prose gives about the formulas near it.
type cue uint64

const (
	// A sentence is in one mood at a time: the last that it names.
	cueLet   cue = 1 << iota // introduces a definition or a standing assumption
	cueWhere                 // explains the formula before
	cueIf                    // opens a case, which soon ends
	cueThen                  // draws a conclusion

	cueGives    // the formula is the outcome of a calculation
	cueIdentity // that calculation holds for all values
	cueSolve    // an equation is being solved
	cueDenial   // the formula is shown as false, or as true only in another sense
	cueTacit    // it rests on a constraint that is given only in words
	cueUsing    // what is let is put to use, and a display is the outcome
	cueDensity
	cueDiscrete
	cueKernel // the formula is a density only up to a factor
	cueIndependent
	cueDependent
	cueQualified // what the sentence says is denied, or holds only under a condition
	cueNot
	cueGeneral  // what follows is not about the case before
	cueFiller   // it adds nothing to the description of a random variable
	cueMean     // the formula after the next word is the mean of a random variable
	cueVariance // or its variance
	cueRate     // how a density is parameterised
	cueScale
	cueTheorem
	cueProof
	cueExample // it opens a part with letters of its own

	// Kinds of thing that a name may be declared to be.
	cueReal
	cueConstant
	cueSpecial // it has a property that ergo does not model, such as being even
	cueInteger
	cueNatural
	cuePositive
	cueNegative
	cueNonnegative
	cueMatrix
	cueRandom
	cueFunction
	cueComplex

	cueFor    // opens a case, if a formula comes straight after it
	cueWith   // explains the formula before, if it comes straight after it
	cueCopula // joins a name to its kind
	cueBe     // does so for a new name
	cueAnd    // joins two names
	cueOr     // joins two alternatives
	cueThat   // opens a clause
	cueOf     // ends the description of a name

	moods = cueLet | cueWhere | cueIf | cueThen
	kinds = cueNegative | cueReal | cueConstant | cueSpecial | cueInteger | cueNatural | cuePositive | cueNonnegative | cueMatrix | cueRandom | cueFunction | cueComplex
)

func (c cue) has(any cue) bool { return c&any != 0 }

// cueWords holds English, German, French, Spanish and Portuguese, then Japanese and
// Chinese. A star stands for the rest of a word, and an underscore for a space.
var cueWords = []struct {
	cue   cue
	words string
}{
	{cueLet, `let define* denot* set setting put putting substitut* assum* suppos* introduc* hypothesis consider writing restrict
		sei seien setze* definier* soit soient posons sea sean seja sejam defin* suponha
		とお とし とする とします と置 と定め 定義 置き換 置換 仮定 令 设 設 记 定义`},
	{cueLet | cueUsing, `substituting by_definition`},
	{cueWhere, `where wherein here wobei où donde onde em_que ここで ただし 但し 其中 这里`},
	{cueIf, `if when whenever case unless e.g wenn falls si se quando cuando lorsque caso
		のとき の時 の場合 ならば 例えば 若 如果 当`},
	{cueThen, `then thus hence therefore so such_that we_have we_get we_obtain we_find follows becomes implies putting_it putting_these putting_everything putting_this to_write can_write be_written be_rewritten
		dann also folgt donc alors entonces então logo portanto temos
		よって したがって 従って ゆえに 故に 则 所以 因此`},
	{cueThen | cueGives, `gives yields ergibt liefert donne obtient da dá resulta obtenemos obtemos となる となり が得られ 得到 可得`},
	{cueIdentity, `expand* simplif* factoring factoris* factoriz* multiplying_out writing_out collecting cancel* integrating differentiating
		evaluating summing splitting identity for_all for_every for_any
		ausmultipli* vereinfach* für_alle développ* pour_tout para_todo expandindo expandiendo desarrollando desenvolvendo
		展開 因数分解 恒等式 任意の 展开 化简`},
	{cueSolve, `solv* solution* into_the_equation the_two_equal equal_to_each both_sides to_zero equating root roots satisf* constraint* condition* requir* rearrang*
		lös* beide_seiten résou* resolv* solução ambos_os_lados
		解く 解き 解い 方程式 両辺 満た 制約 条件 方程 求解 两边`},
	{cueDenial, `false wrong incorrect* not_true mistake* erroneous* does_not_hold contradict* absurd falsch faux falso errado
		modulo mod remainder あまり 余り in_binary boolean in_base first_order second_order first-order second-order truncat* approximat* neglect* up_to
		common_error to_the_nearest integer_division ignor* dropping omitting discarding in_the_sense_of principal_value floating 近似 省く 省い 省き 無視 忽略
		誤り 間違 成り立たな 矛盾 错误 不成立`},
	{cueTacit, `centred centered standardi* sum_to sums_to add_up_to adds_up_to indicator* by_symmetry identically_distributed orthogonal orthonormal`},
	{cueDensity, `densit* distribution* probability_mass pdf pmf dichte verteilung densidad* distribuição 密度 分布`},
	{cueDiscrete, `probability_mass pmf discret* diskret* 離散 离散`},
	{cueKernel, `unnormali* un-normali* likelihood kernel 正規化されていない 尤度 似然`},
	{cueIndependent, `independent* iid i.i.d unabhängig* indépendant* independiente* 独立`},
	{cueDependent, `dependent correlated abhängig* 従属 not_independent not_necessarily_independent conditionally_independent linearly_independent nicht_unabhängig 独立でな 独立では 独立とは 条件付き独立 不独立`},
	{cueQualified | cueNot, `not never cannot doesn don whether かどうか 限ら 是否 不一定 nicht`},
	{cueQualified, `unless imply only_if given conditional* conditioned pairwise independent_of independent_variable* independent_increment* paarweise`},
	{cueGeneral, `in_general arbitrary otherwise im_allgemeinen en_général en_general em_geral 一般`},
	{cueFiller, `identically_distributed a an number numbers variable variables identically distributed the mutually statistically stochastically stochastisch 互 い に 相`},
	{cueMean, `with_mean has_mean have_mean and_mean common_mean finite_mean unknown_mean with_expectation mit_erwartungswert com_média con_media`},
	{cueVariance, `with_variance has_variance have_variance and_variance common_variance finite_variance known_variance unknown_variance
		und_varianz e_variância y_varianza`},
	{cueRate, `rate inverse_scale`},
	{cueScale, `scale 尺度`},
	{cueTheorem, `theorem proposition lemma corollary claim satz théorème teorema 定理 命題 補題 命题 引理`},
	{cueProof, `proof beweis preuve démonstration demostración prova demonstração 証明 证明`},
	{cueExample, `example exercise problem beispiel aufgabe exemple exercice ejemplo ejercicio exemplo exercício 例 問 演習 习题`},

	{cueReal, `real reals reelle* réel* reais 実数 实数`},
	{cueConstant, `scalar* constant constants konstante* 定数 常数`},
	{cueSpecial, `small tiny large even odd prime multiple gerade* ungerade* pair impair 偶数 奇数 素数`},
	{cueInteger, `integer* whole_number* ganze entier* entero* inteiro* 整数`},
	{cueNatural, `natural_number* natürliche* 自然数`},
	{cuePositive, `positiv* positif* 正の 正整数 正数`},
	{cueNegative, `negativ* négatif* 負の数 負の実 負の整 負の定 负数`},
	{cueNonnegative, `nonnegative non-negative nichtnegativ* 非負 非负`},
	{cueMatrix, `positive_definite positive_semi* positive-definite matrix matrices matriz* vector* vektor* vecteur* vetor* operator operators quaternion*
		element_of_a_group elements_of_a_group element_of_a_ring elements_of_a_ring 行列 ベクトル 矩阵 向量`},
	{cueRandom, `random zufalls* aléatoire* aleatori* aleatóri* 確率変数 随机变量`},
	{cueFunction, `function functions funktion* fonction* función função 関数 函数`},
	{cueComplex, `complex imaginary komplex* 複素 虚数 复数`},

	{cueFor, `for at für pour para`},
	{cueWith, `with mit avec con com`},
	{0, `with_respect with_regard given_by`},
	{cueCopula, `be is are denote* sei seien ist sind eine soit est sont sea es um uma を は が 为 是`},
	{cueBe, `be denote have follow eine ein un une una um uma を 为 是 服从`},
	{cueAnd, `and und et y e と や 和`},
	{cueOr, `or oder ou または 又は 或`},
	{cueThat, `that`},
	{cueOf, `of with in from following that which whose and to for on between の`},
}

type phrase struct {
	text string
	stem bool
	cue  cue
}

// phrases are listed under their first letter.
var phrases = sync.OnceValue(func() map[rune][]phrase {
	table := map[rune][]phrase{}
	for _, entry := range cueWords {
		for word := range strings.FieldsSeq(entry.words) {
			text, stem := strings.CutSuffix(strings.ReplaceAll(word, "_", " "), "*")
			first, _ := utf8.DecodeRuneInString(text)
			table[first] = append(table[first], phrase{text, stem || !isSpaced(first), entry.cue})
		}
	}
	return table
})

// isSpaced reports whether r is a letter of a script that puts spaces between words.
func isSpaced(r rune) bool { return r < 0x2e80 && unicode.IsLetter(r) }

// A word is what stands at one place in prose: a word, a character of a script without spaces, or a stop.
type word struct {
	cue    cue
	spaced bool
	stop   bool // it ends a sentence
	asks   bool // that sentence is a question
	gap    bool // it ends a paragraph too
}

// wordsOf reads prose, passing over the targets of links.
func wordsOf(text string) []word {
	text = strings.ToLower(text)
	var words []word
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		rest := text[i+size:]
		switch {
		case r == ']' && strings.HasPrefix(rest, "("):
			if end := strings.IndexAny(rest, ") \n"); end >= 0 {
				size += end
			}
		case r == '\n' && strings.HasPrefix(strings.TrimLeft(rest, " \t"), "\n"):
			words = append(words, word{stop: true, gap: true})
		case strings.ContainsRune("。．！？", r), strings.ContainsRune(".!?", r) && (rest == "" || rest[0] <= ' ') && !isAbbreviation(text[:i]):
			words = append(words, word{stop: true, asks: r == '?' || r == '？'})
		case unicode.IsLetter(r):
			words = append(words, word{cue: cueAt(text[i:], r), spaced: isSpaced(r)})
			if isSpaced(r) {
				size = len(text[i:]) - len(strings.TrimLeftFunc(text[i:], func(r rune) bool { return isSpaced(r) || r == '-' }))
			}
			if strings.HasPrefix(text[i:], "i.i.d") {
				size = len("i.i.d")
			}
		}
		i += size
	}
	for i := 1; i < len(words); i++ { // a negative value is below 0, but a negative log-likelihood need not be
		if words[i-1].cue.has(cueNegative) && words[i].spaced && words[i].cue&^(cueKernel|cueRate|cueScale) == 0 {
			words[i-1].cue = cueSpecial
		}
	}
	return words
}

// isAbbreviation reports whether a full stop after text is the last of "i.e." or the like.
func isAbbreviation(text string) bool { return len(text) > 1 && text[len(text)-2] == '.' }

// cueAt gathers the cues of the longest phrases that start text.
func cueAt(text string, first rune) cue {
	var found cue
	longest := 0
	for _, p := range phrases()[first] {
		rest, ok := strings.CutPrefix(text, p.text)
		if !ok || len(p.text) < longest {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(rest); !p.stem && isSpaced(next) {
			continue
		}
		if len(p.text) > longest {
			found, longest = 0, len(p.text)
		}
		found |= p.cue
	}
	return found
}

// then is what a sentence hints at once it has gone on with the cues of next.
// A case does not end a definition: "let, for x > 0, f(x) = …".
func (c cue) then(next cue) cue {
	if next.has(moods) && (next&moods != cueIf || !c.has(cueLet)) {
		c &^= moods
	}
	return c | next
}

func cuesOf(text string) cue {
	var c cue
	for _, w := range wordsOf(text) {
		c = c.then(w.cue)
	}
	return c
}
