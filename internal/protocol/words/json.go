package words

import (
	"bytes"
	"encoding/json"
)

// JSON is like json.Marshal, but leaves <, > and & as they are, so that a condition such
// as "a < b" stays readable.
func JSON(value any) (json.RawMessage, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), nil
}

// JSONOrNil is JSON for a value that is sure to encode. For any other it returns nil.
func JSONOrNil(value any) json.RawMessage {
	data, _ := JSON(value)
	return data
}
