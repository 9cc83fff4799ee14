package report

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// junitCounts has the attributes that <testsuites> and <testsuite> share.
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

// junitDetail is the content of an <error> or a <failure>.
type junitDetail struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// junitTimestamp is the layout of a suite's time, in which JUnit allows no zone.
const junitTimestamp = "2006-01-02T15:04:05"

// JUnit returns the run as the XML that CI systems read.
func (r Run) JUnit() ([]byte, error) {
	counts := junitCounts{
		Name:     strings.TrimSpace("ebipilot " + r.Shard),
		Tests:    len(r.Tests),
		Failures: r.Count(Failed),
		Errors:   r.Count(Broken),
		Time:     junitSeconds(r.Seconds),
	}
	suite := junitSuite{
		junitCounts: counts,
		Skipped:     r.Count(Skipped),
		Timestamp:   r.Started.UTC().Format(junitTimestamp),
	}
	for _, t := range r.Tests {
		suite.Cases = append(suite.Cases, junitCaseOf(t))
	}
	data, err := xml.MarshalIndent(junitSuites{junitCounts: counts, Suite: suite}, "", "  ")
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), nil
}

func junitCaseOf(t Test) junitCase {
	file := words.Printable(filepath.ToSlash(t.File))
	c := junitCase{
		Name:  words.Printable(t.Name),
		Class: className(file),
		File:  file,
		Line:  t.Line,
		Time:  junitSeconds(t.Seconds),
	}
	switch t.Status {
	case Skipped:
		c.Skipped = &struct{}{}
	case Broken:
		c.Error = junitDetailOf(t)
	default:
		c.Failure = junitDetailOf(t)
	}
	if t.Evidence != nil {
		c.Output = words.Printable(t.Evidence.Log)
	}
	return c
}

// junitDetailOf describes a test's error. It returns nil if there is none.
func junitDetailOf(t Test) *junitDetail {
	if t.Error == nil {
		return nil
	}
	headline, _, _ := strings.Cut(t.Error.Message, "\n")
	return &junitDetail{
		Message: words.Printable(headline),
		Type:    string(t.Error.Kind),
		Text:    words.Printable(t.Explanation()),
	}
}

func junitSeconds(seconds float64) string { return fmt.Sprintf("%.3f", seconds) }

// className spells a script's path as a Java class, since CI systems split that at its last dot to group tests.
func className(file string) string {
	var names []string
	for name := range strings.SplitSeq(strings.TrimSuffix(file, disk.ScriptSuffix), "/") {
		if name != "" && name != "." && name != ".." {
			names = append(names, strings.ReplaceAll(name, ".", "_"))
		}
	}
	return strings.Join(names, ".")
}
