package doctor

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// EnvBrowser names the browser's program, in place of the one that would be found.
const EnvBrowser = "EBIPILOT_BROWSER"

// FindBrowser returns the program of the installed Chrome or Chromium. The error says what to install.
func FindBrowser() (string, error) {
	if chosen := os.Getenv(EnvBrowser); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s is %q, which is no program; name Chrome's or Chromium's, or unset it", EnvBrowser, chosen)
		}
		return path, nil
	}
	for _, candidate := range browserCandidates(runtime.GOOS) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("neither Chrome nor Chromium is installed; %s, or name one in %s", installBrowser(), EnvBrowser)
}

// browserCandidates returns the names and paths to try on a system, in order.
func browserCandidates(system string) []string {
	switch system {
	case "darwin":
		return []string{
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"/Applications/Chromium.app/Contents/MacOS/Chromium",
			"chromium",
		}
	case "windows":
		// Edge is Chromium too, and every Windows has it.
		var paths []string
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
				if dir := os.Getenv(variable); dir != "" {
					paths = append(paths, filepath.Join(dir, program))
				}
			}
		}
		return paths
	default:
		// Chrome comes first, as Ubuntu's Chromium is a snap, which may not use a profile in the runtime folder.
		return []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser"}
	}
}

func installBrowser() string {
	if runtime.GOOS != "linux" {
		return installChrome
	}
	return thisDistribution().installBrowser
}

const installChrome = "install Chrome from https://www.google.com/chrome"

// checkBrowser fails for a missing browser only if one is needed.
func (r *Report) checkBrowser(isNeeded bool) {
	path, err := FindBrowser()
	switch {
	case err == nil:
		r.pass("browser", path)
	case isNeeded:
		r.fail("browser", err.Error(), "")
	default:
		r.pass("browser", "only --browser needs one, but "+err.Error())
	}
}
