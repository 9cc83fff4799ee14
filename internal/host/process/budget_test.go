package process

import (
	"testing"
	"testing/fstest"
)

func TestAContainersLimitCountsAsTheMachinesMemory(t *testing.T) {
	const machine = 8 << 30
	tests := []struct {
		name  string
		files map[string]string
		want  int64
	}{
		{name: "no groups", want: machine},
		{
			name:  "version 2 with no limit",
			files: map[string]string{"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
			want:  machine,
		},
		{
			name: "version 2 with a limit on a parent",
			files: map[string]string{
				"proc/self/cgroup":                "0::/ci/job\n",
				"sys/fs/cgroup/ci/memory.max":     "1024\n",
				"sys/fs/cgroup/ci/job/memory.max": "4096\n",
			},
			want: 1024,
		},
		{
			name: "version 1 in a container, which has its own group at the top",
			files: map[string]string{
				"proc/self/cgroup":                           "5:cpuset:/docker/1\n4:memory:/docker/1\n0::/\n",
				"sys/fs/cgroup/memory/memory.limit_in_bytes": "2048\n",
			},
			want: 2048,
		},
	}
	for _, test := range tests {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal:        8388608 kB\nMemFree: 1 kB\n")}}
		for name, text := range test.files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := memoryLimit(root); got != test.want {
			t.Errorf("%s: got %d, want %d", test.name, got, test.want)
		}
	}
}
