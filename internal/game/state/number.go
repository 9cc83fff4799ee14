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

// number is any Go number, with integers kept exact.
type number struct {
	isFloat bool
	float   float64
	small   int64
	large   *big.Int // Set, in place of small, outside the range of an int64.
}

func floatNumber(f float64) number { return number{isFloat: true, float: f} }

func bigNumber(i *big.Int) number {
	if i.IsInt64() {
		return number{small: i.Int64()}
	}
	return number{large: i}
}

func numberOf(v reflect.Value) (number, bool) {
	switch {
	case v.CanInt():
		return number{small: v.Int()}, true
	case v.CanUint() && v.Uint() <= math.MaxInt64:
		return number{small: int64(v.Uint())}, true
	case v.CanUint():
		return bigNumber(new(big.Int).SetUint64(v.Uint())), true
	case v.Kind() == reflect.Float32:
		// By way of its shortest decimal, so that a float32 prints as 0.1 and
		// equals the 0.1 in a condition.
		f, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
		return floatNumber(f), true
	case v.CanFloat():
		return floatNumber(v.Float()), true
	}
	return number{}, false
}

// parseNumber reads a Go or JSON number. A leading zero does not mean octal.
func parseNumber(text string) (number, bool) {
	parsed, ok := expr.ParseNumber(text)
	return literalNumber(parsed), ok
}

func literalNumber(parsed expr.Number) number {
	if parsed.Integer != nil {
		return bigNumber(parsed.Integer)
	}
	return floatNumber(parsed.Float)
}

func (n number) String() string {
	switch abs := math.Abs(n.float); {
	case n.large != nil:
		return n.large.String()
	case !n.isFloat:
		return strconv.FormatInt(n.small, 10)
	case abs != 0 && (abs < 1e-6 || abs >= 1e21):
		return strconv.FormatFloat(n.float, 'e', -1, 64)
	}
	return strconv.FormatFloat(n.float, 'f', -1, 64)
}

func (n number) finite() bool { return !math.IsNaN(n.float) && !math.IsInf(n.float, 0) }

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

// compare orders two numbers. NaN has no order.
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

var errDivision = errors.New("division by zero")

// apply does arithmetic. As in Go, dividing integers drops the remainder;
// unlike Go, integers do not overflow.
func (n number) apply(op string, m number) (number, error) {
	if n.isFloat || m.isFloat {
		a, b := n.asFloat(), m.asFloat()
		switch op {
		case "+":
			return floatNumber(a + b), nil
		case "-":
			return floatNumber(a - b), nil
		case "*":
			return floatNumber(a * b), nil
		case "/":
			return floatNumber(a / b), nil
		}
		return floatNumber(math.Mod(a, b)), nil
	}
	a, b, out := n.asBig(), m.asBig(), new(big.Int)
	switch {
	case op == "+":
		out.Add(a, b)
	case op == "-":
		out.Sub(a, b)
	case op == "*":
		out.Mul(a, b)
	case b.Sign() == 0:
		return number{}, errDivision
	case op == "/":
		out.Quo(a, b)
	default:
		out.Rem(a, b)
	}
	return bigNumber(out), nil
}
