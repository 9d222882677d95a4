// Package showcase runs the generator on the library, and holds what is written
// by hand about the result: examples, tests and benchmarks of package dist.
// They live here so that the folder generated can be deleted and made again.
package showcase

//go:generate go run ../../cmd/ergo gen -o ../../generated/dist ../../derive/library/docs
