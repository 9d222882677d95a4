// Package document finds the mathematics in Markdown, R Markdown, Quarto,
// Jupyter, LaTeX and plain text files.
//
// A document is a list of pieces in reading order. Every byte of a piece can be
// traced to its line and column in the file as stored. Prices, code and
// comments are never mathematics, a delimiter left open costs one piece and
// not the rest of the file, and reading takes time linear in the file's size.
package document

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// MaxSize is the most bytes that a document and the files it inputs may hold.
	MaxSize = 64 << 20
	// MaxInputs is the most files that one document may input.
	MaxInputs = 1000
)

// ErrEmpty is wrapped by the error for a file that holds only white space.
var ErrEmpty = errors.New("the file is empty")

var errTooLarge = fmt.Errorf("the document is larger than the limit of %d MiB", MaxSize>>20)

// Options say how to read a document. The zero value suits most.
type Options struct {
	Encoding string   // a WHATWG name such as "shift_jis", for files with no byte order mark; UTF-8 if empty
	Preamble []string // files whose macro definitions come before the document
}

// A Document is the content of a file and of the files that it inputs.
type Document struct {
	Name     string
	Pieces   []Piece   // in reading order
	Sources  []*Source // the file itself, then its preambles and inputs
	Warnings []Warning
}

// A Warning tells of a part of the document that was not read.
type Warning struct {
	Span    Span
	Message string
}

// Source returns the file that a [Span] names, or nil.
func (d *Document) Source(file string) *Source {
	if i := slices.IndexFunc(d.Sources, func(s *Source) bool { return s.Name == file }); i >= 0 {
		return d.Sources[i]
	}
	return nil
}

// A Kind says what a piece's text is.
type Kind int

const (
	Prose     Kind = iota // running text, with its markup; a blank line parts paragraphs
	Heading               // the title of a section
	Math                  // what stands between delimiters; an environment keeps its \begin and \end
	Directive             // what follows "ergo:" in a comment
	Macros                // a definition outside mathematics, such as \newcommand
	Unclosed              // a delimiter that opens mathematics and is never closed
	Code                  // what stands between backquotes in a sentence
)

func (k Kind) String() string {
	return [...]string{"prose", "heading", "math", "directive", "macros", "unclosed", "code"}[k]
}

// A Piece is a stretch of a document. Its text has \n for line ends, plain
// spaces for wide ones, and no comments, quote markers or JSON escapes.
type Piece struct {
	Kind    Kind
	Text    string
	Display bool   // Math: set on lines of its own
	Label   string // Math: a label written outside the delimiters, as in Quarto's {#eq-name}
	Level   int    // Heading: 1 for the outermost
	Message string // Unclosed: what to tell the author

	view   *view
	offset int // of Text in the view
}

// Span returns the place in the file of Text[from:to].
func (p *Piece) Span(from, to int) Span {
	from = min(max(from, 0), len(p.Text))
	to = min(max(to, from), len(p.Text))
	return p.view.span(p.offset+from, p.offset+to)
}

type format int

const (
	markdown format = iota
	plain
	tex
	notebook
)

var formats = map[string]format{
	".md": markdown, ".markdown": markdown, ".mdx": markdown, ".rmd": markdown, ".qmd": markdown,
	".txt": plain, ".tex": tex, ".ltx": tex, ".latex": tex, ".sty": tex, ".ipynb": notebook,
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Recognized reports whether the name ends as a document's does. Any other
// file is read as Markdown.
func Recognized(name string) bool {
	_, known := formats[extension(name)]
	return known && extension(name) != ".sty"
}

// IsLaTeX reports whether the name is that of a file that can input others.
func IsLaTeX(name string) bool { return formats[extension(name)] == tex }

// Read reads the file at path, and the files in its folder tree that it inputs.
func Read(path string, opt Options) (*Document, error) {
	data, err := load(os.Open(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parse(path, data, opt, filepath.Dir(path))
}

// Parse reads data in the format that the name's extension gives. It follows no \input.
func Parse(name string, data []byte, opt Options) (*Document, error) {
	return parse(name, data, opt, "")
}

func parse(name string, data []byte, opt Options, folder string) (*Document, error) {
	r := &reader{doc: &Document{Name: name}, encoding: opt.Encoding, folder: folder, aliases: map[string]string{}}
	source, err := r.decode(name, data)
	if err != nil {
		return nil, err
	}
	if strings.Trim(source.Text, byteOrderMark+" \t\r\n") == "" {
		return nil, fmt.Errorf("%s: %w", name, ErrEmpty)
	}
	for _, path := range opt.Preamble {
		if err := r.preamble(path); err != nil {
			return nil, err
		}
	}
	if err := r.scan(source, false); err != nil {
		return nil, err
	}
	return r.doc, nil
}

// load reads and closes a file that has just been opened. Its errors leave out the file's name.
func load(file *os.File, err error) ([]byte, error) {
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, MaxSize+1))
	}
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		err = named.Err
	}
	return data, err
}

// A reader gathers the pieces of one document from its files.
type reader struct {
	doc      *Document
	encoding string
	folder   string            // the tree that \input may read; none if empty
	size     int               // bytes read so far
	inputs   int               // files input so far
	reading  []string          // the chain of files now being read
	aliases  map[string]string // macros such as \be that stand for \begin{equation} or its \end
}

func (r *reader) decode(name string, data []byte) (*Source, error) {
	if r.size += len(data); r.size > MaxSize {
		return nil, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	source, err := newSource(name, data, r.encoding)
	if err == nil && r.doc.Source(name) == nil {
		r.doc.Sources = append(r.doc.Sources, source)
	}
	return source, err
}

func (r *reader) preamble(path string) error {
	data, err := load(os.Open(path))
	if err != nil {
		return fmt.Errorf("preamble %s: %w", path, err)
	}
	source, err := r.decode(path, data)
	if err != nil {
		return err
	}
	return r.scan(source, true)
}

// scan appends the pieces of a file, or its macro definitions alone.
func (r *reader) scan(source *Source, macrosOnly bool) error {
	r.reading = append(r.reading, filepath.Clean(source.Name))
	defer func() { r.reading = r.reading[:len(r.reading)-1] }()
	form, views := formats[extension(source.Name)], []*view{source.view()}
	if form == notebook {
		var err error
		if views, err = markdownCells(source); err != nil {
			return err
		}
		form = markdown
	}
	for _, v := range views {
		v = v.normalized()
		s := &scanner{reader: r, view: v, text: v.text, format: form, macrosOnly: macrosOnly, absent: map[string]int{}}
		s.run()
	}
	return nil
}

// input splices in a file named relative to the document's folder. The file
// must lie within that folder, symbolic links followed.
func (r *reader) input(name string, macrosOnly bool) error {
	path := filepath.Join(r.folder, name)
	switch {
	case r.folder == "":
		return errors.New("the document has no folder")
	case !filepath.IsLocal(name):
		return errors.New("it is outside the document's folder; --preamble can supply its macros")
	case slices.Contains(r.reading, path):
		return errors.New("it inputs itself")
	case r.size > MaxSize:
		return errTooLarge
	case r.inputs >= MaxInputs:
		return fmt.Errorf("the document inputs more than the limit of %d files", MaxInputs)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	data, err := load(os.OpenInRoot(r.folder, name))
	if err != nil {
		return err
	}
	r.inputs++
	source, err := r.decode(path, data)
	if err != nil {
		return err
	}
	return r.scan(source, macrosOnly)
}
