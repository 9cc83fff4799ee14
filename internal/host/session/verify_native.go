package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// AgainstNative is the value of Verification.Against that compares a game's browser build with its native one.
const AgainstNative = "native"

// checkAgainst refuses a bad value of Against, or one that the other fields contradict.
func (v Verification) checkAgainst() error {
	switch {
	case v.Against == "":
		return nil
	case v.Against != AgainstNative:
		return rpc.Errorf(rpc.KindUsage, "against is %q, not %.40q", AgainstNative, v.Against)
	case v.Serial || v.WithoutDraw:
		return rpc.Errorf(rpc.KindUsage, "against plays two builds side by side, so it takes neither serial nor skip_draw")
	}
	return nil
}

// verifyAgainstNative plays a script's input in the game's two builds, of which b is either, and compares their
// states. Their pictures are left out, as two renderers round differently.
func (b Built) verifyAgainstNative(ctx context.Context, steps *script.Script, v Verification) (Verified, error) {
	native, err := b.forPlatform(ctx, false)
	if err != nil {
		return Verified{}, err
	}
	inBrowser, err := b.forPlatform(ctx, true)
	if err != nil {
		return Verified{}, err
	}
	compared, err := CompareBuilds(ctx, [2]Built{native, inBrowser}, steps, BuildComparison{
		Scope:     v.Scope,
		Aspects:   lockstep.Builds{WithoutPicture: true, WithoutSound: true},
		EveryTick: v.EveryTick,

		withBrowser: true,
	})
	if err != nil {
		return Verified{}, err
	}
	if compared.Difference != nil {
		failure := compared.Difference.Failure()
		failure.Message += "\n" + diff.BrowserAdvice
		return Verified{}, failure
	}
	if failure := cmp.Or(compared.Failures[1], compared.Failures[0]); failure != nil {
		return Verified{}, failure
	}
	result := Verified{
		Reply:      rpc.Reply{Tick: compared.lastTick},
		Runs:       len(compared.Failures),
		Against:    AgainstNative,
		Ticks:      compared.Ticks,
		StateTicks: compared.StateTicks,
		Uncompared: slices.Clone(compared.uncompared),
		Noted:      compared.noted,
	}
	for _, path := range compared.Unshared {
		result.Uncompared = append(result.Uncompared, path+" (not alike in both builds)")
	}
	return result, nil
}

// forPlatform returns the game built for a browser or natively, with no saves and the same order of maps.
func (b Built) forPlatform(ctx context.Context, inBrowser bool) (Built, error) {
	b.PrivateHome = true
	b.home = process.Home{}
	b.files = process.Files{}
	portable := launch.Options{Env: map[string]string{handoff.EnvPortableHash: "1"}}
	b.Options.Options = launch.Merge(b.Options.Options, portable)
	if b.Browser == inBrowser {
		return b, nil
	}
	if !inBrowser {
		b.Options.Options = withoutBrowser(b.Options.Options)
	}
	b.Browser = inBrowser
	target := b.Program.Target
	ctx, end := progress.Begin(ctx, progress.Text("building "+target))
	defer end()
	options := b.Program.Source.Options()
	options.Browser = inBrowser
	options.Say = b.Say
	options.SelfTest = b.TestEngine
	var err error
	b.Program, err = build.Resolve(ctx, b.Program.Source.Target, options)
	b.Program.Target = target
	return b, err
}

// withoutBrowser returns the options that give a native game the window and the monitor that a page has.
func withoutBrowser(o launch.Options) launch.Options {
	if o.Device == launch.Phone {
		o.Size = cmp.Or(o.Size, launch.PhoneScreen)
		o.Desktop.Monitor = cmp.Or(o.Desktop.Monitor, o.Size.String())
		o.Desktop.Scale = cmp.Or(o.Desktop.Scale, launch.PhoneScale)
	}
	o.Device = ""
	o.Page = ""
	return o
}
