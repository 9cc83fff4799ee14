package cli

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "diff", Group: catalog.GroupPictures, Summary: "Compare two PNG files",
		Help: "It compares as golden does, and needs no game. If the pictures differ it gives the number of pixels and\n" +
			"the box that holds them, writes a picture with those pixels in red, and exits 1.",
		Example: "ebipilot diff before.png after.png\nebipilot diff before.png after.png --tolerance 0 --output changes.png",
	}, "A.png B.png")
	output := cmd.Flags().StringP("output", "o", "", "the picture of the difference; by default diff.png, and only if they differ")
	verb := catalog.Of(rpc.Golden{})
	flags := a.fieldFlags(cmd, verb, "tolerance", "max_pixels", "region", "mask")
	cmd.Flags().Lookup("region").Usage = "compare only this part, as X,Y,WIDTH,HEIGHT"

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 2 {
			return usage(cmd, "diff takes two PNG files, not %d", len(args))
		}
		members, _ := collect(flags, nil)
		params, err := verb.Decode(append(members, catalog.Member{Name: "name", Value: json.RawMessage(`"diff"`)}))
		if err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
		p, _ := params.(rpc.Golden) // The verb decoded it.
		return a.diff(golden.RulesOf(p), args, *output)
	}
	return cmd
}

func (a *app) diff(rules golden.Rules, files []string, output string) error {
	var pictures [2]*image.RGBA
	for i, file := range files {
		whole, err := golden.Read(file)
		if err == nil {
			pictures[i], err = picture.Crop(whole, rules.Region)
		}
		if err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
	}
	v := rules.Judge(pictures[0], pictures[1])
	if output == "" && !v.Passes {
		output = "diff.png"
	}
	var err error
	if output != "" {
		if v.Diff, err = writeDiff(rules, pictures, files, output); err != nil {
			return err
		}
		v.Text += "\nThe difference is in " + v.Diff
	}
	if !v.Passes {
		return &rpc.Error{Kind: rpc.KindExpectation, Message: v.Text, Difference: &v.Difference}
	}
	return a.print(v.Difference, "OK: "+v.Text)
}

func writeDiff(rules golden.Rules, pictures [2]*image.RGBA, files []string, output string) (string, error) {
	for _, file := range files {
		in, _ := os.Stat(file)
		if out, err := os.Stat(output); err == nil && os.SameFile(in, out) {
			return "", rpc.Errorf(rpc.KindUsage, "the difference would be written over %s; give another --output", file)
		}
	}
	var png []byte
	shown, err := rules.Show(pictures[0], pictures[1])
	if err == nil {
		png, err = picture.EncodeSmall(shown)
	}
	if err == nil {
		output, err = filepath.Abs(output)
	}
	if err == nil {
		err = disk.WriteAtomic(output, png, 0o644)
	}
	if err != nil {
		return "", rpc.AsError(err, rpc.KindIO)
	}
	return output, nil
}
