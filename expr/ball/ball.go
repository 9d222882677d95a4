// Package ball is arithmetic on real numbers with rigorous error bounds.
package ball

// A Ball is a midpoint and a radius.
type Ball struct{}
