package state

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
)

// commonest is how many different values a summary counts by name.
const commonest = 20

// summary writes statistics of elements: of each field given, else of each
// plain field that they have, else of the elements themselves.
func (w *writer) summary(elements []reflect.Value, fields []Path) {
	if fields == nil {
		fields = plainFields(elements)
	}
	if fields == nil {
		w.statistics(elements, Path{})
		return
	}
	w.raw(`{`)
	for i, field := range fields {
		if i > 0 {
			w.raw(",")
		}
		w.quote(field.String())
		w.raw(":")
		w.statistics(elements, field)
	}
	w.raw("}")
}

// plainFields returns the numbers, strings and booleans of the first struct
// among elements, with those of the structs directly in it.
func plainFields(elements []reflect.Value) (fields []Path) {
	var add func(v reflect.Value, at Path)
	add = func(v reflect.Value, at Path) {
		children(v, func(name string, _ bool, field reflect.Value) bool {
			if inner := valueOf(field); inner.composite.Kind() == reflect.Struct && field.Kind() != reflect.Pointer && len(at.Segments) < 2 {
				add(inner.composite, at.child(name))
			} else if inner.kind != compositeValue && inner.kind != nilValue {
				fields = append(fields, at.child(name))
			}
			return true
		})
	}
	for _, element := range elements {
		if v := valueOf(element); v.composite.Kind() == reflect.Struct {
			add(v.composite, Path{})
			break
		}
	}
	return fields
}

func (w *writer) statistics(elements []reflect.Value, field Path) {
	var count, numbers int
	var low, high number
	var sum float64
	tallies := map[string]int{}
	for _, element := range elements {
		found, err := field.walk(element, 0, false, nil)
		if err != nil {
			continue
		}
		count++
		switch v := valueOf(found); v.kind {
		case compositeValue:
		case stringValue:
			tallies[v.text]++
		default:
			if tallies[v.String()]++; v.kind != numberValue || !v.number.finite() {
				continue
			}
			if numbers++; numbers == 1 {
				low, high = v.number, v.number
			}
			if order, _ := v.number.compare(low); order < 0 {
				low = v.number
			} else if order, _ := v.number.compare(high); order > 0 {
				high = v.number
			}
			sum += v.number.asFloat()
		}
	}
	w.raw(`{"count":` + strconv.Itoa(count))
	if numbers > 0 {
		w.raw(`,"min":` + low.String() + `,"max":` + high.String() + `,"mean":`)
		w.value(reflect.ValueOf(sum/float64(numbers)), 0)
	}
	values := make([]string, 0, len(tallies))
	for value := range tallies {
		values = append(values, value)
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(tallies[b]-tallies[a], cmp.Compare(a, b)) })
	w.raw(`,"distinct":` + strconv.Itoa(len(values)) + `,"values":`)
	w.object(len(values), commonest, 0, func(i int) (string, reflect.Value) { return values[i], reflect.ValueOf(tallies[values[i]]) })
	w.raw("}")
}
