package report

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
)

func checked(t *testing.T, text string) File {
	t.Helper()
	doc, err := document.Parse("doc.md", []byte(text), document.Options{})
	require.NoError(t, err)
	return File{doc, check.Document(doc, check.Options{})}
}

func pageOf(t *testing.T, lang Language, files ...File) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, HTML(&b, files, lang))
	return b.String()
}

const (
	betaDensity = `Let $a > 0$ and $b > 0$. For $0 < p < 1$,
$$ \mathrm{Beta}(p \mid a, b) = \frac{p^{a-1} (1-p)^{b-1}}{\mathrm{B}(a, b)} $$
`
	betaUpdate = `Let $h > 0$ and $t > 0$ count heads and tails. Then
$$ p^h (1-p)^t \mathrm{Beta}(p \mid a, b) \propto \mathrm{Beta}(p \mid a + h, b + t) $$
`
)

func TestPlotsMarkMeanAndMode(t *testing.T) {
	for text, want := range map[string][]string{
		betaDensity: {"mean 0.286", "mode 0.2"}, // 2/7 and 1/5, at a = 2 and b = 5
		`Let $\lambda > 0$. For $k \in \mathbb{N}_0$, $$\mathrm{Poisson}(k \mid \lambda) = \frac{\lambda^k e^{-\lambda}}{k!}$$`: {"mean 2", "mode 1, 2"},
		`Let $r > 0$. For $x > 0$, $$\mathrm{Exp}(x \mid r) = r e^{-r x}$$`:                                                     {"mean 0.5", "mode 0"},
		`Let $r > 0$. For $x > 0$, $$\mathrm{Half}(x \mid r) = r e^{-2 r x}$$`:                                                  nil,
	} {
		var labels []string
		for _, match := range regexp.MustCompile(`dy="-4">([^<]+)<`).FindAllStringSubmatch(pageOf(t, English, checked(t, text)), -1) {
			labels = append(labels, match[1])
		}
		assert.Equal(t, want, labels, text)
	}
}

func TestUpdateShowsPriorAndPosterior(t *testing.T) {
	own, fromLibrary := betaDensity+betaUpdate, "Let $a > 0$, $b > 0$ and $0 < p < 1$. "+betaUpdate
	for _, text := range []string{own, fromLibrary} {
		page := pageOf(t, Japanese, checked(t, text))
		assert.Equal(t, 1, strings.Count(page, `<path class="posterior"`), text)
		assert.Contains(t, page, "事前分布")
	}
}

// probe loads the report in a frame, opens a step as a reader would, and writes down what it sees.
const probe = `<!DOCTYPE html><pre></pre><iframe src="/report" width="%d" height="800" onload="
const page = this.contentDocument, find = s => page.querySelector(s), step = find('details.proved');
const rule = step.querySelector('li'), hidden = !rule.checkVisibility();
step.querySelector('summary').click();
const [top, bottom] = [...find('summary mfrac').children].map(e => e.getBoundingClientRect());
document.querySelector('pre').textContent = JSON.stringify({
	fits: page.documentElement.scrollWidth <= page.documentElement.clientWidth,
	typeset: top.bottom <= bottom.top,
	opens: hidden && rule.checkVisibility(),
	slipShown: find('details.wrong .why').checkVisibility(),
	changeShaded: getComputedStyle(find('math .changed')).backgroundColor != 'rgba(0, 0, 0, 0)',
	plotted: find('path.density').getBoundingClientRect().width > 200,
	inert: !find('img, script') && this.contentWindow.performance.getEntriesByType('resource').length == 0,
})"></iframe>`

func TestPageInBrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium on PATH, and not -short")
	}
	long := strings.Repeat("w + ", 60)
	page := pageOf(t, English, checked(t, betaDensity+"\nExpanding <img src=x> gives $$2(y+1) = 2y + 2 = 2y + 3$$ and $"+long+"w = 61 w$."))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/report" {
			fmt.Fprint(w, page)
		} else {
			fmt.Fprintf(w, probe, map[string]int{"/phone": 360, "/desktop": 1280}[r.URL.Path])
		}
	}))
	defer server.Close()
	for _, screen := range []string{"/phone", "/desktop"} {
		flags := []string{
			"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
			"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", server.URL + screen,
		}
		if os.Geteuid() == 0 { // Chromium's sandbox does not start as root
			flags = append(flags, "--no-sandbox")
		}
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		dom, err := exec.CommandContext(ctx, browser, flags...).Output()
		cancel()
		require.NoError(t, err)
		var seen map[string]bool
		_, result, _ := strings.Cut(string(dom), "<pre>")
		require.NoError(t, json.NewDecoder(strings.NewReader(html.UnescapeString(result))).Decode(&seen), "%s", dom)
		assert.Equal(t, map[string]bool{
			"fits": true, "typeset": true, "opens": true, "slipShown": true, "changeShaded": true, "plotted": true, "inert": true,
		}, seen, screen)
	}
}
