package expr

import (
	"encoding/json"
	"errors"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Number is a number as a condition writes it.
type Number struct {
	// Integer is the exact value of a number that is written as an integer, of any size.
	Integer *big.Int
	// Float is the value if Integer is nil.
	Float float64
}

// ParseNumber reads a Go or JSON number. A leading zero does not mean octal.
func ParseNumber(text string) (Number, bool) {
	// Base 0 accepts the prefixes such as 0x. It comes second, as it reads 010 as 8.
	for _, base := range []int{10, 0} {
		if integer, ok := new(big.Int).SetString(text, base); ok {
			return Number{Integer: integer}, true
		}
	}
	float, err := strconv.ParseFloat(text, 64)
	return Number{Float: float}, err == nil
}

// cutNumber splits a text that starts with a digit or a dot where the number ends. Letters
// count as part of it, so that 1x is reported as one bad number.
func cutNumber(text string) (number, rest string) {
	isHex := strings.HasPrefix(text, "0x")
	for end := 1; end < len(text); end++ {
		c := rune(text[end])
		inWord := c < utf8.RuneSelf && isNameRune(c)
		afterExponent := !isHex && (text[end-1] == 'e' || text[end-1] == 'E')
		isExponentSign := afterExponent && (c == '+' || c == '-')
		if c != '.' && !inWord && !isExponentSign {
			return text[:end], text[end:]
		}
	}
	return text, ""
}

// DecodeJSON reads a text that is one JSON value. Its numbers become json.Number, which
// keeps them exact.
func DecodeJSON(text string) (any, error) {
	// A Decoder alone would accept anything after the first value.
	if !json.Valid([]byte(text)) {
		return nil, errors.New("not JSON")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var decoded any
	err := decoder.Decode(&decoded)
	return decoded, err
}
