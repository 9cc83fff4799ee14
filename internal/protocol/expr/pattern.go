package expr

import "fmt"

// AnySegment is the segment of a Pattern that stands for every field, element or key.
const AnySegment = "*"

// Pattern names the values that a comparison is to leave out, or to keep to.
type Pattern struct {
	// Text is the pattern as it was written.
	Text string
	// Exporter and Segments are as in a Path, except that a segment may be AnySegment.
	Exporter string
	Segments []string
}

// ParsePatterns reads paths in which [*] may stand for a segment, such as enemies[*].sprite.
func ParsePatterns(texts []string) ([]Pattern, error) {
	var patterns []Pattern
	for _, text := range texts {
		path, err := ParsePath(text)
		if err != nil {
			return nil, err
		}
		if path.Exporter == "" && len(path.Segments) == 0 {
			return nil, fmt.Errorf("the path %q names no part of the state", text)
		}
		for i, selector := range path.Selectors {
			if selector == nil {
				continue
			}
			// Runs are compared after they have ended, when there is no game to evaluate anything in.
			if selector.Node != nil {
				return nil, fmt.Errorf("the path %q is computed; a comparison takes only names, indexes and [*]", text)
			}
			path.Segments[i] = AnySegment
		}
		patterns = append(patterns, Pattern{Text: text, Exporter: path.Exporter, Segments: path.Segments})
	}
	return patterns, nil
}
