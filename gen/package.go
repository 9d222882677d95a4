package gen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// A goPackage is what a directory holds besides the files being generated.
type goPackage struct {
	name        string
	handWritten bool              // a file in it was not written by ergo gen
	declared    map[string]string // the file that declares each name
}

func readPackage(dir string, jobs []*job) (*goPackage, error) {
	p := &goPackage{declared: map[string]string{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var formerName string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		ours := slices.ContainsFunc(jobs, func(j *job) bool { return path == j.code || path == j.test })
		if built, _ := build.Default.MatchFile(dir, entry.Name()); !ours && (!built || filepath.Ext(path) != ".go" || entry.IsDir()) {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if ours && len(data) > 0 && !bytes.HasPrefix(data, []byte(generatedBy)) {
			return nil, fmt.Errorf("%s was not written by ergo gen: move it, or rename the document", path)
		}
		// A file that does not parse is the compiler's to report; what did parse still counts.
		file, _ := parser.ParseFile(token.NewFileSet(), path, data, parser.SkipObjectResolution)
		switch name := file.Name.Name; {
		case name == "" || strings.HasSuffix(name, "_test"):
		case ours:
			formerName = name
		default:
			p.name, p.handWritten = name, p.handWritten || !bytes.HasPrefix(data, []byte(generatedBy))
			for _, name := range declarations(file) {
				p.declared[name] = path
			}
		}
	}
	p.name = cmp.Or(p.name, formerName)
	return p, nil
}

// add puts a job's files in the package, unless they declare a name that it has.
func (p *goPackage) add(j *job) error {
	for _, f := range j.files {
		file, err := parser.ParseFile(token.NewFileSet(), f.Path, f.Data, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, name := range declarations(file) {
			switch other, ok := p.declared[name]; {
			case ok && strings.HasSuffix(other, "_ergo.go"):
				return fmt.Errorf("%s would declare %s, as %s does: rename one of them, or delete that file and its test if its document is gone", j.path, name, other)
			case ok:
				return fmt.Errorf("%s would declare %s, as %s does: rename one of them", j.path, name, other)
			}
			p.declared[name] = j.path
		}
	}
	return nil
}

// declarations lists the package-level names of a file.
func declarations(file *ast.File) []string {
	var names []string
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Recv == nil {
				names = append(names, d.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, s.Name.Name)
				case *ast.ValueSpec:
					names = append(names, mapped(s.Names, (*ast.Ident).String)...)
				}
			}
		}
	}
	return names
}

func notAlphanumeric(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func packageNameFor(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	name := strings.ToLower(strings.Join(strings.FieldsFunc(filepath.Base(dir), notAlphanumeric), ""))
	if !token.IsIdentifier(name) || name == "main" {
		return "pkg" + name
	}
	return name
}

// Stale lists the paths of the files whose contents on disk are missing or differ.
// Line ends do not count, since git may change them on checkout.
func Stale(files []File) []string {
	var stale []string
	for _, f := range files {
		if data, err := os.ReadFile(f.Path); err != nil || !bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), f.Data) {
			stale = append(stale, f.Path)
		}
	}
	return stale
}

// Write replaces the files that are stale. It first writes all of them under other
// names and only then renames them, so a full disk leaves the old ones whole.
func Write(files []File) error {
	stale := Stale(files)
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !slices.Contains(stale, f.Path) })
	drafts := mapped(files, func(f File) string {
		return filepath.Join(filepath.Dir(f.Path), fmt.Sprintf(".%s.%d", filepath.Base(f.Path), os.Getpid()))
	})
	defer func() {
		for _, draft := range drafts {
			os.Remove(draft) // gone already if it was renamed
		}
	}()
	for i, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(drafts[i], f.Data, 0o666); err != nil {
			return err
		}
	}
	for i, f := range files {
		if err := os.Rename(drafts[i], f.Path); err != nil {
			return err
		}
	}
	return nil
}
