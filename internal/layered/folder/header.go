package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/text/plain"
)

// HeaderName is the file that makes a directory a tablebase, and the prefix of its temporary files.
const HeaderName = "header"

// A Header says what a folder is for. It never changes.
type Header struct {
	Name   Text   `json:"name"`
	Starts string `json:"starts"` // a digest
	Shards int    `json:"shards"`
}

// Format implements Note.
func (Header) Format() int { return 1 }

// Text is a string that keeps all its bytes in JSON, also those that are not UTF-8.
type Text string

// MarshalText spells t as the inside of a Go string literal.
func (t Text) MarshalText() ([]byte, error) {
	quoted := strconv.QuoteToASCII(string(t))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

// UnmarshalText is the inverse of MarshalText.
func (t *Text) UnmarshalText(spelt []byte) error {
	text, err := strconv.Unquote(`"` + string(spelt) + `"`)
	*t = Text(text)
	return err
}

// Open returns the folder in dir, which must have the wanted name and starts.
// It gives an empty or missing directory the wanted header.
func Open(j *job.Job, disk Disk, dir string, want Header) *Folder {
	if info, err := disk.Stat(dir); err == nil && !info.IsDir() {
		blockfile.Reject(dir, "is a file, and a tablebase is a folder")
	}
	job.Check(disk.MkdirAll(dir))
	f := &Folder{disk: disk, dir: absolute(dir)}
	if !f.Has(HeaderName) {
		f.create(j, &want)
	}
	f.Header, f.seal = f.readHeader()
	if f.Name != want.Name {
		f.Reject(HeaderName, fmt.Sprintf(`has the name "%s", not "%s"`, plain.Brief(string(f.Name)), plain.Brief(string(want.Name))))
	}
	if f.Starts != want.Starts {
		f.Reject(HeaderName, "has other starts, or was made with another Key, Layer or Representative; use a new folder")
	}
	return f
}

// absolute returns the path of a directory from the root. It follows links
// first, since a ".." after one does not lead back to where the link lies.
func absolute(dir string) string {
	dir, err := filepath.EvalSymlinks(dir)
	job.Check(err)
	if strings.HasPrefix(dir, "..") {
		working, err := os.Getwd()
		job.Check(err)
		dir = filepath.Join(absolute(working), dir)
	}
	dir, err = filepath.Abs(dir)
	job.Check(err)
	return dir
}

// VerifyHeader checks that the header is still as it was when the folder was opened.
func (f *Folder) VerifyHeader() {
	if header, _ := f.readHeader(); header != f.Header {
		f.Reject(HeaderName, "has been replaced")
	}
}

func (f *Folder) readHeader() (Header, uint32) {
	header, checksum := readNote[Header](f.mustOpen(HeaderName), 0)
	return *header, checksum
}

// create writes the header, unless another process just has.
func (f *Folder) create(j *job.Job, header *Header) {
	others := slices.DeleteFunc(f.List("."), func(name string) bool {
		prefix, _ := TempPrefix(name)
		return prefix == HeaderName
	})
	if slices.Contains(others, HeaderName) || f.Has(HeaderName) {
		return
	}
	if len(others) > 0 {
		f.Reject(HeaderName, "is missing, and the folder is not empty; a new tablebase needs a folder of its own")
	}
	// The folder's own name must last as well. A parent that may not be read cannot be synced.
	if err := job.Catch(func() { f.Sync("..") }); !errors.Is(err, fs.ErrPermission) {
		job.Check(err)
	}
	f.publish(j, HeaderName, HeaderName, noteWriter(0, header), func(from, to string) error {
		// Two processes may bring different headers. Unlike a rename, a link lets the first stand.
		err := f.disk.Link(from, to)
		if err == nil || errors.Is(err, fs.ErrExist) || f.Has(HeaderName) {
			return nil
		}
		return f.disk.Rename(from, to) // on a file system without links
	})
	f.Sync(".")
}
