package gamelog

// LossNotice is what to tell the user of a log that may have lost output.
const LossNotice = "(output may have been lost: the disk was full, or the log reached a limit on file size)"

// A game's prints fail silently when its file cannot grow, so all that can be known is that
// there was no room at some time. That is noted in the file's mode, which takes no room to
// change, outlasts the game, and can be read by another process.
const (
	lossBit  = 0o100
	lossMode = 0o600 | lossBit
)

// MayHaveLostOutput reports whether the file has been seen with no room to grow, now or earlier.
func (l *Log) MayHaveLostOutput() bool {
	if isDiskFull(l.file) {
		l.noteLoss()
		return true
	}
	info, err := l.file.Stat()
	return err == nil && info.Mode()&lossBit != 0
}

// CheckRoom notes it if the file cannot grow. Only the game's own process sees the game's
// limit on the size of files.
func (l *Log) CheckRoom() {
	if isDiskFull(l.file) || isAtSizeLimit(l.file) {
		l.noteLoss()
	}
}

func (l *Log) noteLoss() {
	_ = l.file.Chmod(lossMode) // There is nowhere left to report a failure.
}

// MayHaveLostOutput is the method of that name for the log in a file. It is false if there is no such file.
func MayHaveLostOutput(path string) bool {
	log, err := Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = log.Close() }()
	return log.MayHaveLostOutput()
}
