package words

import (
	"bytes"
	"encoding/json"
)

// JSON is json.Marshal, but leaves <, > and & as they are.
func JSON(value any) (json.RawMessage, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	err := enc.Encode(value)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), err
}

// MustJSON is JSON for a value that is sure to encode.
func MustJSON(value any) json.RawMessage {
	data, _ := JSON(value)
	return data
}
