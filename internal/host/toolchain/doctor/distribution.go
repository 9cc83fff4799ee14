package doctor

import (
	"os"
	"slices"
	"strings"
)

// distribution says how to install things on a family of Linux distributions.
type distribution struct {
	// ids are the family's names in os-release.
	ids []string
	// installRenderer installs what a game needs to render without a display.
	installRenderer string
	// installHeaders installs what an engine that is built with cgo needs.
	installHeaders string
	// installBrowser says how to get Chromium or Chrome.
	installBrowser string
}

var distributions = []distribution{
	{
		ids:             []string{"debian", "ubuntu"},
		installRenderer: "sudo apt-get install libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri",
		installHeaders: "sudo apt-get install gcc libc6-dev pkg-config libgl1-mesa-dev libxcursor-dev libxi-dev " +
			"libxinerama-dev libxrandr-dev libxxf86vm-dev libasound2-dev",
		installBrowser: "on Debian run sudo apt-get install chromium, and on Ubuntu " + installChrome,
	},
	{
		ids:             []string{"fedora", "rhel"},
		installRenderer: "sudo dnf install libglvnd-egl libglvnd-gles mesa-libEGL mesa-dri-drivers",
		installHeaders: "sudo dnf install gcc pkg-config mesa-libGL-devel libXcursor-devel libXi-devel " +
			"libXinerama-devel libXrandr-devel libXxf86vm-devel alsa-lib-devel",
		installBrowser: "run sudo dnf install chromium",
	},
	{
		ids:             []string{"arch"},
		installRenderer: "sudo pacman -S libglvnd mesa",
		installHeaders:  "sudo pacman -S gcc pkgconf mesa libxcursor libxi libxinerama libxrandr libxxf86vm alsa-lib",
		installBrowser:  "run sudo pacman -S chromium",
	},
	{
		ids:             []string{"suse", "opensuse"},
		installRenderer: "sudo zypper install libglvnd Mesa-libEGL1 Mesa-dri",
		installHeaders: "sudo zypper install gcc pkg-config Mesa-libGL-devel libXcursor-devel libXi-devel " +
			"libXinerama-devel libXrandr-devel libXxf86vm-devel alsa-devel",
		installBrowser: "run sudo zypper install chromium",
	},
	{
		ids:             []string{"alpine"},
		installRenderer: "sudo apk add mesa-egl mesa-gles mesa-dri-gallium",
		installHeaders: "sudo apk add gcc musl-dev pkgconf mesa-dev libx11-dev libxcursor-dev libxi-dev " +
			"libxinerama-dev libxrandr-dev libxxf86vm-dev alsa-lib-dev",
		installBrowser: "run sudo apk add chromium chromium-swiftshader",
	},
}

// otherDistribution names the libraries, as the packages' names are not known.
var otherDistribution = distribution{
	installRenderer: "install Mesa's EGL, OpenGL ES 2 and software renderer (llvmpipe)",
	installHeaders: "install a C compiler, pkg-config, and the headers of OpenGL, libX11, libXcursor, libXi, " +
		"libXinerama, libXrandr, libXxf86vm and ALSA",
	installBrowser: installChrome,
}

func thisDistribution() distribution {
	for _, path := range []string{"/etc/os-release", "/usr/lib/os-release"} {
		if text, err := os.ReadFile(path); err == nil {
			return distributionOf(string(text))
		}
	}
	return otherDistribution
}

// distributionOf goes by an os-release's ID, and then by its ID_LIKE, which lists the closest relative first.
func distributionOf(osRelease string) distribution {
	values := map[string][]string{}
	for line := range strings.Lines(osRelease) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		values[name] = strings.Fields(strings.Trim(value, `"'`))
	}
	for _, id := range slices.Concat(values["ID"], values["ID_LIKE"]) {
		for _, d := range distributions {
			if slices.Contains(d.ids, id) {
				return d
			}
		}
	}
	return otherDistribution
}
