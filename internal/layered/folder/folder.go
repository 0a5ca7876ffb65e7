// Package folder keeps the files of a tablebase. Any number of processes may use one folder
// without locks, and be killed at any instant: a file is complete from the moment it has its name.
//
// An error ends the current job. Names are relative to the folder, with slashes.
package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

// A Folder is a directory with a header. It is safe for many goroutines.
type Folder struct {
	Header
	dir  string
	seal uint32 // the header's checksum, which all the others continue
}

var draftName = regexp.MustCompile(`^(.+)\.[0-9a-f]{16}\.tmp$`)

// DraftOwner returns the owner in the name of a draft, which is a file that is not yet complete.
func DraftOwner(name string) (owner string, ok bool) {
	if match := draftName.FindStringSubmatch(name); match != nil {
		return match[1], true
	}
	return "", false
}

// Reject ends the job with an ErrBadFile that says what is wrong with a file.
func (f *Folder) Reject(name, fault string) { blockfile.Reject(f.path(name), fault) }

// Has reports whether a file is there.
func (f *Folder) Has(name string) bool {
	_, err := os.Stat(f.path(name))
	return exists(err)
}

// List returns the names of the files in a directory, which need not be there.
func (f *Folder) List(dir string) (names []string) {
	entries, err := os.ReadDir(f.path(dir))
	exists(err)
	for _, entry := range entries {
		names = append(names, filepath.ToSlash(filepath.Join(dir, entry.Name())))
	}
	return names
}

// MakeDir makes a directory unless it is there.
func (f *Folder) MakeDir(dir string) {
	if err := os.Mkdir(f.path(dir), 0o777); !errors.Is(err, fs.ErrExist) {
		job.Check(err)
	}
}

// Remove removes a file or an empty directory if it can. One that stays does no harm.
func (f *Folder) Remove(name string) { _ = os.Remove(f.path(name)) }

// Sync makes the names in some directories outlast a power cut, on the systems that can.
func (f *Folder) Sync(dirs ...string) {
	for _, dir := range dirs {
		if d, err := os.Open(f.path(dir)); err == nil {
			_ = d.Sync()
			_ = d.Close()
		}
	}
}

// A Draft is a file under a name that no other has. Closing it removes it.
type Draft struct{ *os.File }

// NewDraft makes an empty draft whose name starts with that of an owner.
func (f *Folder) NewDraft(owner string) Draft {
	path := f.path(fmt.Sprintf("%s.%016x.tmp", owner, rand.Uint64()))
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	job.Check(err)
	return Draft{file}
}

// Close closes the draft and removes it.
func (d Draft) Close() error { return errors.Join(d.File.Close(), os.Remove(d.Name())) }

// publish writes a draft, syncs it, and has place give it a name.
func (f *Folder) publish(j *job.Job, owner, name string, write func(io.Writer), place func(from, to string) error) {
	draft := f.NewDraft(owner)
	defer func() { _ = draft.Close() }() // if all went well, it is closed and gone already
	write(draft)
	job.Check(draft.Sync())
	job.Check(draft.File.Close())
	j.Poll()
	job.Check(place(draft.Name(), f.path(name)))
}

// WriteBlocks makes a file of the blocks that fill gives to w. Fill returns the file's tally.
func (f *Folder) WriteBlocks(j *job.Job, owner, name string, w *blockfile.Writer, form blockfile.Form, fill func() uint64) {
	f.publish(j, owner, name, func(out io.Writer) {
		w.Begin(out, form)
		w.Finish(fill(), f.sealOf(name))
	}, os.Rename)
}

// Blocks is an open file of blocks.
type Blocks struct {
	*blockfile.File
	file *os.File
}

// OpenBlocks opens a file that must be there.
func (f *Folder) OpenBlocks(name string) *Blocks {
	file, err := os.Open(f.path(name))
	if !exists(err) {
		f.Reject(name, "is missing")
	}
	b := &Blocks{file: file}
	defer func() {
		if b.File == nil {
			b.Close()
		}
	}()
	info, err := file.Stat()
	job.Check(err)
	b.File = blockfile.Open(file.Name(), file, info.Size(), f.sealOf(name))
	return b
}

// ReadBlocks has a file open while read runs.
func (f *Folder) ReadBlocks(name string, read func(*blockfile.File)) {
	b := f.OpenBlocks(name)
	defer b.Close()
	read(b.File)
}

// Close closes the file, if b is not nil.
func (b *Blocks) Close() {
	if b != nil {
		_ = b.file.Close() // it was only read
	}
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// sealOf ties a file to its folder and its name, so that no other can stand in for it.
func (f *Folder) sealOf(name string) uint32 { return blockfile.Checksum(f.seal, []byte(name)) }

// exists reports whether an error is nil, and ends the job unless it says that there is no such file.
func exists(err error) bool {
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	job.Check(err)
	return true
}
