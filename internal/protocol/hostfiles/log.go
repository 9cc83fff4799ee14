package hostfiles

import (
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/rpc"
)

// ReadLog answers the verb logs for a game that is at a tick. The owner of a game in a browser does so unasked
// by the page, which may be stuck.
func ReadLog(log *gamelog.Log, tick int64, p rpc.Logs) (rpc.LogsResult, error) {
	lines, cursor, dropped, err := log.Read(tick, p.Since, p.Cursor)
	if err != nil {
		return rpc.LogsResult{}, rpc.AsError(err, rpc.KindIO)
	}
	result := rpc.LogsResult{
		Reply:    rpc.Reply{Tick: tick},
		Lines:    []rpc.LogLine{},
		Cursor:   cursor,
		Dropped:  dropped,
		DiskFull: log.MayHaveLostOutput(),
	}
	for _, line := range lines {
		result.Lines = append(result.Lines, rpc.LogLine(line))
	}
	return result, nil
}
