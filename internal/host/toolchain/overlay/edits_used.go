package overlay

// useEdits note what the game uses of crypto/rand, files and the network. They come after
// fileEdits and rootEdits, so that their code goes before that of the sandbox.
var useEdits = []edit{
	atStart("crypto/rand/rand.go", "Read", "rand.PilotNoteRead()"),
	atStart("crypto/internal/rand/rand.go", "(r reader) Read", "PilotNoteRead()"),

	beforeEdits("os/file.go", `OpenFile`, "pilotNoteOpen(name, flag)"),
	beforeEdits("os/file.go", `Rename`, "pilotNoteOpen(newpath, O_WRONLY)"),
	beforeEdits("os/root.go", `\(r \*Root\) OpenFile`, "pilotNoteOpen(joinPath(r.Name(), name), flag)"),

	// This one also covers a name that cannot be resolved.
	atStart("net/dial.go", "(d *Dialer) DialContext", "pilotNoteAddress(address)"),
	beforeEdits("net/*sock_posix.go", `\(sd \*sysDialer\) dial(?:TCP|UDP)`, "pilotNoteAddress(sd.address)"),
	beforeEdits("net/*sock_posix.go", `\(sl \*sysListener\) listen(?:TCPProto|UDP|MulticastUDP)`,
		"pilotNoteAddress(sl.address)"),
}

// beforeEdits is atStart for the functions that a regular expression names. Its code goes before
// any that another edit has put there.
func beforeEdits(files, functions, code string) edit {
	return edit{
		files:   files,
		find:    `(?m)^func ` + functions + `\([^{\n]*\{`,
		replace: "$0 " + code + ";",
	}
}
