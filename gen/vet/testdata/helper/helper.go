package helper

import "math"

const Tau = 2 * math.Pi

func Square(x float64) float64 { return times(x, x) }

func times(a, b float64) float64 { return a * b }
