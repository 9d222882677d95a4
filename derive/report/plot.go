package report

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// A plot is what the page's SVG draws, in its coordinates.
type (
	plot struct {
		Description  string
		Caption      template.HTML
		Curves       []plotCurve
		Ticks, Marks []plotMark
	}
	plotCurve struct{ Class, Legend, Path string }
	plotMark  struct {
		Class, Label string
		X, Y, LabelX int
	}
)

// The area within the axes. The axis in page.html is its lower edge.
const plotLeft, plotRight, plotTop, plotBottom = 20, 400, 50, 190

// A frame maps a window of the plane onto that area.
type frame struct{ from, to, peak float64 }

func (f frame) x(x float64) float64 { return plotLeft + (plotRight-plotLeft)*(x-f.from)/(f.to-f.from) }
func (f frame) y(y float64) float64 { return plotBottom - (plotBottom-plotTop)*y/f.peak }

func frameOf(curves ...*curve) frame {
	f := frame{from: math.Inf(1), to: math.Inf(-1)}
	for _, c := range curves {
		margin := (c.xs[len(c.xs)-1] - c.xs[0]) / 50
		if c.discrete {
			margin = 0.6
		}
		f = frame{min(f.from, c.xs[0]-margin), max(f.to, c.xs[len(c.xs)-1]+margin), max(f.peak, slices.Max(c.ys)/c.total())}
	}
	return f
}

// path outlines the area under a curve, or its bars, scaled to a total of 1.
func (f frame) path(c *curve) string {
	var b strings.Builder
	if !c.discrete {
		fmt.Fprintf(&b, "M%.1f %d", f.x(c.xs[0]), plotBottom)
	}
	total := c.total()
	for i, x := range c.xs {
		if y := f.y(c.ys[i] / total); c.discrete {
			fmt.Fprintf(&b, "M%.1f %dV%.1fH%.1fV%[2]d", f.x(x-0.35), plotBottom, y, f.x(x+0.35))
		} else {
			fmt.Fprintf(&b, "L%.1f %.1f", f.x(x), y)
		}
	}
	if !c.discrete {
		fmt.Fprintf(&b, "V%d", plotBottom)
	}
	return b.String()
}

// ticks are at most seven multiples of 1, 2 or 5 times a power of ten.
func (f frame) ticks(whole bool) []plotMark {
	step := math.Pow(10, math.Floor(math.Log10((f.to-f.from)/7)))
	if whole {
		step = max(step, 1)
	}
	for _, factor := range []float64{2, 2.5, 2} {
		if (f.to-f.from)/step > 7 {
			step *= factor
		}
	}
	var ticks []plotMark
	for n := math.Ceil(f.from / step); n*step <= f.to; n++ {
		ticks = append(ticks, plotMark{X: int(math.Round(f.x(n * step))), Label: f.number(n * step)})
	}
	return ticks
}

// number rounds x to about a thousandth of the window.
func (f frame) number(x float64) string {
	scale := math.Pow(10, 3-math.Floor(math.Log10(f.to-f.from)))
	return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'g', 6, 64)
}

func (f frame) mark(class, label string, x float64, top int) plotMark {
	const halfLabel = 50
	at := int(math.Round(f.x(x)))
	return plotMark{Class: class, Label: label, X: at, Y: top, LabelX: min(max(at, halfLabel), plotRight+plotLeft-halfLabel)}
}

func drawDensity(c *curve, caption template.HTML, lang Language) plot {
	f := frameOf(c)
	p := plot{Description: lang.pick("The distribution", "分布"), Caption: caption, Ticks: f.ticks(c.discrete)}
	p.Curves = []plotCurve{{Class: "density", Path: f.path(c)}}
	if mean, found := c.mean(); found {
		p.Marks = append(p.Marks, f.mark("mean", lang.pick("mean ", "平均 ")+f.number(mean), mean, plotTop-32))
	}
	modes := slices.DeleteFunc(c.modes(), func(x float64) bool { return math.IsInf(x, 0) })
	var numbers []string
	for i, mode := range modes {
		label := ""
		if numbers = append(numbers, f.number(mode)); i == len(modes)-1 {
			label = lang.pick("mode ", "最頻値 ") + strings.Join(numbers, ", ")
		}
		p.Marks = append(p.Marks, f.mark("mode", label, mode, plotTop-12))
	}
	return p
}

func drawUpdate(prior, posterior *curve, caption template.HTML, lang Language) plot {
	f := frameOf(prior, posterior)
	return plot{
		Description: lang.pick("The prior and the posterior", "事前分布と事後分布"), Caption: caption, Ticks: f.ticks(prior.discrete),
		Curves: []plotCurve{
			{"prior", lang.pick("╌ prior", "╌ 事前分布"), f.path(prior)},
			{"posterior", lang.pick("— posterior", "— 事後分布"), f.path(posterior)},
		},
	}
}

func caption(at refute.Point, form string, lang Language) template.HTML {
	runs := listed(at.Assignments(), lang, func(a refute.Assignment) run { return texRun(latex.Env{}, a.Name+" = "+a.Value) })
	if len(runs) == 0 {
		return ""
	}
	if form != "" {
		runs = append(runs, words(" ("+form+")"))
	}
	return inlineHTML(slices.Concat([]run{words(lang.pick("An example, at ", "例："))}, runs)...)
}
