// Package gen writes Go for what a document has proved.
//
// Its input is a [model.Model], in which every formula is backed by theorems. Each
// function that it writes is first measured against the ball arithmetic, over
// ordinary, huge and tiny inputs. The bound goes in the doc comment, and the points
// go in a test. The same documents give the same bytes on every machine, and
// nothing is written unless all of them succeed.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/rules"
)

// Options say where the code goes and what its proofs may use.
type Options struct {
	Dir string // of the package; empty for the current directory
	// Package names the package if Dir holds no Go file yet. If it is empty too, the name comes from Dir.
	Package string
	Rules   *rules.Set // nil for the built-in rules
	Reading document.Options
	// Warn, if set, is told in order of what was not read, such as a missing \input file.
	Warn func(document.Warning)
}

// A File is a generated file that has not been written yet.
type File struct {
	Path string
	Data []byte
}

// An UnprovedError says that a document was read, but does not support the code that it asks for.
// Its text starts with file:line:column.
type UnprovedError struct{ Err error }

func (e *UnprovedError) Error() string { return e.Err.Error() }
func (e *UnprovedError) Unwrap() error { return e.Err }

// Generate returns NAME_ergo.go and NAME_ergo_test.go for each document NAME.md
// among paths. A directory stands for the documents in it that have something to generate.
func Generate(paths []string, opt Options) ([]File, error) {
	dir := cmp.Or(opt.Dir, ".")
	jobs, err := listJobs(paths, dir)
	if err != nil {
		return nil, err
	}
	existing, err := readPackage(dir, jobs)
	if err != nil {
		return nil, err
	}
	pkg := cmp.Or(existing.name, opt.Package, packageNameFor(dir))
	var all sync.WaitGroup
	for _, j := range jobs {
		all.Go(func() { j.files, j.err = j.run(pkg, opt) })
	}
	all.Wait()
	for _, j := range jobs {
		for i := 0; opt.Warn != nil && i < len(j.warnings); i++ {
			opt.Warn(j.warnings[i])
		}
	}
	if err := errors.Join(mapped(jobs, func(j *job) error { return j.err })...); err != nil {
		return nil, err
	}
	var files []File
	for _, j := range jobs {
		if err := existing.add(j); err != nil {
			return nil, err
		}
		files = append(files, j.files...)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s: no document there has anything to generate", strings.Join(paths, ", "))
	}
	if overview := packageComment(dir, pkg); !existing.handWritten && slices.ContainsFunc(jobs, func(j *job) bool { return !j.named }) &&
		!slices.ContainsFunc(files, func(f File) bool { return f.Path == overview.Path }) {
		files = append(files, overview)
	}
	return files, nil
}

// packageComment introduces a package that is made from a folder of documents and nothing else.
func packageComment(dir, pkg string) File {
	doc := comment{}.say("Package %s holds distributions and functions that ergo generated from proved formulas. "+
		"Each doc comment gives the formula, its conditions and the error that was measured.", pkg).
		say("A log-density is −Inf outside the support, and the limit at its ends. A moment that diverges is +Inf. " +
			"A result that is undefined, not unique or outside its proved cases is NaN.")
	return File{filepath.Join(dir, "package_ergo.go"), fmt.Appendf(nil, "%s. DO NOT EDIT.\n\n//%s\npackage %s\n",
		generatedBy, strings.Join(doc[:len(doc)-1], "\n//"), pkg)}
}

// A job is one document and what became of it.
type job struct {
	path       string
	named      bool // by the user, and not found in a directory
	code, test string
	files      []File
	warnings   []document.Warning
	err        error
}

func listJobs(paths []string, dir string) ([]*job, error) {
	var jobs []*job
	seen := map[string]bool{}
	add := func(path string, named bool) {
		if clean := filepath.Clean(path); !seen[clean] {
			seen[clean], jobs = true, append(jobs, &job{path: path, named: named})
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			add(path, true) // reading it will tell what is wrong
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && document.Recognized(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
				add(filepath.Join(path, entry.Name()), false)
			}
		}
	}
	writers := map[string]string{}
	for _, j := range jobs {
		// The go command ignores a file whose name starts with a dot or an underscore, reads what
		// follows a dot as the extension, and refuses a module that has most other signs in a name.
		stem := strings.TrimSuffix(filepath.Base(j.path), filepath.Ext(j.path))
		stem = cmp.Or(strings.Join(strings.FieldsFunc(strings.TrimLeftFunc(stem, notAlphanumeric), func(r rune) bool {
			return notAlphanumeric(r) && r != '-'
		}), "_"), "model")
		j.code, j.test = filepath.Join(dir, stem+"_ergo.go"), filepath.Join(dir, stem+"_ergo_test.go")
		if other, ok := writers[strings.ToLower(j.code)]; ok {
			return nil, fmt.Errorf("%s and %s would both write %s: rename one", other, j.path, j.code)
		}
		writers[strings.ToLower(j.code)] = j.path
	}
	return jobs, nil
}

func (j *job) run(pkg string, opt Options) ([]File, error) {
	doc, err := document.Read(j.path, opt.Reading)
	if !j.named && errors.Is(err, document.ErrEmpty) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	j.warnings = doc.Warnings
	m, err := model.Build(doc, check.Options{Rules: opt.Rules})
	if err != nil {
		return nil, &UnprovedError{err}
	}
	if len(m.Distributions)+len(m.Funcs) == 0 {
		if j.named {
			return nil, &UnprovedError{fmt.Errorf("%s:1:1: nothing to generate: declare a density, or put <!-- ergo: func Name --> before a formula", j.path)}
		}
		return nil, nil
	}
	code, tests, err := render(m, pkg)
	return []File{{j.code, code}, {j.test, tests}}, err
}
