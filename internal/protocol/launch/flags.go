package launch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// FlagName returns the name of the option's flag, as help shows it.
func (f Field) FlagName() string {
	if rest, ok := strings.CutPrefix(f.Name, "no_"); ok {
		return "no-" + rest
	}
	return f.Name
}

// Flags returns the command-line flags that give the options which o sets, where they have one.
func Flags(o Options) []string {
	var flags []string
	for _, field := range Fields() {
		if !field.HasFlag {
			continue
		}
		flag := "--" + field.FlagName()
		if !field.IsGiven(o) {
			if field.isPinned(o) && field.in(&o).Kind() == reflect.Bool {
				flags = append(flags, flag+"=false")
			}
			continue
		}
		value := reflect.Indirect(field.in(&o))
		if value.Kind() == reflect.Bool {
			flags = append(flags, flag)
			continue
		}
		for _, text := range flagValues(value) {
			flags = append(flags, flag+"="+text)
		}
	}
	return flags
}

// flagValues returns a value for each time that a flag is to be given.
func flagValues(value reflect.Value) []string {
	switch v := value.Interface().(type) {
	case []string:
		return v
	case map[string]string:
		var settings []string
		for name, setting := range v {
			settings = append(settings, name+"="+setting)
		}
		slices.Sort(settings)
		return settings
	default:
		return []string{fmt.Sprint(v)}
	}
}
