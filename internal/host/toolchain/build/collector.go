package build

// toolMemoryLimit is the memory that the compiler or the linker may use before it collects garbage. It is a soft
// limit: a tool that needs more gets it, and runs more slowly.
const toolMemoryLimit = "512MiB"

// collectorEnv returns the settings that spare the go command, the compiler and the linker most of their garbage
// collection. They change nothing that is built, and are no part of the keys of Go's cache. A user who has set either
// variable may be short of memory, and keeps their choice.
func collectorEnv(getenv func(name string) string) []string {
	if getenv("GOGC") != "" || getenv("GOMEMLIMIT") != "" {
		return nil
	}
	return []string{"GOGC=off", "GOMEMLIMIT=" + toolMemoryLimit}
}
