package verbs_test

import (
	"strings"
	"testing"
)

func TestAPointOffTheScreenGetsAWarning(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`resize {"width": 40, "height": 30}`)
		f.ok(`mouse {"x": 40, "y": 0}`, `"warning":"40,0 is off the screen, which is 40x30"`)
		f.ok(`drag {"from": "1,1", "to": "5,-1"}`, `"warning":"5,-1 is off`)
		f.ok(`touch {"x": 0, "y": 30}`, `"warning":"0,30 is off`)
		for _, request := range []string{`mouse {"x": 39, "y": 29}`, `mouse {"dx": 500}`, `touch {"x": 0, "y": 0}`} {
			result, err := f.call(request)
			if err != nil || strings.Contains(string(result), "warning") {
				t.Errorf("%s gave %s, %v", request, result, err)
			}
		}
	})
}
