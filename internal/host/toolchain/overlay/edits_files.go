package overlay

import "fmt"

// The conditions under which a call of package os goes to the sandbox.
const (
	hooksReads  = "pilotHooksReads()"
	hooksWrites = "pilotHooksWrites()"
	hooksOpen   = "pilotHooksOpen(flag)"
	hooksTemp   = "pilotHooksTemp(dir)"
)

// divert makes a function of package os return the result of another call, under a condition.
func divert(files, function, condition, call string) edit {
	return atStart("os/"+files, function, fmt.Sprintf("if %s { return %s }", condition, call))
}

// fileEdits cover each function that takes a path to the system. The package's others call these.
var fileEdits = []edit{
	divert("file.go", "OpenFile", hooksOpen, "pilotOpenFile(name, flag, perm)"),
	divert("file.go", "openDir", hooksReads, "pilotOpenDir(name)"),
	divert("file.go", "Readlink", hooksReads, "pilotReadlink(name)"),
	divert("file.go", "Chdir", hooksReads, "pilotChdir(dir)"),
	divert("file.go", "Mkdir", hooksWrites, "pilotMkdir(name, perm)"),
	divert("file.go", "Rename", hooksWrites, "pilotRename(oldpath, newpath)"),
	divert("stat.go", "Stat", hooksReads, "pilotStat(name)"),
	divert("stat.go", "Lstat", hooksReads, "pilotLstat(name)"),
	divert("path.go", "RemoveAll", hooksWrites, "pilotRemoveAll(path)"),
	divert("file_*.go", "Remove", hooksWrites, "pilotRemove(name)"),
	divert("file_*.go", "Truncate", hooksWrites, "pilotTruncate(name, size)"),
	divert("file_*.go", "Link", hooksWrites, "pilotLink(oldname, newname)"),
	divert("file_*.go", "Symlink", hooksWrites, "pilotSymlink(oldname, newname)"),
	divert("file_posix.go", "chmod", hooksWrites, "pilotChmod(name, mode)"),
	divert("file_posix.go", "Chown", hooksWrites, "pilotChown(name, uid, gid)"),
	divert("file_posix.go", "Lchown", hooksWrites, "pilotLchown(name, uid, gid)"),
	divert("file_posix.go", "Chtimes", hooksWrites, "pilotChtimes(name, atime, mtime)"),
	divert("tempfile.go", "CreateTemp", hooksTemp, "pilotCreateTemp(pattern)"),
	divert("tempfile.go", "MkdirTemp", hooksTemp, "pilotMkdirTemp(pattern)"),
	atStart("os/getwd.go", "Getwd", "if seen, inLayer := pilotGetwd(); inLayer { return seen, nil }"),

	addField("os/file_*.go", "file", "pilot *pilotListing"),
	replaceText("os/dir.go", "f.readdir(", "f.pilotReaddir("),
}

// rootEdits do the same for os.Root.
var rootEdits = []edit{
	addField("os/root_*.go", "root", "pilotPath string"),
	divert("root.go", "OpenRoot", hooksWrites, "pilotOpenRoot(name)"),
	divertRoot("OpenRoot", hooksWrites, "r.pilotOpenRoot(name)"),
	divertRoot("OpenFile", hooksOpen, "r.pilotOpenFile(name, flag, perm)"),
	divertRoot("Stat", hooksReads, `pilotGet(r, "statat", name, true, Stat)`),
	divertRoot("Lstat", hooksReads, `pilotGet(r, "statat", name, false, Lstat)`),
	divertRoot("Readlink", hooksReads, `pilotGet(r, "readlinkat", name, false, Readlink)`),
	divertRoot("Rename", hooksWrites, `r.pilotMove("renameat", oldname, newname, Rename)`),
	divertRoot("Link", hooksWrites, `r.pilotMove("linkat", oldname, newname, Link)`),
	divertRoot("Symlink", hooksWrites, "r.pilotSymlink(oldname, newname)"),
	divertRootChange("Mkdir", "mkdirat", false, "Mkdir(path, perm)"),
	divertRootChange("MkdirAll", "mkdirat", true, "MkdirAll(path, perm)"),
	divertRootChange("Remove", "removeat", false, "Remove(path)"),
	divertRootChange("RemoveAll", "RemoveAll", false, "RemoveAll(path)"),
	divertRootChange("Chmod", "chmodat", true, "Chmod(path, mode)"),
	divertRootChange("Chown", "chownat", true, "Chown(path, uid, gid)"),
	divertRootChange("Lchown", "lchownat", false, "Lchown(path, uid, gid)"),
	divertRootChange("Chtimes", "chtimesat", true, "Chtimes(path, atime, mtime)"),
}

func divertRoot(method, condition, call string) edit {
	return divert("root.go", "(r *Root) "+method, "r.pilotKnown() && "+condition, call)
}

// divertRootChange diverts a method that changes one name. op is for its errors, and follow says
// whether it acts on a link's target.
func divertRootChange(method, op string, follow bool, call string) edit {
	diverted := fmt.Sprintf("r.pilotDo(%q, name, %t, func(path string) error { return %s })", op, follow, call)
	return divertRoot(method, hooksWrites, diverted)
}
