package script

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// Launch says how to start the game that a script plays. It has a field for each launch
// option in the manual, such as Target, Args, Env, Seed and SkipDraw.
type Launch = launch.Options

// launchBlock reads a script's launch block.
func (p *parser) launchBlock(block hujson.Value) *Launch {
	options, fields := p.launchOptions(block)
	if target, ok := p.require(fields, "target"); ok && string(raw(target)) == `""` {
		p.fault(target.StartOffset, `target is empty; "." is the script's own folder`)
	}
	return &options
}

// launchOptions reads an object of launch options, none of which it must have.
func (p *parser) launchOptions(block hujson.Value) (Launch, object) {
	var options Launch
	fields := p.fields(block, "launch", launch.Names()...)
	for _, option := range launch.Fields() {
		value, ok := fields.values[option.Name]
		if !ok {
			continue
		}
		p.option(option, value, &options)
		if !option.IsGiven(options) {
			// A false or an empty list is there to turn a default off.
			launch.Pin(&options, option.Name)
		}
	}
	if options.NoSeed && (options.Seed != nil || options.SeedCrypto) {
		p.fault(fields.values["no_seed"].StartOffset, "no_seed does not go with seed or seed_crypto")
	}
	if err := launch.CheckTime(options); err != nil {
		p.fault(fields.values["time"].StartOffset, "%v", err)
	}
	if err := launch.CheckZone(options); err != nil {
		p.fault(fields.values["zone"].StartOffset, "%v", err)
	}
	return options, fields
}

// pinRecorded keeps a project's defaults from changing a recording, which has every option of its run.
func pinRecorded(options *Launch) {
	for _, option := range launch.Fields() {
		if option.Recorded {
			launch.Pin(options, option.Name)
		}
	}
}

// option reads one launch option, by its type.
func (p *parser) option(option launch.Field, value hujson.Value, options *Launch) {
	switch into := option.Pointer(options).(type) {
	case *string:
		p.decode(value, option.Name, "a string", into)
		if option.Enum != nil && *into != "" {
			*into = p.choice(option, value, *into)
		}
	case *bool:
		p.decode(value, option.Name, "true or false", into)
	case **int64:
		*into = p.integer(option.Name, value)
	case *[]string:
		*into = p.stringList(option, value)
	case *map[string]string:
		p.decode(value, option.Name, "an object of strings", into)
		p.checkVariableNames(value)
	case *rpc.Size:
		*into = p.size(value)
	case *[]Font:
		*into = p.fonts(value)
	case *rpc.Desktop:
		*into = p.desktop(value)
	default:
		panic(fmt.Sprintf("script: the launch option %s is a %T, which cannot be read", option.Name, into))
	}
}

// decode is json.Unmarshal, with a fault that says what was wanted.
func (p *parser) decode(value hujson.Value, name, want string, into any) {
	if json.Unmarshal(raw(value), into) != nil {
		p.fault(value.StartOffset, "%s must be %s, not %.40s", name, want, raw(value))
	}
}

func (p *parser) choice(option launch.Field, value hujson.Value, text string) string {
	choice, ok := option.Choose(text)
	if !ok && choice != "" {
		p.fault(value.StartOffset, "%v", option.EnumError(choice))
	}
	return choice
}

// integer reads all 64 bits exactly, and also other spellings such as 1e3.
func (p *parser) integer(name string, value hujson.Value) *int64 {
	if n, err := strconv.ParseInt(string(raw(value)), 10, 64); err == nil {
		return &n
	}
	n, whole := catalog.ParseInteger(raw(value))
	if !whole {
		p.fault(value.StartOffset, "%s must be a whole number that fits 64 bits, not %.40s", name, raw(value))
	}
	return &n
}

func (p *parser) stringList(option launch.Field, value hujson.Value) []string {
	if option.IsSet && value.Value.Kind() == '"' {
		var text string
		p.decode(value, option.Name, "a string", &text)
		return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	}
	var list []string
	p.decode(value, option.Name, "a list of strings", &list)
	return list
}

func (p *parser) checkVariableNames(value hujson.Value) {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		return
	}
	seen := map[string]bool{}
	for _, member := range object.Members {
		name := nameOf(member)
		if seen[name] || !launch.IsVariableName(name) {
			p.fault(member.Name.StartOffset, "%q is given twice or cannot name a variable", name)
		}
		seen[name] = true
	}
}

func (p *parser) size(value hujson.Value) rpc.Size {
	size, err := rpc.ParseSize(strings.Trim(string(raw(value)), `"`))
	if err != nil {
		p.fault(value.StartOffset, "%v", err)
	}
	return size
}

func (p *parser) desktop(value hujson.Value) rpc.Desktop {
	faultsBefore := len(p.faults)
	p.fields(value, "desktop", launch.DesktopFields...)
	if len(p.faults) > faultsBefore {
		return rpc.Desktop{}
	}
	// The result is a Desktop unless there is a fault.
	desktop, _ := p.params(catalog.Of(rpc.Desktop{}), value).(rpc.Desktop)
	return desktop
}
