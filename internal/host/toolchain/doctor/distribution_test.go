package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAdviceSuitsTheDistribution(t *testing.T) {
	tests := []struct{ osRelease, want string }{
		{osRelease: "ID=debian\n", want: "sudo apt-get install "},
		{osRelease: "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n", want: "sudo apt-get install "},
		{osRelease: "VERSION_ID=42\nID=fedora\n", want: "sudo dnf install "},
		{osRelease: "ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n", want: "sudo dnf install "},
		{osRelease: "ID=manjaro\nID_LIKE='arch'", want: "sudo pacman -S "},
		{osRelease: "ID=\"opensuse-tumbleweed\"\nID_LIKE=\"opensuse suse\"\n", want: "sudo zypper install "},
		{osRelease: "ID_LIKE=debian\nID=alpine\n", want: "sudo apk add "},
		{osRelease: "# ID=debian\nID=nixos\n", want: "install "},
		{osRelease: "", want: "install "},
	}
	for _, test := range tests {
		d := distributionOf(test.osRelease)
		if !strings.HasPrefix(d.installRenderer, test.want) || !strings.HasPrefix(d.installHeaders, test.want) {
			t.Errorf("for %q got %+v, want %q", test.osRelease, d, test.want)
		}
	}
}

func TestMesaIsFoundInEachLayout(t *testing.T) {
	const (
		direct     = "libEGL.so.1 libGLESv2.so.2 "
		dispatched = direct + "libGLdispatch.so.0 "
	)
	tests := []struct{ files, missing string }{
		{files: dispatched + "libEGL_mesa.so.0 dri/swrast_dri.so"},
		{files: dispatched + "libEGL_mesa.so.0 libgallium-25.0.7.so"},
		{files: direct + "xorg/modules/dri/swrast_dri.so"},
		{files: dispatched, missing: "libEGL_mesa.so.0 dri/swrast_dri.so"},
		{files: "", missing: direct + "dri/swrast_dri.so"},
	}
	for _, test := range tests {
		dir := t.TempDir()
		for name := range strings.FieldsSeq(test.files) {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, nil, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got := strings.Join(missingForHeadless([]string{dir}), " "); got != test.missing {
			t.Errorf("with %q, got %q missing, want %q", test.files, got, test.missing)
		}
	}
}
