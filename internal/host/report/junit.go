package report

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped   int         `xml:"skipped,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr"`
	Line    int          `xml:"line,attr,omitempty"`
	Time    string       `xml:"time,attr"`
	Skipped *struct{}    `xml:"skipped"`
	Error   *junitDetail `xml:"error"`
	Failure *junitDetail `xml:"failure"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the run as the XML that CI systems read.
func (r Run) JUnit() ([]byte, error) {
	seconds := func(s float64) string { return fmt.Sprintf("%.3f", s) }
	counts := junitCounts{strings.TrimSpace("ebipilot " + r.Shard), len(r.Tests), r.Count(Failed), r.Count(Broken), seconds(r.Seconds)}
	suite := junitSuite{junitCounts: counts, Skipped: r.Count(Skipped), Timestamp: r.Started.UTC().Format("2006-01-02T15:04:05")}
	for _, t := range r.Tests {
		file := words.Printable(filepath.ToSlash(t.File))
		c := junitCase{Name: words.Printable(t.Name), Class: className(file), File: file, Line: t.Line, Time: seconds(t.Seconds)}
		var detail *junitDetail
		if t.Error != nil {
			headline, _, _ := strings.Cut(t.Error.Message, "\n")
			detail = &junitDetail{words.Printable(headline), string(t.Error.Kind), words.Printable(t.Explanation())}
		}
		switch t.Status {
		case Skipped:
			c.Skipped = &struct{}{}
		case Broken:
			c.Error = detail
		default:
			c.Failure = detail
		}
		if t.Evidence != nil {
			c.Output = words.Printable(t.Evidence.Log)
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(junitSuites{junitCounts: counts, Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

// className spells a script's path as a Java class, which readers split at its last dot.
func className(file string) string {
	parts := strings.FieldsFunc(strings.TrimSuffix(file, disk.ScriptSuffix), func(r rune) bool { return r == '/' })
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
	return strings.NewReplacer(".", "_", "/", ".").Replace(strings.Join(parts, "/"))
}
