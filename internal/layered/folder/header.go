package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/text/plain"
)

// HeaderName is the file that makes a directory a tablebase, and the owner of that file's drafts.
const HeaderName = "header"

// A Header says what a folder is for. It never changes.
type Header struct {
	Name   Text   `json:"name"`
	Starts string `json:"starts"` // a digest
	Shards int    `json:"shards"`
}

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
func Open(j *job.Job, dir string, want Header) *Folder {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		blockfile.Reject(dir, "is a file, and a tablebase is a folder")
	}
	job.Check(os.MkdirAll(dir, 0o777))
	dir, err := filepath.Abs(dir)
	job.Check(err)
	f := &Folder{dir: dir}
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

// VerifyHeader checks that the header is still as it was when the folder was opened.
func (f *Folder) VerifyHeader() {
	if header, _ := f.readHeader(); header != f.Header {
		f.Reject(HeaderName, "has been replaced")
	}
}

func (f *Folder) readHeader() (Header, uint32) {
	header, checksum := readNote[Header](f, HeaderName, 0)
	if header == nil {
		f.Reject(HeaderName, "is missing, and the folder is not empty; a new tablebase needs a folder of its own")
	}
	return *header, checksum
}

// create writes the header unless the directory holds more than drafts of it.
func (f *Folder) create(j *job.Job, header *Header) {
	if slices.ContainsFunc(f.List("."), func(name string) bool {
		owner, _ := DraftOwner(name)
		return owner != HeaderName
	}) {
		return
	}
	f.publish(j, HeaderName, HeaderName, noteWriter(0, header), func(from, to string) error {
		// Two processes may bring different headers. Unlike a rename, a link lets the first stand.
		err := os.Link(from, to)
		if err == nil || errors.Is(err, fs.ErrExist) || f.Has(HeaderName) {
			return nil
		}
		return os.Rename(from, to) // on a file system without links
	})
	f.Sync(".")
}
