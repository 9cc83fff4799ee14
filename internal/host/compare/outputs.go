package compare

import (
	"cmp"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// write writes each file, whatever becomes of the others, and gives the verdict.
func (j *job) write() Result {
	result := Result{Comparison: j.result, Report: report.PagePath(j.Report), JUnit: j.JUnit, Summary: j.Summary}
	pageErr := result.WriteHTML(result.Report)
	storeErr := result.Store(j.Report)
	summaryErr := disk.Summary.Write(result.Summary, result.Markdown())
	junit, junitErr := result.AsTests().JUnit()
	if junitErr == nil {
		junitErr = disk.JUnit.Write(result.JUnit, junit)
	}
	writeErr := cmp.Or(pageErr, storeErr, summaryErr, junitErr)
	switch {
	case writeErr != nil:
		result.Error = rpc.Errorf(rpc.KindIO, "%s; %v", result.Verdict(), writeErr)
	case result.Count(report.NewCrash, report.Differs, report.RandomStream) > 0:
		result.Error = rpc.Errorf(rpc.KindExpectation, "%s", result.Verdict())
	case len(result.Causes) > 0:
		result.Error = rpc.Errorf(rpc.KindRefused, "%s", result.Verdict())
	case j.searchFailure != "":
		result.Error = rpc.Errorf(rpc.KindRefused, "%s, but %s", result.Verdict(), j.searchFailure)
	}
	return result
}
