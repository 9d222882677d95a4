package derive

import "github.com/ergo/ergo/rules"

// advise hands each of the kernel's goals to the tactics for its kind.
func advise(goal *rules.Goal) {
}
