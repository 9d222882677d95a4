package report

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/document"
)

var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes each finding as a workflow command, which GitHub Actions shows beside the line.
func GitHub(w io.Writer, f File, strict bool) error {
	for _, finding := range f.Findings(strict) {
		at := finding.Span
		place := fmt.Sprintf("line=%d,col=%d,endColumn=%d", at.Line, at.Column, at.EndColumn)
		if at.EndLine > at.Line {
			place = fmt.Sprintf("line=%d,endLine=%d", at.Line, at.EndLine)
		}
		_, err := fmt.Fprintf(w, "::error file=%s,%s,title=ergo%%3A %s::%s\n",
			annotationProperty.Replace(filepath.ToSlash(at.File)), place, finding.Verdict, annotationText.Replace(finding.summary()))
		if err != nil {
			return err
		}
	}
	return nil
}

// An object is a JSON object. SARIF nests too many shapes for each to deserve a type.
type object = map[string]any

// SARIF writes the findings as one SARIF 2.1.0 log, whose rules are the verdicts.
func SARIF(w io.Writer, files []File, strict bool) error {
	var descriptors []object
	for _, v := range verdicts {
		if v != derive.Proved && v != derive.Given {
			descriptors = append(descriptors, object{"id": v, "shortDescription": object{"text": English.meaning(v)}})
		}
	}
	results := []object{}
	for _, f := range files {
		for _, finding := range f.Findings(strict) {
			results = append(results, sarifResult(f, finding))
		}
	}
	encoder := newEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "ergo", "rules": descriptors}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

// Braces are doubled in a SARIF message, and square brackets escaped, since they make placeholders and links.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`)

func sarifResult(f File, finding Finding) object {
	result := object{
		"ruleId":    finding.Verdict,
		"level":     "error",
		"message":   object{"text": sarifEscapes.Replace(finding.summary())},
		"locations": []object{sarifLocation(finding.Span)},
	}
	var related, fixes []object
	for _, later := range finding.Also {
		location := sarifLocation(later.Span)
		location["message"] = object{"text": "the same slip breaks this step"}
		related = append(related, location)
	}
	for _, repair := range finding.Repairs {
		var replacements []object
		for _, edit := range repair.Edits {
			replacements = append(replacements, object{
				"deletedRegion":   sarifRegion(edit.Span),
				"insertedContent": object{"text": f.Source(edit.Span.File).Spell(edit.Text)},
			})
		}
		fixes = append(fixes, object{
			"description":     object{"text": sarifEscapes.Replace(repair.Summary)},
			"artifactChanges": []object{{"artifactLocation": sarifArtifact(repair.Edits[0].Span.File), "replacements": replacements}},
		})
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if fixes != nil {
		result["fixes"] = fixes
	}
	return result
}

func sarifLocation(at document.Span) object {
	return object{"physicalLocation": object{"artifactLocation": sarifArtifact(at.File), "region": sarifRegion(at)}}
}

func sarifRegion(at document.Span) object {
	return object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn}
}

func sarifArtifact(file string) object {
	uri := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{"uri": uri.String()}
}
