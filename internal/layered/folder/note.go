package folder

// A note is a small file of three lines: the format, a JSON value, and a checksum of those two.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

const (
	format        = 1
	signature     = "cgt tablebase %d\n"
	checksumLine  = "%08x\n"
	checksumBytes = 9
)

// WriteNote makes a file that holds v.
func WriteNote[T any](j *job.Job, f *Folder, owner, name string, v *T) {
	f.publish(j, owner, name, noteWriter(f.sealOf(name), v), os.Rename)
}

// ReadNote returns the value in a file, or nil if there is no such file.
func ReadNote[T any](f *Folder, name string) *T {
	v, _ := readNote[T](f, name, f.sealOf(name))
	return v
}

func noteWriter[T any](seal uint32, v *T) func(io.Writer) {
	value, err := json.Marshal(v)
	job.Check(err)
	text := fmt.Appendf(nil, signature+"%s\n", format, value)
	return func(out io.Writer) {
		_, err := fmt.Fprintf(out, "%s"+checksumLine, text, blockfile.Checksum(seal, text))
		job.Check(err)
	}
}

func readNote[T any](f *Folder, name string, seal uint32) (v *T, checksum uint32) {
	file, err := os.Open(f.path(name))
	if !exists(err) {
		return nil, 0
	}
	defer func() { _ = file.Close() }() // it was only read

	// The first line is judged alone, since someone else's file may be of any size.
	var text bytes.Buffer
	var version int
	if _, err := fmt.Fscanf(io.TeeReader(io.LimitReader(file, 32), &text), signature, &version); err != nil {
		f.Reject(name, "is damaged, or is not of a tablebase")
	}
	if version != format {
		f.Reject(name, fmt.Sprintf("is of format %d, and this version of the library reads format %d", version, format))
	}
	valueAt := text.Len()
	_, err = text.ReadFrom(file)
	job.Check(err)

	checksumAt := max(text.Len()-checksumBytes, valueAt)
	checksum = blockfile.Checksum(seal, text.Bytes()[:checksumAt])
	v = new(T)
	if string(text.Bytes()[checksumAt:]) != fmt.Sprintf(checksumLine, checksum) ||
		json.Unmarshal(text.Bytes()[valueAt:checksumAt], v) != nil {
		f.Reject(name, "is damaged or cut short, or belongs elsewhere")
	}
	return v, checksum
}
