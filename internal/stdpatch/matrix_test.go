//go:build matrix

package stdpatch

func init() { toolchains = append(toolchains, "go1.27.3") }
