package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/report"
)

// A checker reads and judges the documents that a command names.
type checker struct {
	reading   document.Options
	judging   check.Options
	stdinName string
	failed    bool // a file could not be read
}

func newChecker(cmd *cobra.Command) *checker {
	c := &checker{}
	readingFlags(cmd, &c.reading)
	cmd.Flags().StringVar(&c.stdinName, "stdin-name", "stdin", "the file `NAME` for standard input, whose extension gives the format")
	return c
}

func readingFlags(cmd *cobra.Command, reading *document.Options) {
	cmd.Flags().StringArrayVar(&reading.Preamble, "preamble", nil, "take macros from `FILE` first (repeatable)")
	cmd.Flags().StringVar(&reading.Encoding, "encoding", "", "read files in `NAME`, such as shift_jis (default UTF-8, or as a byte order mark says)")
}

func warn(w document.Warning) {
	fmt.Fprintln(os.Stderr, report.Printable(fmt.Sprintf("%v: warning: %s", w.Span, w.Message)))
}

// A job is a file to check.
type job struct {
	path  string
	found bool // in a folder, and not named by the user
}

// jobs lists the files named, and the documents in the folders named, each once.
func (c *checker) jobs(paths []string) []job {
	var jobs []job
	seen := map[string]bool{}
	add := func(path string, found bool) {
		if clean := filepath.Clean(path); !seen[clean] {
			seen[clean], jobs = true, append(jobs, job{path, found})
		}
	}
	for _, root := range paths {
		if info, err := os.Stat(root); root == "-" || err != nil || !info.IsDir() {
			add(root, false)
			continue
		}
		found := c.documentsIn(root)
		if len(found) == 0 {
			c.fail(fmt.Errorf("%s: the folder has no Markdown, LaTeX, notebook or text files", root))
		}
		for _, path := range found {
			add(path, true)
		}
	}
	return c.withoutInputs(jobs)
}

func (c *checker) documentsIn(root string) (paths []string) {
	// The walk goes on past what it cannot read, so it returns no error.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil:
			c.fail(fmt.Errorf("%s: %w", root, err))
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case document.Recognized(name) && !strings.HasPrefix(entry.Name(), "."):
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}

// withoutInputs drops each LaTeX file that another inputs, since it is checked there, with the macros that it needs.
func (c *checker) withoutInputs(jobs []job) []job {
	if len(jobs) < 2 {
		return jobs
	}
	covered := map[string]bool{}
	for _, j := range jobs {
		if self := filepath.Clean(j.path); document.IsLaTeX(j.path) && !covered[self] {
			doc, err := document.Read(j.path, document.Options{Encoding: c.reading.Encoding})
			for i := 1; err == nil && i < len(doc.Sources); i++ {
				covered[doc.Sources[i].Name] = true
			}
		}
	}
	return slices.DeleteFunc(jobs, func(j job) bool { return covered[filepath.Clean(j.path)] })
}

func (c *checker) read(path string) (*document.Document, error) {
	if path != "-" {
		return document.Read(path, c.reading)
	}
	data, err := io.ReadAll(io.LimitReader(os.Stdin, document.MaxSize+1))
	if err != nil {
		return nil, err
	}
	return document.Parse(c.stdinName, data, c.reading)
}

func (c *checker) fail(err error) {
	c.failed = true
	complain(errors.New(report.Printable(err.Error())))
}

// each checks the documents on all cores, and hands them to use in the order
// given. A file that cannot be read is reported, and the rest go on.
func (c *checker) each(cmd *cobra.Command, paths []string, use func(report.File) error) (err error) {
	if c.judging.Rules, err = loadRules(cmd); err != nil {
		return err
	}
	// A bad preamble or encoding would fail every file alike, so it is told once.
	if _, err := document.Parse("", []byte("."), c.reading); err != nil {
		return err
	}
	type outcome struct {
		job
		file report.File
		err  error
	}
	jobs := c.jobs(paths)
	meter := startMeter(len(jobs))
	defer meter.stop()
	for o := range inOrder(jobs, func(j job) outcome {
		doc, err := c.read(j.path)
		if err != nil {
			return outcome{job: j, err: err}
		}
		return outcome{job: j, file: report.File{Document: doc, Report: check.Document(doc, c.judging)}}
	}) {
		meter.advance(func() {
			switch {
			case o.found && errors.Is(o.err, document.ErrEmpty):
			case o.path != "-" && !c.judging.Strict && errors.Is(o.err, document.ErrEmpty): // a commit hook names every file
				warn(document.Warning{Span: document.Span{File: o.path, Line: 1, Column: 1}, Message: document.ErrEmpty.Error()})
			case o.err != nil:
				c.fail(o.err)
			default:
				for _, w := range o.file.Warnings {
					warn(w)
				}
				err = use(o.file)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// status is the exit status of a run that printed all its results.
func (c *checker) status(passed bool) error {
	switch {
	case c.failed:
		return errUnreadable
	case !passed:
		return errFindings
	}
	return nil
}

// inOrder does work on all cores, a bounded distance ahead of the results, which it yields in order.
func inOrder[Item, Result any](items []Item, work func(Item) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		cores := runtime.GOMAXPROCS(0)
		queue, busy, stop := make(chan chan Result, 16*cores), make(chan struct{}, cores), make(chan struct{})
		defer close(stop)
		go func() {
			defer close(queue)
			for _, item := range items {
				result := make(chan Result, 1)
				select {
				case queue <- result:
				case <-stop:
					return
				}
				busy <- struct{}{}
				go func() { result <- work(item); <-busy }()
			}
		}()
		for result := range queue {
			if !yield(<-result) {
				return
			}
		}
	}
}
