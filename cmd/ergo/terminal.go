package main

import (
	"bufio"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/ergo/ergo/derive/report"
)

func isTerminal(file *os.File) bool {
	return os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}

// standardOutput is buffered, and in colour on a terminal unless NO_COLOR is
// set. When its reader goes away, the Go runtime ends the program silently.
func standardOutput() (*bufio.Writer, report.Terminal) {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	return out, report.Terminal{Out: out, Color: os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout)}
}

// A meter shows the progress of a long run on a terminal. It also takes Ctrl-C,
// so that the run ends between two results and never within one, or within the writing of a file.
type meter struct {
	mutex       sync.Mutex
	done, total int
	shown       bool
	finished    chan struct{}
}

func startMeter(total int) *meter {
	m := &meter{total: total, finished: make(chan struct{})}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	var ticks <-chan time.Time
	if isTerminal(os.Stderr) {
		ticks = time.Tick(time.Second)
	}
	go func() {
		defer signal.Stop(interrupts)
		for seconds := 1; ; seconds++ {
			select {
			case <-m.finished:
				return
			case s := <-interrupts:
				signal.Stop(interrupts) // a second one stops even a write that is blocked
				m.mutex.Lock()
				m.clear()
				fmt.Fprintf(os.Stderr, "ergo: stopped after %d of %d files\n", m.done, m.total)
				os.Exit(128 + int(s.(syscall.Signal)))
			case <-ticks:
				m.mutex.Lock()
				if m.shown = m.done < m.total; m.shown {
					fmt.Fprintf(os.Stderr, "\rchecked %d of %d files, %d s", m.done, m.total, seconds)
				}
				m.mutex.Unlock()
			}
		}
	}()
	return m
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		m.shown = false
	}
}

// advance counts a file, and runs print with the meter out of the way.
func (m *meter) advance(print func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.clear()
	print()
	m.done++
}

func (m *meter) stop() { close(m.finished) }
