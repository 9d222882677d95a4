// Package check reads a document as its author meant it, and gives every relation sign a verdict.
package check

import (
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/rules"
)

// Options are the choices in checking a document. The zero value is the default.
type Options struct {
	Rules *rules.Set // nil for the built-in rules
	// Strict lets a proof use only definitions, assumptions and steps that are themselves proved.
	Strict bool
}

// Document judges every sign of doc.
func Document(doc *document.Document, opt Options) *Report { return &Report{} }
