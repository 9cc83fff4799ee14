package golden

import (
	"image"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

var (
	mesa      = Origin{Renderer: "llvmpipe (LLVM 15.0.6, 256 bits)"}
	newerMesa = Origin{Renderer: "llvmpipe (LLVM 20.1.2, 128 bits)"}
	metal     = Origin{Renderer: "Metal"}
)

func TestFamilyOfARendererIsSafeInAFileName(t *testing.T) {
	families := map[string]string{
		mesa.Renderer:                       "llvmpipe",
		"DirectX":                           "directx",
		"NVIDIA GeForce RTX 3060/PCIe/SSE2": "nvidia-geforce-rtx-3060",
		"Mesa Intel(R) UHD Graphics 620 (KBL GT2)":                                        "mesa-intel-r-uhd-graphics-620",
		"ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)": "swiftshader",
		`..\..\C:é*`: "c",
		"":           "",
	}
	for renderer, want := range families {
		if got := familyOf(renderer); got != want {
			t.Errorf("the family of %q is %q, want %q", renderer, got, want)
		}
	}
}

// newGolden has a renderer write screen as the golden "g", and returns the parameters that check it.
func newGolden(t *testing.T, origin Origin) rpc.Golden {
	t.Helper()
	params := rpc.Golden{Name: "g", Dir: t.TempDir(), Results: t.TempDir()}
	wantFile(t, updating(params, true), screen(), origin, "g.png")
	return params
}

func updating(params rpc.Golden, perRenderer bool) rpc.Golden {
	params.Update = true
	params.PerRenderer = perRenderer
	return params
}

// wantFile checks that a picture matches, or is written to, a file of this name.
func wantFile(t *testing.T, params rpc.Golden, actual *image.RGBA, origin Origin, name string) {
	t.Helper()
	result, err := Check(params, actual, origin)
	if err != nil || filepath.Base(result.Path) != name {
		t.Fatalf("got %+v, %v; want the file %s", result, err, name)
	}
}

func TestEachRendererCanHaveAGoldenOfItsOwn(t *testing.T) {
	params := newGolden(t, mesa)
	onMetal := changed(3, 2, green, 9)

	// A renderer that agrees with the shared golden needs none.
	wantFile(t, updating(params, true), screen(), metal, "g.png")

	_, err := Check(params, onMetal, metal)
	wantError(t, err, rpc.KindExpectation, "rendered by llvmpipe (LLVM 15.0.6, 256 bits) and this by Metal", "g@metal.png")
	wantFile(t, updating(params, true), onMetal, metal, "g@metal.png")
	wantFile(t, params, onMetal, metal, "g@metal.png")
	wantFile(t, params, screen(), mesa, "g.png")

	// Each is held to its own picture.
	_, err = Check(params, screen(), metal)
	if golden := wantError(t, err, rpc.KindExpectation).Golden; filepath.Base(golden) != "g@metal.png" {
		t.Errorf("the mismatch is with %s", golden)
	}
	_, err = Check(params, onMetal, mesa)
	wantError(t, err, rpc.KindExpectation)

	// Any later update writes the file that was checked.
	wantFile(t, updating(params, false), changed(3, 2, green, 50), metal, "g@metal.png")
	wantFile(t, params, screen(), mesa, "g.png")
	wantFile(t, updating(params, true), changed(1, 1, green, 50), newerMesa, "g.png")
}

func TestAPlainUpdateOnAnotherRendererWritesTheSharedGolden(t *testing.T) {
	params := newGolden(t, mesa)
	wantFile(t, updating(params, false), changed(3, 2, green, 9), metal, "g.png")
}

func TestAMismatchAdvisesOnlyWhatWouldHelp(t *testing.T) {
	tests := map[string]struct {
		made, checked Origin
		actual        *image.RGBA
		has, lacks    string
	}{
		"a large difference": {
			made: mesa, checked: metal, actual: changed(3, 2, green, 90),
			has: "max_pixels 1 ", lacks: "tolerance",
		},
		"a newer driver": {
			made: mesa, checked: newerMesa, actual: changed(3, 2, green, 9),
			has: "tolerance 9 ", lacks: "per_renderer",
		},
		"an unknown maker": {
			checked: metal, actual: changed(3, 2, green, 9),
			has: "rendered by Metal.", lacks: "and this by",
		},
		"another size": {
			made: mesa, checked: metal, actual: image.NewRGBA(image.Rect(0, 0, 2, 2)),
			has: "2x2", lacks: "max_pixels",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := Check(newGolden(t, test.made), test.actual, test.checked)
			wantError(t, err, rpc.KindExpectation, test.has)
			if strings.Contains(err.Error(), test.lacks) {
				t.Errorf("the error has %q:\n%v", test.lacks, err)
			}
		})
	}
}

func TestTheAdvisedLimitsAreTheLeastThatPass(t *testing.T) {
	advice := regexp.MustCompile(`tolerance (\d+) or max_pixels (\d+) `)
	params := newGolden(t, mesa)
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		actual := changed(0, 0, green, DefaultTolerance+1)
		for pixel := 1; pixel < len(actual.Pix)/4; pixel += 1 + random.IntN(9) {
			actual.Pix[4*pixel+green] += byte(random.IntN(maxAdvisedTolerance))
		}
		_, err := Check(params, actual, metal)
		wantError(t, err, rpc.KindExpectation, "tolerance ")
		numbers := advice.FindStringSubmatch(err.Error())
		tolerance, _ := strconv.Atoi(numbers[1])
		maxPixels, _ := strconv.Atoi(numbers[2])

		for short := range 2 {
			tolerant := params
			tolerant.Tolerance = new(tolerance - short)
			counted := params
			counted.MaxPixels = maxPixels - short
			for _, loosened := range []rpc.Golden{tolerant, counted} {
				if _, err := Check(loosened, actual, metal); (err == nil) != (short == 0) {
					t.Fatalf("with %d less than %q: %v", short, numbers[0], err)
				}
			}
		}
	}
}
