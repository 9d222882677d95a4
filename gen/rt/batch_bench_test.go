package rt

import (
	"math"
	"testing"
)

func BenchmarkBatch(b *testing.B) {
	const n = 4096
	dst, xs, counts, rows := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, 10*n)
	for i := range xs {
		xs[i], counts[i] = 0.2+0.2*float64(i)/n, float64(i*i%41)
		for k := range 10 {
			rows[10*i+k] = 0.1 + float64(1-k%2*2)*(xs[i]-0.3)/4
		}
	}
	level := func(float64) float64 { return 1 }
	inf := math.Inf(1)
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"square", func() { Curve{Low: -inf, High: inf, Square: SquareTerm{-0.5, 0.3, 2}}.Eval(dst, xs, level) }},
		{"one log", func() { Curve{High: inf, Slope: -20, Logs: []LogTerm{{6, 0, 0}}}.Eval(dst, xs, level) }},
		{"two logs", func() { Curve{High: 1, Logs: []LogTerm{{12, 0, 0}, {30, 1, 0}}}.Eval(dst, xs, level) }},
		{"two heavy logs", func() { Curve{High: 1, Logs: []LogTerm{{1200, 0, 0}, {3000, 1, 0}}}.Eval(dst, xs, level) }},
		{"counts", func() { Counts(dst, counts, level) }},
		{"simplex of 10", func() {
			Simplex(dst, rows, []float64{5, 6, 7, 8, 9, 5, 6, 7, 8, 9}, -1, func([]float64) float64 { return 20 })
		}},
		{"log and exp", func() {
			var u Lanes
			for batch := NewBatch(dst, xs, 0, inf); batch.Next(); {
				batch.Store(u.Load(&batch).Log().Scale(2).Exp(), level)
			}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/n, "ns/value")
		})
	}
}
