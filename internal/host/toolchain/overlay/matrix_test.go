//go:build matrix

package overlay

func init() { toolchains = append(toolchains, "go1.27.3") }
