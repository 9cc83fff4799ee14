package handoff

// These variables tell the overlaid package os where the game's files are to go. It reads them
// if Determinism.Files is asked for. Each has absolute paths of folders, one to a line.
const (
	// EnvView names the layer that the game sees over the real files, if there is one.
	EnvView = "EBIPILOT_FILES_VIEW"
	// EnvBackups names the layers that get each real file before the game changes it. With
	// none, the game changes no real file.
	EnvBackups = "EBIPILOT_FILES_BACKUPS"
	// EnvExempt names the folders in which the game's files are real in any case.
	EnvExempt = "EBIPILOT_FILES_EXEMPT"
	// EnvStandIn names two folders, if it is set. The view gets a copy of the second in place of the first.
	EnvStandIn = "EBIPILOT_FILES_STAND_IN"
)
