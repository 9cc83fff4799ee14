// Command dist builds the ebipilot command for some platforms, and packs each with
// the manual and the licences. One commit always gives the same bytes.
//
//	dist DIR GOOS/GOARCH...
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: dist DIR GOOS/GOARCH...")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		log.Fatal("dist: ", err)
	}
}

// run writes an archive for each platform into dir, and a file with their checksums.
func run(ctx context.Context, dir string, platforms []string) error {
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := buildArchive(ctx, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		path := filepath.Join(dir, name)
		if err := disk.WriteAtomic(path, archive, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(path)
	}
	return disk.WriteAtomic(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

// buildArchive returns the file name and the contents of the archive for a platform, given as GOOS/GOARCH.
func buildArchive(ctx context.Context, platform string) (name string, archive []byte, err error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	program := "ebipilot"
	extension := ".tar.gz"
	pack := packTar
	if goos == "windows" {
		program = "ebipilot.exe"
		extension = ".zip"
		pack = packZip
	}
	g := gocmd.Go{Env: []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}}
	files, err := contents(ctx, g, program)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("ebipilot_%s_%s_%s", protocol.Release, goos, goarch)
	archive, err = pack(archiveTree(files.Under(folder), folder+"/"+program))
	return folder + extension, archive, err
}
