package sentence

// These parts are shared by several patterns.
const (
	target   = "[ the text {text:quoted}][ the sprite {sprite}][ the picture {image}]"
	position = "[ at {x},{y}]"
	touched  = target + position + "[ at {from}]"
	into     = "[ to {output}]"
)

// patterns has the sentences of a verb, by its name. A verb needs none: its summary then stands in.
var patterns = map[string][]pattern{
	"input": {
		"{action=hold}Hold {key} for {duration_ticks:tick}",
		"{action=press}Press {key}",
		"{action=release}Release {key}",
	},
	"type": {"Type {text:quoted}"},
	"mouse": {
		"{action=hold}{button=left}Click" + target + position,
		"{action=hold}Click" + target + position + " with the {button} button",
		"{action=double_click}Double-click[{button=left}]" + target + position,
		"{action=press}Press the {button} button[ on the text {text:quoted}]" + position,
		"{action=release}Release the {button} button[ on the text {text:quoted}]" + position,
		"{action=position}Move the cursor[ to {x},{y}][ to the text {text:quoted}][ to the sprite {sprite}]",
		"{action=reset}Hand the cursor back to the real mouse",
	},
	"drag":  {"Drag from {from} to {to} in {ticks:tick}"},
	"wheel": {"Turn the wheel[ by {y}][ sideways by {x}]"},
	"touch": {
		"{action=tap}Tap" + touched,
		"{action=press}Put a finger down[ on the text {text:quoted}]" + position + "[ at {from}]",
		"{action=move}Move a finger[ to {x},{y}][ to {from}]",
		"{action=release}Lift a finger",
		"{action=swipe}Swipe" + target + "[ from {from}] to {to} in {ticks:tick}",
	},
	"gamepad": {
		"{action=connect}Connect a gamepad[ named {name:quoted}]",
		"{action=disconnect}Disconnect the gamepad[ {id}]",
		"{action=hold}Hold the gamepad's {button} for {duration_ticks:tick}",
		"{action=press}Press the gamepad's {button}",
		"{action=release}Release the gamepad's[ {button}][ axis {axis}][ {stick} stick]",
		"Move the gamepad's {stick} stick",
		"Move the gamepad's axis {axis}[ to {value}]",
	},
	"timeline":  {"Play a timeline of {events}"},
	"clipboard": {"Put {text:quoted} on the clipboard", "Read the clipboard"},
	"mode":      {"Set the input mode to {set}", "Read the input mode"},
	"resize":    {"Resize the window to {width}x{height}"},
	"window": {
		"{action=focus}Give the window focus",
		"{action=blur}Take focus from the window",
		"{action=close}Press the window's close button",
		"{action=reset}Hand the window's focus back to the desktop",
	},
	"drop":    {"Drop {path} on the window"},
	"desktop": {"Change the desktop"},

	"step":      {"Go back {back:tick}", "Run {ticks:tick}"},
	"delay":     {"Wait {ticks:tick}", "Wait {ms} ms"},
	"clock":     {"Move the clock on by {advance}", "Read the clock"},
	"speed":     {"Run at {factor} times real time", "Run at {tps:tick} a second", "Read the speed"},
	"skip_draw": {"Turn the skipping of Draw {set}"},

	"reset":      {"Start the game afresh[ with seed {seed}]"},
	"checkpoint": {"Name this moment {name:quoted}", "List the checkpoints"},
	"rewind":     {"Go back to {to}", "Go back to the last tick at which {until}"},

	"expect": {"Expect {condition}"},
	"wait":   {"Wait[ up to {timeout}][ up to {max_ticks:tick}] until {condition}"},
	"state":  {"Search the state for {find:quoted}", "Read {path}[ where {where}]", "Read the state"},
	"set": {
		"{delete=true}Delete {path}",
		"{append=true}Append {value} to {path}",
		"Set {path} to {value}",
	},
	"watch":    {"Watch {path} for {ticks:tick}"},
	"events":   {"List the events[ named {name:quoted}]"},
	"entities": {"List the entities[ with {with}][ where {where}]"},
	"widgets":  {"List the widgets"},
	"audio":    {"Save the sound to {output}", "List the audio players"},
	"custom":   {"Run the game's command {name}[ with {request:quoted}]"},

	"golden": {
		"{text=true}Compare the text on the screen with the golden {name:quoted}",
		"Compare {state} with the golden {name:quoted}",
		"Compare the screen with the golden {name:quoted}",
	},
	"screenshot": {"Take a screenshot[ and save it to {output}]"},
	"pixels":     {"Read the pixels[ at {region}]"},
	"text":       {"Find the text {find:quoted}", "Read the text on the screen"},
	"image":      {"Save the image {path}" + into},
	"video":      {"Film {ticks:tick}" + into},
	"frames": {
		"{action=start}Start keeping the latest frames",
		"{action=save}Save the latest frames" + into,
		"{action=stop}Stop keeping frames",
		"{action=status}Count the frames that are kept",
	},

	"why":     {"Ask why {path} has its value", "Ask what drew the pixel at {pixel}"},
	"perf":    {"Measure where the time goes[ in {ticks:tick}]"},
	"budget":  {"Check the budget[ over {ticks:tick}]"},
	"profile": {"Write a {kind} profile" + into},
}
