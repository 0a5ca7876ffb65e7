// Package folder keeps the files of a tablebase. Any number of processes may use one folder
// without locks, and be killed at any instant: a file is complete from the moment it has its name.
//
// An error ends the current job, and one of the disk is passed on as it is.
// Names are relative to the folder, with slashes.
package folder

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

// A Folder is a directory with a header. It is safe for many goroutines.
type Folder struct {
	Header
	disk   Disk
	dir    string
	seal   uint32 // the header's checksum, which all the others continue
	misses misses
}

// Reject ends the job with an ErrBadFile that says what is wrong with a file.
func (f *Folder) Reject(name, fault string) { blockfile.Reject(f.path(name), fault) }

// Has reports whether a file is seen to be there.
func (f *Folder) Has(name string) bool {
	_, err := f.disk.Stat(f.path(name))
	return exists(err)
}

// List returns the names of the files in a directory, which need not be there.
func (f *Folder) List(dir string) []string {
	d := f.open(dir)
	if d == nil {
		return nil
	}
	defer closeRead(d)
	names, err := d.Readdirnames(-1)
	exists(err) // another process may just have removed the directory
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names
}

// MakeDir makes a directory unless it is there.
func (f *Folder) MakeDir(dir string) {
	if err := f.disk.Mkdir(f.path(dir)); !errors.Is(err, fs.ErrExist) {
		job.Check(err)
	}
}

// Remove removes a file or an empty directory. It is no error if that is gone, in use or not allowed.
func (f *Folder) Remove(name string) {
	if err := f.disk.Remove(f.path(name)); errors.Is(err, syscall.EIO) {
		job.Fail(err)
	}
}

// Sync makes the names in some directories outlast a power cut. Windows has no call for that.
func (f *Folder) Sync(dirs ...string) {
	if runtime.GOOS == "windows" {
		return
	}
	for _, dir := range dirs {
		if d := f.open(dir); d != nil {
			err := d.Sync()
			closeRead(d)
			// These say that the file system cannot sync a directory, or has nothing to write.
			if !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EROFS) {
				job.Check(err)
			}
		}
	}
}

// Blocks is an open file of blocks.
type Blocks struct {
	*blockfile.File
	file File
}

// OpenBlocks opens a file that should be there.
func (f *Folder) OpenBlocks(name string) *Blocks {
	b := &Blocks{file: f.mustOpen(name)}
	defer func() {
		if b.File == nil {
			b.Close()
		}
	}()
	info, err := b.file.Stat()
	job.Check(err)
	b.File = blockfile.Open(b.file.Name(), b.file, info.Size(), f.sealOf(name))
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
		closeRead(b.file)
	}
}

// closeRead closes a file that was only read, so that an error loses nothing.
func closeRead(file File) { _ = file.Close() }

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
