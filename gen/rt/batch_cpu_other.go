//go:build !amd64 || purego

package rt

const hasAVX2 = false
