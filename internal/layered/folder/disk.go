package folder

import (
	"io"
	"io/fs"
	"os"
)

// A Disk does every operation on the files of a folder, as package os does. Tests bring one that fails.
type Disk interface {
	OpenFile(path string, flag int) (File, error)
	Stat(path string) (fs.FileInfo, error)
	Mkdir(path string) error
	MkdirAll(path string) error
	Link(from, to string) error
	Rename(from, to string) error
	Remove(path string) error
}

// A File is an open file or directory of a Disk.
type File interface {
	io.ReadWriteCloser
	io.ReaderAt
	io.Seeker
	Name() string
	Stat() (fs.FileInfo, error)
	Readdirnames(n int) ([]string, error)
	Sync() error
}

// OS is the Disk of the operating system.
var OS Disk = system{}

type system struct{}

func (system) OpenFile(path string, flag int) (File, error) { return os.OpenFile(path, flag, 0o666) }
func (system) Stat(path string) (fs.FileInfo, error)        { return os.Stat(path) }
func (system) Mkdir(path string) error                      { return os.Mkdir(path, 0o777) }
func (system) MkdirAll(path string) error                   { return os.MkdirAll(path, 0o777) }
func (system) Link(from, to string) error                   { return os.Link(from, to) }
func (system) Rename(from, to string) error                 { return os.Rename(from, to) }
func (system) Remove(path string) error                     { return os.Remove(path) }
