package gotest

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// optionFunctions has the testkit's function for each launch option that has one, by the option's name.
var optionFunctions = map[string]string{
	"seed":        "WithSeed",
	"no_seed":     "WithoutSeed",
	"seed_crypto": "WithSeedCrypto",
	"real_clock":  "WithRealClock",
	"zone":        "WithZone",
	"args":        "WithArgs",
	"env":         "WithEnv",
	"dir":         "WithDir",
	"tags":        "WithTags",
	"engine":      "WithEngine",
	"sandbox":     "WithSandbox",
	"size":        "WithSize",
	"skip_draw":   "WithSkipDraw",
	"gpu":         "WithGPU",
}

// launchArguments writes the target and the options of testkit.Launch. defaults are the config file's.
func (w *writer) launchArguments(options, defaults launch.Options) string {
	lines := []string{quote(options.Target)}
	add := func(function string, arguments ...any) {
		lines = append(lines, w.callOf("testkit."+function, arguments...))
	}
	var others launch.Options
	for _, field := range launch.Fields() {
		value := valueOf(field, &options)
		function := optionFunctions[field.Name]
		switch {
		case !field.IsGiven(options) || field.Name == "target":
		case function == "":
			valueOf(field, &others).Set(value)
		default:
			for _, arguments := range argumentsFor(value.Interface()) {
				add(function, arguments...)
			}
		}
	}
	if !reflect.ValueOf(others).IsZero() {
		add("WithLaunch", others)
	}
	if names := unwantedDefaults(options, defaults); len(names) > 0 {
		add("Without", asArguments(names)...)
	}
	return strings.Join(lines, ",\n") + ",\n"
}

// unwantedDefaults names the options in which the config file would make a test differ from its recording.
func unwantedDefaults(options, defaults launch.Options) []string {
	// Unlike a recording's options, a test's are not pinned.
	var given launch.Options
	for _, field := range launch.Fields() {
		valueOf(field, &given).Set(valueOf(field, &options))
	}
	merged := launch.Merge(defaults, given)
	var names []string
	for _, field := range launch.Fields() {
		// The config file's module goes only with its own target.
		mayMatter := field.Recorded && field.IsGiven(defaults) && field.Name != "module"
		if mayMatter && !reflect.DeepEqual(field.Pointer(&merged), field.Pointer(&given)) {
			names = append(names, field.Name)
		}
	}
	return names
}

func valueOf(field launch.Field, options *launch.Options) reflect.Value {
	return reflect.ValueOf(field.Pointer(options)).Elem()
}

// argumentsFor returns the arguments of each call that it takes to set an option to a value.
func argumentsFor(option any) (calls [][]any) {
	switch value := option.(type) {
	case bool:
		return [][]any{nil}
	case *int64:
		return [][]any{{*value}}
	case []string:
		return [][]any{asArguments(value)}
	case rpc.Size:
		return [][]any{{value.Width, value.Height}}
	case map[string]string:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			calls = append(calls, []any{name, value[name]})
		}
		return calls
	}
	return [][]any{{option}}
}
