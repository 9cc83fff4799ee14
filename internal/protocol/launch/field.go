package launch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Field describes one option. It comes from the tags of a field of Options, which the
// comments name.
type Field struct {
	// Name (json) is the option's name in a launch block and in MCP, and its flag's.
	Name string
	// Help (help) is one line, with no full stop.
	Help string
	// Enum (enum) has the values that a string may have, the default first.
	Enum []string
	// HasFlag is false (flag:"-") for an option that a command takes in another way, or not at all.
	HasFlag bool
	// InMCP is false (mcp:"-") for an option that MCP's tools leave out, to keep their list short.
	InMCP bool
	// Recorded is false (record:"-") for an option that cannot change a run, which recordings leave out.
	Recorded bool
	// IsSet (set:"true") marks a list of words that a flag adds to instead of replacing.
	// It may be written as one string, with commas between the words.
	IsSet bool

	index int
}

// Fields returns the options, in the order that they are declared in. The caller must not change the list.
var Fields = sync.OnceValue(func() []Field {
	var fields []Field
	for i, declared := range reflect.VisibleFields(reflect.TypeFor[Options]()) {
		if !declared.IsExported() {
			continue
		}
		field := Field{
			Help:     declared.Tag.Get("help"),
			HasFlag:  declared.Tag.Get("flag") != "-",
			InMCP:    declared.Tag.Get("mcp") != "-",
			Recorded: declared.Tag.Get("record") != "-",
			IsSet:    declared.Tag.Get("set") == "true",
			index:    i,
		}
		field.Name, _, _ = strings.Cut(declared.Tag.Get("json"), ",")
		if enum := declared.Tag.Get("enum"); enum != "" {
			field.Enum = strings.Split(enum, ",")
		}
		fields = append(fields, field)
	}
	return fields
})

// Names returns the names of the options.
func Names() []string {
	var names []string
	for _, field := range Fields() {
		names = append(names, field.Name)
	}
	return names
}

// Pointer returns the address of this option in o. A parser switches on its type.
func (f Field) Pointer(o *Options) any { return f.in(o).Addr().Interface() }

// IsGiven reports whether o sets this option.
func (f Field) IsGiven(o Options) bool {
	value := f.in(&o)
	if value.Kind() == reflect.Slice || value.Kind() == reflect.Map {
		return value.Len() > 0
	}
	return !value.IsZero()
}

// Choose returns the member of Enum that text spells, ignoring case.
func (f Field) Choose(text string) (choice string, ok bool) {
	choice = strings.ToLower(strings.TrimSpace(text))
	return choice, slices.Contains(f.Enum, choice)
}

// EnumError says that text is no member of Enum.
func (f Field) EnumError(text string) error {
	return fmt.Errorf(`%s is "%s", not %.40q`, f.Name, strings.Join(f.Enum, `" or "`), text)
}

func (f Field) isPinned(o Options) bool { return slices.Contains(o.pinned, f.Name) }

func (f Field) in(o *Options) reflect.Value { return reflect.ValueOf(o).Elem().Field(f.index) }

func (f Field) checkEnum(o Options) error {
	if f.Enum == nil || !f.IsGiven(o) {
		return nil
	}
	text := f.in(&o).String()
	if !slices.Contains(f.Enum, text) {
		return f.EnumError(text)
	}
	return nil
}

// merge puts over's value of this option into under. Sets and maps are joined into new
// ones, since under's may be shared with a script that other games are launched from.
func (f Field) merge(under *Options, over Options) {
	if f.isPinned(over) {
		f.in(under).Set(f.in(&over))
		return
	}
	if !f.IsGiven(over) {
		return
	}
	old := f.in(under)
	given := f.in(&over)
	switch {
	case f.IsSet:
		joined := reflect.AppendSlice(reflect.Zero(old.Type()), old)
		old.Set(reflect.AppendSlice(joined, given))
	case old.Kind() == reflect.Map:
		old.Set(joinMaps(old, given))
	default:
		old.Set(given)
	}
}

func joinMaps(under, over reflect.Value) reflect.Value {
	joined := reflect.MakeMap(under.Type())
	for _, source := range []reflect.Value{under, over} {
		for _, key := range source.MapKeys() {
			joined.SetMapIndex(key, source.MapIndex(key))
		}
	}
	return joined
}
