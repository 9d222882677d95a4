//go:build amd64 && !purego

package rt

var hasAVX2 = detectAVX2()

// detectAVX2 reports whether the processor has AVX2 and FMA, and the system saves their registers.
func detectAVX2() bool {
	const (
		fma, osxsave, avx = 1 << 12, 1 << 27, 1 << 28
		avx2              = 1 << 5
		xmmAndYMM         = 1<<1 | 1<<2
	)
	leaves, _, _ := cpuid(0)
	_, _, features := cpuid(1)
	if leaves < 7 || features&(fma|osxsave|avx) != fma|osxsave|avx || savedState()&xmmAndYMM != xmmAndYMM {
		return false
	}
	_, extended, _ := cpuid(7)
	return extended&avx2 != 0
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func savedState() uint32
