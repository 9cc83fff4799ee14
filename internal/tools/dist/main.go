// Command dist builds the ebipilot command for some platforms, and packs each with
// the manual and the licences. One commit always gives the same bytes.
//
//	dist DIR GOOS/GOARCH...
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

const command = "./cmd/ebipilot"

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: dist DIR GOOS/GOARCH...")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		log.Fatal("dist: ", err)
	}
}

func run(ctx context.Context, dir string, platforms []string) error {
	var sums []byte
	for _, platform := range platforms {
		goos, goarch, _ := strings.Cut(platform, "/")
		stem := strings.Join([]string{"ebipilot", protocol.Release, goos, goarch}, "_")
		program, name, pack := "ebipilot", stem+".tar.gz", packTar
		if goos == "windows" {
			program, name, pack = "ebipilot.exe", stem+".zip", packZip
		}
		files, err := contents(ctx, gocmd.Go{Env: []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}}, program)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		archive, err := pack(files.Under(stem), stem+"/"+program)
		if err == nil {
			err = disk.WriteAtomic(filepath.Join(dir, name), archive, 0o644)
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(dir, name))
	}
	return disk.WriteAtomic(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

func contents(ctx context.Context, g gocmd.Go, program string) (fork.Files, error) {
	scratch, remove, err := rundir.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	if _, err := g.Run(ctx, "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", filepath.Join(scratch, program), command); err != nil {
		return nil, err
	}
	docs, err := fork.Read(os.DirFS("docs"))
	if err != nil {
		return nil, err
	}
	files, err := licences(ctx, g)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, docs.Under("docs"))
	for _, path := range []string{filepath.Join(scratch, program), "README.md", "LICENSE"} {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// licences returns those of Go and of the modules that are linked in.
func licences(ctx context.Context, g gocmd.Go) (fork.Files, error) {
	const format = `{{if .Standard}}go {{context.GOROOT}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	out, err := g.Run(ctx, "list", "-deps", "-f", format, command)
	if err != nil {
		return nil, err
	}
	files := fork.Files{}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(out)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, pattern := range []string{"LICENSE*", "COPYING*", "NOTICE*"} {
			names, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are well formed.
			for _, name := range names {
				if files["licenses/"+module+"/"+name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
					return nil, err
				}
			}
		}
	}
	return files, nil
}
