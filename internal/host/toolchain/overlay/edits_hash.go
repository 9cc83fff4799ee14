package overlay

// hashEdits give a map the same order in a browser as natively. Go hashes keys in 32 bits for wasm, and with AES on
// most processors. With these edits wasm has the 64-bit function, which a native game takes too if it is asked to.
//
// There is a list for each layout of the runtime, and the first that fits is made. A game can do without them.
var hashEdits = [][]edit{
	// Go 1.26.
	hashEditsFor(hashSources{
		narrow: "runtime/hash32.go",
		wide:   "runtime/hash64.go",
		keys:   "runtime/alg.go",
		useAES: "useAeshash",
	}),
	// Go 1.27.
	hashEditsFor(hashSources{
		narrow:    "internal/runtime/maps/runtime_hash32.go",
		wide:      "internal/runtime/maps/runtime_hash64.go",
		keys:      "internal/runtime/maps/runtime_alg.go",
		useAES:    "UseAeshash",
		qualifier: "maps.",
	}),
}

// hashSources says where a release of Go has its hash functions.
type hashSources struct {
	// narrow and wide are the files of the 32-bit and the 64-bit function.
	narrow, wide string
	// keys is the file that declares their key, and useAES the variable that passes them over.
	keys, useAES string
	// qualifier is what the runtime puts before a name of that file's.
	qualifier string
}

func hashEditsFor(s hashSources) []edit {
	return []edit{
		replaceText(s.narrow, " || wasm || ", " || "),
		replaceText(s.wide, "//go:build amd64", "//go:build wasm || amd64"),
		replaceText("runtime/alg.go", "goarch.IsWasm", "0"),
		replaceText("internal/runtime/maps/map.go", "goarch.PtrSize == 8 && goarch.IsWasm == 0", "goarch.PtrSize == 8"),
		replaceText(s.keys, "var hashkey [4]uintptr",
			"$0; func PilotUseHashKey(key [4]uintptr) { hashkey = key; "+s.useAES+" = false }"),
		// No map outlives the runtime's start, so the function can still be changed here.
		replaceText("runtime/proc.go", "pilotConfigure()",
			"$0; if key, wanted := pilotPortableHash(); wanted { "+s.qualifier+"PilotUseHashKey(key) }"),
	}
}
