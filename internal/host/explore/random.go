package explore

import (
	"math"
	"math/rand/v2"
)

// oneIn returns true once in n calls, on average.
func oneIn(random *rand.Rand, n int) bool { return random.IntN(n) == 0 }

// logUniform returns a number from low to high whose logarithm is uniform, so small numbers are the likelier.
func logUniform(random *rand.Rand, low, high float64) float64 {
	return low * math.Pow(high/low, random.Float64())
}

// pick returns one of items, each as likely as another. items must not be empty.
func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// pickWeighted returns one of items, each as likely as its weight says. items must not be empty.
// It calls weight once for each item, in order.
func pickWeighted[T any](random *rand.Rand, items []T, weight func(T) float64) T {
	chosen := items[0]
	total := 0.0
	for _, item := range items {
		w := weight(item)
		total += w
		if random.Float64()*total < w {
			chosen = item
		}
	}
	return chosen
}
