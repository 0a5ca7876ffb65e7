package folder

// Each file is written under a temporary name, synced, and then renamed.

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

var tempName = regexp.MustCompile(`^(.+)\.[0-9a-f]{16}\.tmp$`)

// TempPrefix returns the prefix that a temporary file was made with, if the name is of one.
func TempPrefix(name string) (prefix string, ok bool) {
	if match := tempName.FindStringSubmatch(name); match != nil {
		return match[1], true
	}
	return "", false
}

// A TempFile is a file under a name that no other has. Closing it removes it.
type TempFile struct {
	File
	disk Disk
}

// CreateTemp makes an empty temporary file whose name starts with a prefix.
func (f *Folder) CreateTemp(prefix string) TempFile {
	path := f.path(fmt.Sprintf("%s.%016x.tmp", prefix, rand.Uint64()))
	file, err := f.disk.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL)
	job.Check(err)
	return TempFile{file, f.disk}
}

// Close closes the file and removes it.
func (t TempFile) Close() error { return errors.Join(t.File.Close(), t.disk.Remove(t.Name())) }

// publish writes a temporary file, syncs it, and has place give it a name.
func (f *Folder) publish(j *job.Job, prefix, name string, write func(io.Writer), place func(from, to string) error) {
	temp := f.CreateTemp(prefix)
	defer func() { _ = temp.Close() }() // if all went well, it is closed and gone already
	write(temp)
	job.Check(temp.Sync())
	job.Check(temp.File.Close())
	j.Poll()
	job.Check(place(temp.Name(), f.path(name)))
}

// WriteBlocks makes a file of the blocks that fill gives to w. Fill returns the file's tally.
func (f *Folder) WriteBlocks(j *job.Job, tempPrefix, name string, w *blockfile.Writer, form blockfile.Form, fill func() uint64) {
	f.publish(j, tempPrefix, name, func(out io.Writer) {
		w.Begin(out, form)
		w.Finish(fill(), f.sealOf(name))
	}, f.disk.Rename)
}
