// Package fix applies the repairs that the checker has proved.
//
// A repair is applied only when no other edit as small would do, and only if
// the repaired file reads back. Every other byte is kept, and so are the
// encoding, the line ends and the permissions. A file is replaced whole or not at all.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/report"
)

// A Plan is what can be repaired in a document, and what must be left to its author.
type Plan struct {
	Repaired, Left []report.Finding

	file    *document.Source
	changes []change // one for each file that a repair touches
}

// A change is the new content of one file.
type change struct {
	source *document.Source
	text   string
	data   []byte
}

// New plans the repairs of a checked document. It writes nothing.
func New(f report.File) (*Plan, error) {
	plan := &Plan{file: f.Sources[0]}
	edits := map[string][]document.Edit{}
	for _, finding := range f.Findings(false) {
		if len(finding.Repairs) != 1 || slices.ContainsFunc(finding.Repairs[0].Edits, func(e check.Edit) bool { return clashes(e.Span, edits[e.Span.File]) }) {
			plan.Left = append(plan.Left, finding)
			continue
		}
		plan.Repaired = append(plan.Repaired, finding)
		for _, e := range finding.Repairs[0].Edits {
			edits[e.Span.File] = append(edits[e.Span.File], document.Edit(e))
		}
	}
	for _, source := range f.Sources {
		if edits[source.Name] == nil {
			continue
		}
		text, data, err := source.Edited(edits[source.Name]...)
		if err == nil {
			_, err = document.Parse(source.Name, []byte(text), document.Options{})
		}
		if err != nil {
			return nil, fmt.Errorf("cannot repair %s: %w", source.Name, err)
		}
		plan.changes = append(plan.changes, change{source, text, data})
	}
	return plan, nil
}

// clashes reports whether an edit at span would touch one already planned.
func clashes(span document.Span, planned []document.Edit) bool {
	return slices.ContainsFunc(planned, func(e document.Edit) bool { return e.Span.Start <= span.End && span.Start <= e.Span.End })
}

// Result is the document's own file after the repairs, as it would be stored.
func (p *Plan) Result() []byte {
	if len(p.changes) > 0 && p.changes[0].source == p.file {
		return p.changes[0].data
	}
	return p.file.Data
}

// Diff shows the repairs as a unified diff, in UTF-8.
func (p *Plan) Diff() string {
	var patch []byte
	for _, c := range p.changes {
		name := filepath.ToSlash(c.source.Name)
		patch = append(patch, diff.Diff(name+".orig", []byte(c.source.Text), name, []byte(c.text))...)
	}
	return string(patch)
}

// Write replaces each file that a repair touches, unless it has changed since
// it was read. A symbolic link stays a link.
func (p *Plan) Write() error {
	for _, c := range p.changes {
		if err := c.write(); err != nil {
			return err
		}
	}
	return nil
}

func (c change) write() error {
	path, err := filepath.EvalSymlinks(c.source.Name)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only, so it is not repaired", c.source.Name)
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, c.source.Data) {
		return errors.Join(err, fmt.Errorf("%s has changed since it was read, so it is not repaired", c.source.Name))
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".ergo-fix-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(c.data)
	if err = errors.Join(err, draft.Chmod(info.Mode().Perm()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
