package folder

// An NFS client remembers that a file was not there, by default for up to a minute, and goes on
// saying so after another machine has made it. So "no such file" does not prove that a file is lost.

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

// maxLag is how long a file of an unfinished folder may stay unseen before it is called lost.
const maxLag = 3 * time.Minute

// misses is what a Folder knows of the files that it needed and did not see.
type misses struct {
	sync.Mutex
	finished bool
	since    map[string]time.Time
}

// MarkFinished says that no more files will come, so that one which its directory does not list is lost.
func (f *Folder) MarkFinished() {
	f.misses.Lock()
	defer f.misses.Unlock()
	f.misses.finished = true
}

// Refresh opens some directories. That makes an NFS client ask the server
// whether they have changed, and if so forget which files they lacked.
func (f *Folder) Refresh(dirs ...string) {
	for _, dir := range dirs {
		if d := f.open(dir); d != nil {
			closeRead(d)
		}
	}
}

// open opens a file for reading, or returns nil if it is not seen.
func (f *Folder) open(name string) File {
	file, err := f.disk.OpenFile(f.path(name), os.O_RDONLY)
	if !exists(err) {
		return nil
	}
	return file
}

// mustOpen opens a file that should be there. If it may yet appear, the error is an
// fs.ErrNotExist, which a scheduler retries. Only one that is surely lost is an ErrBadFile.
func (f *Folder) mustOpen(name string) File {
	file := f.open(name)
	if file == nil {
		listed := slices.Contains(f.List(path.Dir(name)), name) // which also refreshes the directory
		file = f.open(name)
		if file == nil && f.misses.lost(name, listed) {
			f.Reject(name, "is missing")
		}
	}
	if file == nil {
		f.FailUnseen(name)
	}
	f.misses.forget(name)
	return file
}

// FailUnseen ends the job because a file that should be there is not seen yet.
func (f *Folder) FailUnseen(name string) {
	job.Fail(fmt.Errorf("cgt: %s: %w; a shared disk may show it within a minute, so try again",
		plain.Line(f.path(name)), fs.ErrNotExist))
}

func (m *misses) lost(name string, listed bool) bool {
	m.Lock()
	defer m.Unlock()
	if m.finished && !listed {
		return true
	}
	if m.since == nil {
		m.since = map[string]time.Time{}
	}
	if _, missed := m.since[name]; !missed {
		m.since[name] = time.Now()
	}
	return time.Since(m.since[name]) > maxLag
}

func (m *misses) forget(name string) {
	m.Lock()
	defer m.Unlock()
	delete(m.since, name)
}
