package report

import (
	"regexp"
	"strings"
	"sync"
)

// A report keeps the words of a document, and none of its markup.
type proseSyntax struct {
	item, paragraph *regexp.Regexp
	reference       *regexp.Regexp // to a label or a source, by its key
	markdown, tex   *regexp.Regexp // their groups hold the words to keep
}

var prose = sync.OnceValue(func() proseSyntax {
	return proseSyntax{
		item:      regexp.MustCompile(`\n[ \t]*(?:[-*+] |(\d+\.) |(\|)(?:[-:| \t]+\n[ \t]*\|)?)|\\item\b`),
		paragraph: regexp.MustCompile(`\n[ \t>]*\n\s*`),
		reference: regexp.MustCompile(`\\(?:cite[a-z]*|(?:eq|auto|page|[cC])?ref)\*?(?:\[[^\]]*\])*\{([^{}]*)\}`),
		markdown: regexp.MustCompile(`!?\[([^\[\]]*)\]\([^()]*\)|\]\([^()\s]*\)|\*\*|\{[#.][^{}]*\}|(?m:^[ \t]*(?:>+|:::+.*))|` +
			`</?(?:div|span|br|p|b|i|em|strong|details|summary|center|font|a)\b[^<>]*>|\\([$%&#_*])`),
		tex: regexp.MustCompile(`\\(?:documentclass|begin|end|label|includegraphics|parbox|[hv]space\*?|set[a-z]+\{[^{}]*\})(?:\[[^\]]*\])?\{[^{}]*\}|` +
			`\\[a-zA-Z]+\*?|\\\\|[{}]|\\([$%&#_{} ])`),
	}
})

// paragraphs cuts prose at blank lines and before the items of a list or the rows of a table.
func paragraphs(text string) []string {
	return prose().paragraph.Split(prose().item.ReplaceAllString(text, "\n\n$1$2 "), -1)
}

func plainProse(text string, isLaTeX bool) string {
	if isLaTeX {
		text = prose().reference.ReplaceAllString(strings.ReplaceAll(text, "~", " "), "[$1]")
		return prose().tex.ReplaceAllString(text, "$1")
	}
	return prose().markdown.ReplaceAllString(text, "$1$2")
}
