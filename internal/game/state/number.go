package state

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"reflect"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// number is any Go number, with integers kept exact. The zero number is the integer 0.
type number struct {
	// isFloat says whether the value is in float. If not, it is in small or large.
	isFloat bool
	float   float64
	small   int64
	// large is set, in place of small, for an integer outside the range of an int64.
	large *big.Int
}

func floatNumber(f float64) number { return number{isFloat: true, float: f} }

func bigNumber(i *big.Int) number {
	if i.IsInt64() {
		return number{small: i.Int64()}
	}
	return number{large: i}
}

// literalNumber converts a number that a condition has written out.
func literalNumber(parsed expr.Number) number {
	if parsed.Integer != nil {
		return bigNumber(parsed.Integer)
	}
	return floatNumber(parsed.Float)
}

// parseNumber reads a Go or JSON number.
func parseNumber(text string) (number, bool) {
	parsed, ok := expr.ParseNumber(text)
	return literalNumber(parsed), ok
}

// numberOf converts v, if it is an integer or a float.
func numberOf(v reflect.Value) (number, bool) {
	switch {
	case v.CanInt():
		return number{small: v.Int()}, true
	case v.CanUint() && v.Uint() <= math.MaxInt64:
		return number{small: int64(v.Uint())}, true
	case v.CanUint():
		return bigNumber(new(big.Int).SetUint64(v.Uint())), true
	case v.Kind() == reflect.Float32:
		// A float32 is widened by way of its shortest decimal, so that it prints as 0.1
		// and equals the 0.1 in a condition.
		decimal := strconv.FormatFloat(v.Float(), 'g', -1, 32)
		f, _ := strconv.ParseFloat(decimal, 64)
		return floatNumber(f), true
	case v.CanFloat():
		return floatNumber(v.Float()), true
	}
	return number{}, false
}

// String uses an exponent for the same floats as encoding/json does.
func (n number) String() string {
	if n.large != nil {
		return n.large.String()
	}
	if !n.isFloat {
		return strconv.FormatInt(n.small, 10)
	}
	size := math.Abs(n.float)
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(n.float, 'e', -1, 64)
	}
	return strconv.FormatFloat(n.float, 'f', -1, 64)
}

func (n number) isFinite() bool { return !math.IsNaN(n.float) && !math.IsInf(n.float, 0) }

// hasFraction reports whether n is not a whole number.
func (n number) hasFraction() bool { return n.isFloat && n.float != math.Trunc(n.float) }

// asBig converts an integer. The caller must not change the result.
func (n number) asBig() *big.Int {
	if n.large != nil {
		return n.large
	}
	return big.NewInt(n.small)
}

func (n number) asFloat() float64 {
	switch {
	case n.isFloat:
		return n.float
	case n.large != nil:
		f, _ := n.large.Float64()
		return f
	}
	return float64(n.small)
}

// compare orders two numbers as cmp.Compare does. ordered is false if either is NaN.
func (n number) compare(m number) (order int, ordered bool) {
	switch {
	case n.isFloat || m.isFloat:
		a, b := n.asFloat(), m.asFloat()
		return cmp.Compare(a, b), !math.IsNaN(a) && !math.IsNaN(b)
	case n.large != nil || m.large != nil:
		return n.asBig().Cmp(m.asBig()), true
	}
	return cmp.Compare(n.small, m.small), true
}

func (n number) equals(m number) bool {
	order, ordered := n.compare(m)
	return ordered && order == 0
}

func (n number) less(m number) bool {
	order, ordered := n.compare(m)
	return ordered && order < 0
}

// negated returns 0 - n, which unlike -n is never the float -0.
func (n number) negated() number {
	if n.isFloat {
		return floatNumber(0 - n.float)
	}
	return bigNumber(new(big.Int).Neg(n.asBig()))
}

// apply does arithmetic. As in Go, dividing integers drops the remainder;
// unlike Go, integers do not overflow.
func (n number) apply(operator string, m number) (number, error) {
	if n.isFloat || m.isFloat {
		return floatNumber(applyToFloats(n.asFloat(), operator, m.asFloat())), nil
	}
	a, b := n.asBig(), m.asBig()
	divides := operator == "/" || operator == "%"
	if divides && b.Sign() == 0 {
		return number{}, errors.New("division by zero")
	}
	result := new(big.Int)
	switch operator {
	case "+":
		result.Add(a, b)
	case "-":
		result.Sub(a, b)
	case "*":
		result.Mul(a, b)
	case "/":
		result.Quo(a, b)
	default:
		result.Rem(a, b)
	}
	return bigNumber(result), nil
}

func applyToFloats(a float64, operator string, b float64) float64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	default:
		return math.Mod(a, b)
	}
}
