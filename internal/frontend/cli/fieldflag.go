package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// fieldFlag is a verb's field as a flag. It only keeps the text: the catalogue
// parses and checks that, as it does for scripts and the wire.
type fieldFlag struct {
	field catalog.Field
	// given has the text of each time that the flag was given.
	given []string
}

// flagTypes has the names that help gives the types of fields.
var flagTypes = map[catalog.Type]string{
	catalog.String:   "string",
	catalog.Integer:  "int",
	catalog.Number:   "float",
	catalog.Boolean:  "bool",
	catalog.Duration: "duration",
	catalog.List:     "list",
	catalog.JSON:     "json",
}

func (f *fieldFlag) Type() string { return flagTypes[f.field.Type] }

func (f *fieldFlag) String() string { return f.field.Default }

func (f *fieldFlag) Set(text string) error {
	f.given = append(f.given, text)
	return nil
}

// fieldFlags declares a flag for each of some fields.
func (a *app) fieldFlags(cmd *cobra.Command, fields []catalog.Field) []*fieldFlag {
	var flags []*fieldFlag
	for _, field := range fields {
		flag := &fieldFlag{field: field}
		flags = append(flags, flag)
		help := field.Help
		if field.Enum != nil {
			help += " (" + strings.Join(field.Enum, ", ") + ")"
		}
		declared := cmd.Flags().VarPF(flag, field.Name, field.Short, help)
		if field.Type == catalog.Boolean {
			declared.NoOptDefVal = "true"
		}
		a.addCompletion(cmd, field)
	}
	return flags
}

// collect gathers the fields that were given as flags, and gives the arguments to those of
// the other fields that take them. It also returns the arguments that are left over.
func collect(flags []*fieldFlag, args []string) (members []catalog.Member, extra []string) {
	for _, flag := range flags {
		if flag.given == nil {
			args = flag.takeArguments(args)
		}
		if flag.given != nil {
			members = append(members, flag.member())
		}
	}
	return members, args
}

// takeArguments returns those that the field has not taken.
func (f *fieldFlag) takeArguments(args []string) []string {
	switch {
	case len(args) == 0 || f.field.Arg == "":
		return args
	case f.field.Type == catalog.List:
		f.given = args
		return nil
	case f.field.Arg == "rest":
		f.given = []string{strings.Join(args, " ")}
		return nil
	default:
		f.given = args[:1]
		return args[1:]
	}
}

func (f *fieldFlag) member() catalog.Member {
	if f.field.Type == catalog.List {
		return catalog.Member{Name: f.field.Name, Value: words.JSONOrNil(f.given)}
	}
	last := f.given[len(f.given)-1]
	return catalog.Member{Name: f.field.Name, Value: f.field.FromText(last)}
}
