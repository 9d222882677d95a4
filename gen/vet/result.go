package vet

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ergo/ergo/derive/check"
	reader "github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// resultName matches Beta.Variance, notes.md#Beta.Variance and notes.md#Softplus.
var resultName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[^#\\]+#[\w.]+|[A-Z]\w+\.[A-Z]\w+)$`) })

// A document is what one file proves, or why it proves nothing.
type document struct {
	*model.Model
	err error
}

// result is the formula and the conditions of a named result, in its first case.
func (c *checker) result(reference string) (*expr.Term, []*expr.Term, error) {
	file, name, inFile := strings.Cut(reference, "#")
	if !inFile {
		name = reference
	}
	owner, _, _ := strings.Cut(name, ".")
	key := owner
	if inFile {
		key = filepath.Join(c.dir, file)
	}
	doc, ok := c.documents[key]
	if !ok {
		doc.Model, doc.err = c.build(key, !inFile)
		c.documents[key] = doc
	}
	if doc.err != nil {
		return nil, nil, doc.err
	}
	var known []string
	var found *model.Result
	var given []*expr.Term
	offer := func(candidate string, r model.Result, conditions ...[]*expr.Term) {
		if len(r.Indices) == 0 && len(r.Cases) > 0 {
			if known = append(known, candidate); candidate == name {
				found, given = &r, slices.Concat(conditions...)
			}
		}
	}
	for _, f := range doc.Funcs {
		offer(f.Name, f.Result, f.Conditions)
	}
	for _, d := range doc.Distributions {
		inside := []model.Case{{Value: d.LogDensity.Value}}
		offer(d.Name+".LogProb", model.Result{Cases: inside}, d.Conditions, d.Support, d.LogDensity.When)
		offer(d.Name+".Prob", model.Result{Cases: []model.Case{{Value: d.Density}}}, d.Conditions, d.Support, d.LogDensity.When)
		for _, r := range d.Results {
			offer(d.Name+"."+r.Name, r, d.Conditions)
		}
	}
	if found == nil {
		return nil, nil, fmt.Errorf("there is no proved number %s; there are %s", name, strings.Join(known, ", "))
	}
	return found.Cases[0].Value, slices.Concat(given, found.Cases[0].When), nil
}

func (c *checker) build(name string, inLibrary bool) (*model.Model, error) {
	var doc *reader.Document
	var err error
	if inLibrary {
		text, missing := library.Derivation(name)
		if os.IsNotExist(missing) {
			return nil, fmt.Errorf("the library has no %s", name)
		}
		doc, err = reader.Parse(name+".md", text, reader.Options{})
	} else {
		doc, err = reader.Read(name, reader.Options{})
	}
	if err != nil {
		return nil, err
	}
	return model.Build(doc, check.Options{Rules: c.rules})
}
