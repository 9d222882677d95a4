package derive_test

import (
	"fmt"

	"github.com/google/go-cmp/cmp"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr/latex"
)

func ExampleProve() {
	result, err := derive.Prove(`\Gamma(a+2) = a(a+1)\Gamma(a)`, `a > 0`)
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Verdict, "by", result.Theorem.Rules()[0].Name("en"))

	result, _ = derive.Prove(`\Gamma(a+2) = (a+1)\Gamma(a)`, `a > 0`)
	fmt.Println(result.Verdict, result.Witness)
	// Output:
	// proved by Gamma recurrence
	// wrong at a = 2 the left side is 6, the right side is 3
}

func ExampleProver_Evaluate() {
	mean := latex.MustParse(`\int_1^\infty x \frac{a}{x^{a+1}} \, dx`)
	value, result := derive.Prover{}.Evaluate(mean, latex.MustParse(`a > 0`))
	fmt.Println(latex.Format(value), "where", latex.Format(result.Conditions[0]))

	// go-cmp compares terms as they are written.
	fmt.Println(cmp.Equal(value, latex.MustParse(`\frac{a}{a-1}`)))
	// Output:
	// \frac{a}{a - 1} where a > 1
	// true
}
