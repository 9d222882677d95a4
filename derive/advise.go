package derive

import (
	"github.com/ergo/ergo/derive/internal/integral"
	"github.com/ergo/ergo/derive/internal/series"
	"github.com/ergo/ergo/rules"
)

// advise hands each of the kernel's goals to the tactics for its kind. Each ignores the goals of another.
func advise(goal *rules.Goal) {
	integral.Advise(goal)
	series.Advise(goal)
}
