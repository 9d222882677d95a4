package showcase_test

import (
	"fmt"
	"log"

	"github.com/ergo/ergo/generated/dist"
)

// Three heads in three tosses: maximum likelihood concludes that the coin never shows tails.
func Example_maximumLikelihood() {
	coin, err := dist.FitBernoulli([]float64{1, 1, 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("heads:", coin.Mean())
	fmt.Println("tails:", coin.Prob(0))
	// Output:
	// heads: 1
	// tails: 0
}

// A Beta(2, 2) prior tempers that.
func Example_prior() {
	prior, err := dist.NewBeta(2, 2)
	if err != nil {
		log.Fatal(err)
	}
	posterior, err := prior.UpdateBinomial(3, 3)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("posterior: Beta(%v, %v)\n", posterior.Alpha(), posterior.Beta())
	fmt.Printf("heads next time: %.3f\n", posterior.Mean())
	fmt.Printf("most probable bias: %.3f\n", posterior.Mode())
	// Output:
	// posterior: Beta(5, 2)
	// heads next time: 0.714
	// most probable bias: 0.800
}

// A face of a die that was never seen gets no probability from the counts, but some from a prior.
func Example_counts() {
	counts := []float64{3, 0, 1}
	die, err := dist.FitCategoricalCounts(counts)
	if err != nil {
		log.Fatal(err)
	}
	prior, err := dist.NewDirichlet([]float64{2, 2, 2})
	if err != nil {
		log.Fatal(err)
	}
	posterior, err := prior.UpdateMultinomial(4, counts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n%.2f\n", die.P(), posterior.Mean(nil))
	// Output:
	// [0.75 0.00 0.25]
	// [0.50 0.20 0.30]
}

// A batch may overwrite its inputs.
func Example_batch() {
	waits, err := dist.NewExponential(1)
	if err != nil {
		log.Fatal(err)
	}
	xs := []float64{0.5, 2, -1}
	waits.LogProbs(xs, xs)
	fmt.Println(xs)
	// Output: [-0.5 -2 -Inf]
}
