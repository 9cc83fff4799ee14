package cli

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "diff",
		Group:   catalog.GroupPictures,
		Summary: "Compare two PNG files",
		Help: "It compares as golden does, and needs no game. If the pictures differ it gives the number of pixels and\n" +
			"the box that holds them, writes a picture with those pixels in red, and exits 1.",
		Example: "ebipilot diff before.png after.png\nebipilot diff before.png after.png --tolerance 0 --output changes.png",
	}, "A.png B.png")
	output := cmd.Flags().StringP("output", "o", "",
		"the picture of the difference; by default diff.png, and only if they differ")
	verb := catalog.Of(rpc.Golden{})
	fields := slices.DeleteFunc(slices.Clone(verb.Fields), func(f catalog.Field) bool {
		return !slices.Contains(comparisonFields, f.Name)
	})
	flags := a.fieldFlags(cmd, fields)
	cmd.Flags().Lookup("region").Usage = "compare only this part, as X,Y,WIDTH,HEIGHT"

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 2 {
			return usage(cmd, "diff takes two PNG files, not %d", len(args))
		}
		members, _ := collect(flags, nil)
		// The verb requires a name, which is not used here.
		members = append(members, catalog.Member{Name: "name", Value: json.RawMessage(`"diff"`)})
		params, err := verb.Decode(members)
		if err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
		request, _ := params.(rpc.Golden) // The verb decoded it.
		return a.diff(golden.RulesOf(request), args, *output)
	}
	return cmd
}

// comparisonFields are the fields of the verb golden that diff has as flags.
var comparisonFields = []string{"tolerance", "max_pixels", "region", "mask"}

func (a *app) diff(rules golden.Rules, files []string, output string) error {
	before, err := readRegion(files[0], rules)
	if err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	after, err := readRegion(files[1], rules)
	if err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	verdict := rules.Judge(before, after)
	if output == "" && !verdict.Passes {
		output = "diff.png"
	}
	if output != "" {
		if err := refuseOverwrite(files, output); err != nil {
			return err
		}
		if verdict.Diff, err = writeDiff(rules, before, after, output); err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		verdict.Text += "\nThe difference is in " + verdict.Diff
	}
	if !verdict.Passes {
		return &rpc.Error{Kind: rpc.KindExpectation, Message: verdict.Text, Difference: &verdict.Difference}
	}
	return a.print(verdict.Difference, "OK: "+verdict.Text)
}

func readRegion(file string, rules golden.Rules) (*image.RGBA, error) {
	whole, err := golden.Read(file)
	if err != nil {
		return nil, err
	}
	return picture.Crop(whole, rules.Region)
}

func refuseOverwrite(inputs []string, output string) error {
	outputInfo, _ := os.Stat(output) // A file that is not there is the same as no other.
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, outputInfo) {
			return rpc.Errorf(rpc.KindUsage, "the difference would be written over %s; give another --output", input)
		}
	}
	return nil
}

// writeDiff saves the picture of a difference, and returns its absolute path.
func writeDiff(rules golden.Rules, before, after *image.RGBA, output string) (string, error) {
	shown, err := rules.Show(before, after)
	if err != nil {
		return "", err
	}
	png, err := picture.EncodeSmall(shown)
	if err != nil {
		return "", err
	}
	path, err := filepath.Abs(output)
	if err != nil {
		return "", err
	}
	return path, disk.Picture.Write(path, png)
}
