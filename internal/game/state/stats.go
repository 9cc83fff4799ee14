package state

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
)

const (
	// maxListedValues is how many of the commonest values a summary lists with their counts.
	maxListedValues = 20
	// maxNestedStructs is how many structs deep within an element plainFields looks.
	maxNestedStructs = 2
)

// summary writes statistics of elements: of each field given, else of each
// plain field that they have, else of the elements themselves.
func (w *writer) summary(elements []reflect.Value, fields []Path) {
	if fields == nil {
		fields = plainFields(elements)
	}
	if fields == nil {
		w.statistics(gatherStatistics(w.root, elements, Path{}))
		return
	}
	w.raw("{")
	for i, field := range fields {
		w.commaBefore(i)
		w.key(field.String())
		w.statistics(gatherStatistics(w.root, elements, field))
	}
	w.raw("}")
}

// plainFields returns the paths of the numbers, strings and booleans in the first struct of each type
// among elements, with those of the structs that it holds by value.
func plainFields(elements []reflect.Value) []Path {
	var fields []Path
	seenTypes := map[reflect.Type]bool{}
	seenFields := map[string]bool{}
	for _, element := range elements {
		v := valueOf(element)
		if !v.isStruct() || seenTypes[v.composite.Type()] {
			continue
		}
		seenTypes[v.composite.Type()] = true
		for _, field := range plainFieldsOf(v.composite, Path{}) {
			if !seenFields[field.String()] {
				seenFields[field.String()] = true
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// plainFieldsOf lists the plain fields of one struct, which is at a path within an element.
func plainFieldsOf(parent reflect.Value, at Path) []Path {
	var fields []Path
	eachChild(parent, func(field item) bool {
		v := valueOf(field.value)
		path := at.child(field.segment)
		isNested := v.isStruct() && field.value.Kind() != reflect.Pointer
		switch {
		case isNested && len(at.Segments) < maxNestedStructs:
			fields = append(fields, plainFieldsOf(v.composite, path)...)
		case v.kind != compositeKind && v.kind != nilKind:
			fields = append(fields, path)
		}
		return true
	})
	return fields
}

// statistics sums up one field over many elements.
type statistics struct {
	// count is how many elements have the field.
	count int
	// occurrences counts each value that is not a composite, by its text.
	occurrences map[string]int

	// numbers is how many of the values are finite numbers, which the rest describe.
	numbers         int
	lowest, highest number
	sum             float64
}

func gatherStatistics(root any, elements []reflect.Value, field Path) statistics {
	s := statistics{occurrences: map[string]int{}}
	for _, element := range elements {
		v, err := field.withinGame(root, element)
		if err != nil {
			continue
		}
		s.add(valueOf(v))
	}
	return s
}

func (s *statistics) add(v value) {
	s.count++
	switch v.kind {
	case compositeKind:
		return
	case stringKind:
		s.occurrences[v.text]++
	default:
		s.occurrences[v.String()]++
	}
	if v.kind == numberKind && v.number.isFinite() {
		s.addNumber(v.number)
	}
}

func (s *statistics) addNumber(n number) {
	if s.numbers == 0 || n.less(s.lowest) {
		s.lowest = n
	}
	if s.numbers == 0 || s.highest.less(n) {
		s.highest = n
	}
	s.numbers++
	s.sum += n.asFloat()
}

// commonestFirst returns the different values. Those that are equally common are in
// alphabetical order.
func (s *statistics) commonestFirst() []string {
	values := make([]string, 0, len(s.occurrences))
	for v := range s.occurrences {
		values = append(values, v)
	}
	slices.SortFunc(values, func(a, b string) int {
		if s.occurrences[a] != s.occurrences[b] {
			return cmp.Compare(s.occurrences[b], s.occurrences[a])
		}
		return cmp.Compare(a, b)
	})
	return values
}

func (w *writer) statistics(s statistics) {
	w.raw(`{"count":` + strconv.Itoa(s.count))
	if s.numbers > 0 {
		mean := s.sum / float64(s.numbers)
		w.raw(`,"min":` + s.lowest.String())
		w.raw(`,"max":` + s.highest.String())
		w.raw(`,"mean":`)
		w.value(reflect.ValueOf(mean), 0)
	}
	values := s.commonestFirst()
	w.raw(`,"distinct":` + strconv.Itoa(len(values)))
	w.raw(`,"values":`)
	w.object(len(values), maxListedValues, 0, func(i int) (string, reflect.Value) {
		return values[i], reflect.ValueOf(s.occurrences[values[i]])
	})
	w.raw("}")
}
